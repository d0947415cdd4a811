// One process, so that the browser starts once.
import "./overlay.test.mjs";
import "./run.test.mjs";
import "./sweep.test.mjs";
