import type { Runs, Sweep } from "./data";
import { showRuns } from "./run/runs_page";
import { showSweep } from "./sweep/sweep_page";

const data: Runs | Sweep = JSON.parse(document.getElementById("data")?.textContent ?? "");
if (data.kind === "runs") showRuns(data);
else showSweep(data);
