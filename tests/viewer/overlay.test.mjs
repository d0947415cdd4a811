// The page of two runs.
import assert from "node:assert/strict";
import { ferretsim, narrow, write } from "./browser.mjs";
import { inAllBrowsers, inChromium, near, pucks } from "./suite.mjs";

function overlay(...flags) {
  const timeline = [{ time: 0.25, impulse: { body: "nudged", impulse: [0, 0, 0] } }];
  write("level.json", pucks([{ name: "first" }, { name: "nudged" }], { timeline, friction: { scale: 0 } }));
  ferretsim(["level.json", "-o", "a.h5"]);
  const second = flags.includes("b.csv") ? "b.csv" : "b.h5";
  ferretsim(["level.json", "-o", second, ...flags.filter((flag) => flag !== second)]);
  ferretsim(["view", "a.h5", second, "-o", "both.html"]);
  return "both.html";
}

for (const [flags, common] of [
  [["--every", 0.1], "2 bodies at 11 times"],
  [["--seconds", 0.5], "2 bodies at 31 times"],
  [["--bodies", "nudged", "b.csv"], "1 body at 61 times"],
]) {
  (flags[0] === "--every" ? inAllBrowsers : inChromium)(`a run agrees with itself under ${flags[0]}`, async (open) => {
    const page = await open(overlay(...flags), narrow);
    assert.equal(await page.text(".about"), `The runs agree wherever both have a sample: ${common}.`);
    assert.deepEqual(await page.texts("figure"), []);
  });
}

inAllBrowsers("an overlay opens where and on what the runs differ, and says why and by how much", async (open) => {
  const page = await open(overlay("--set", "timeline[0].impulse.impulse.z=-0.5"));
  const { time, playing, selected } = await page.state();
  assert.deepEqual([time, playing, selected], ["0.25", "false", "nudged"]);
  assert.equal(await page.text(".about"), "The runs part at 0.25 s, when nudged differs by 0.5 m/s in velocity.");
  const [[path, values]] = Object.entries(await page.facts(".sheet"));
  assert.match(path, /^timeline\[0]\.impulse/);
  assert.match(values, /0.* in a\.h5, and .*-0\.5.* in b\.h5/);
  await page.seek(0.75);
  near((await page.readout("Gap in position")).nudged, 0.25, 1e-6);
  await page.click(".link", "The widest gap is 0.375 m, for nudged at 1 s.");
  assert.equal(await page.time(), 1);
});
