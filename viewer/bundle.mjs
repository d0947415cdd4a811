// Bundles the script, the styles and the libraries into one page that waits for its data.
// usage: node bundle.mjs OUTPUT.html
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const folder = fileURLToPath(new URL(".", import.meta.url));
const read = (path) => readFileSync(join(folder, path), "utf8");

function bundle(entry) {
  const options = { bundle: true, minify: true, write: false, target: "es2022", legalComments: "none" };
  return buildSync({ ...options, entryPoints: [join(folder, "src", entry)] }).outputFiles[0].text;
}

const script = bundle("main.ts");
const parts = {
  NOTICES: ["three", "uplot"].map((name) => `${name}\n\n${read(`node_modules/${name}/LICENSE`)}`).join("\n"),
  SCRIPT: script,
  SCRIPT_HASH: createHash("sha256").update(script).digest("base64"),
  STYLE: bundle("page.css"),
};
const page = read("src/page.html").replace(/@(\w+)@/g, (mark, name) => parts[name] ?? mark);
if (page.split("@DATA@").length !== 2) throw new Error("the page must have exactly one place for its data");
writeFileSync(process.argv[2], page);
