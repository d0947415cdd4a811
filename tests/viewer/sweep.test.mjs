// The page of a sweep. A puck that starts at v has slid v·t − μ·g·t²/2 by the time t.
import assert from "node:assert/strict";
import { ferretsim, narrow, wide, write } from "./browser.mjs";
import { g, inAllBrowsers, inChromium, near, pucks } from "./suite.mjs";

const [speed, friction, mass, distance] = [
  "bodies.puck.velocity.x",
  "friction.scale",
  "bodies.puck.mass",
  "bodies.puck.x",
];
const seconds = 0.05;
const slide = (v, scale) => v * seconds - (0.5 * scale * g * seconds ** 2) / 2;

function sweep(paths, flags = [], { measures = [distance], status = 0, file = "sweep.html" } = {}) {
  write("level.json", pucks([{ name: "puck" }], { time: { seconds } }));
  const varied = Object.entries(paths).map(([path, values]) => `--vary=${path}=${values}`);
  ferretsim(
    ["sweep", "level.json", ...varied, ...measures.map((each) => `--measure=${each}`), ...flags, "-o", file],
    status,
  );
  return file;
}

async function caseShown(page) {
  return { number: (await page.text(".readout h2")).replace("Case ", ""), ...(await page.facts(".readout")) };
}

async function ringCentre(page) {
  const { x, y, width, height } = await page.box(".ring");
  return [x + width / 2, y + height / 2];
}

inAllBrowsers("pointing at a dot gives that case's number, paths and measures", async (open) => {
  const paths = { [friction]: "uniform(0,2)", [speed]: "uniform(2,5)", [mass]: "uniform(1,5)" };
  const rows = ferretsim([
    "sweep",
    write("level.json", pucks([{ name: "puck" }], { time: { seconds } })),
    ...Object.entries(paths).map(([path, values]) => `--vary=${path}=${values}`),
    "--samples=1000",
    `--measure=${distance}`,
  ]).split("\n");
  for (const size of [wide, narrow]) {
    const page = await open(sweep(paths, ["--samples=1000"]), size);
    const area = await page.box(".u-over");
    const heights = [];
    for (const share of [0.2, 0.5, 0.8]) {
      const point = [area.x + area.width / 2, area.y + area.height * share];
      await (size.hasTouch ? page.tab.touchscreen.tap(...point) : page.tab.mouse.move(...point));
      const shown = await caseShown(page);
      const cells = rows[Number(shown.number) + 1].split(",").map(Number);
      [friction, speed, mass, distance].forEach((column, index) => near(shown[column], cells[index + 1], 1e-5));
      near(shown[distance], slide(shown[speed], shown[friction]), 1e-5);
      const [x, y] = await ringCentre(page);
      assert.ok(Math.hypot(x - point[0], y - point[1]) < area.width / 12);
      heights.push(Number(shown[distance]));
    }
    assert.ok(heights[0] > heights[1] && heights[1] > heights[2]);
  }
});

inAllBrowsers("the keys walk through a grid, also after a menu, and one path on both axes swaps them", async (open) => {
  const page = await open(sweep({ [friction]: "0.5,1,2", [speed]: "2,3,4,5" }));
  assert.deepEqual(await page.state(), { chart: "heat map", points: "12" });
  await page.press("Home", "ArrowRight", "ArrowUp", "ArrowUp");
  assert.deepEqual(await caseShown(page), {
    number: "6",
    [friction]: "1",
    [speed]: "4",
    [distance]: slide(4, 1).toPrecision(6),
  });
  await page.choose("across", speed);
  assert.equal(await page.tab.$eval("select[name=second]", ({ value }) => value), friction);
  await page.press("ArrowRight");
  assert.equal((await caseShown(page))[speed], "5");
  await page.choose("second", speed);
  assert.equal(await page.tab.$eval("select[name=across]", ({ value }) => value), friction);
});

inChromium("a sweep too large for a page is counted truly, and keeps its extremes and its scale", async (open) => {
  // The highest lies in a row and a column that thinning leaves out.
  const lines = Array.from(
    { length: 500 * 400 },
    (_, n) => `${n},${Math.floor(n / 400)},${n % 400},${n === 201 * 400 + 77 ? 1e6 : n},0,0,`,
  );
  write("big.csv", `case,${friction},${mass},${distance},bodies.puck.y,bodies.puck.z,error\n${lines.join("\n")}\n`);
  ferretsim(["view", "big.csv", "-o", "big.html"]);
  const page = await open("big.html");
  assert.match(await page.text("header"), /200,000 cases/);
  assert.match(await page.text(".notes"), /100000 of 200000 cases are plotted/);
  assert.equal((await page.state()).chart, "heat map");
  assert.deepEqual(await page.texts(".legend b"), ["0", "1000000"]);
  await page.click(".case", "Highest 1000000 in case 80477");
  assert.equal((await caseShown(page))[friction], "201");
  assert.equal((await page.texts(".ring")).length, 1);
});

inChromium("a measure that looks like a path is a measure in a CSV file too", async (open) => {
  sweep({ [friction]: "0.5,1,2" }, [], { measures: [speed, distance], file: "sweep.csv" });
  ferretsim(["view", "sweep.csv", "-o", "sweep.html"]);
  const page = await open("sweep.html");
  assert.deepEqual(await page.texts("select[name=measure] option"), [speed, distance]);
  assert.deepEqual(await page.state(), { chart: "curves", points: "3" });
});

inChromium("the best and worst cases, the causes of failures and an empty measure are stated", async (open) => {
  const measures = [distance, "when(time > 9)"];
  const page = await open(sweep({ [speed]: "3,1e308,2,5", [friction]: "1,2" }, [], { measures, status: 3 }), narrow);
  const [highest, lowest, failed] = await page.texts(".case");
  assert.equal(highest, `▲ Highest ${slide(5, 1).toPrecision(6)} in case 6: ${speed} = 5, ${friction} = 1`);
  assert.match(lowest, /^▼ Lowest 0\.0877375 in case 5:/);
  assert.match(failed, /'puck' stopped being finite.*In 2 cases, the first being case 2:/);
  await page.click(".failures .case");
  assert.match(await page.text(".readout .failure"), /stopped being finite/);
  await page.choose("measure", "when(time > 9) (always empty)");
  assert.equal(await page.text(".chart"), "when(time > 9) has no value in any of the 8 cases.");
});

inAllBrowsers("a logspace gets a log axis", async (open) => {
  const page = await open(sweep({ [mass]: "logspace(0.01,100,5)" }));
  const places = [];
  for (let step = 0; step < 5; step++) {
    await page.press("ArrowRight");
    places.push((await ringCentre(page))[0]);
  }
  for (const step of [2, 3, 4]) near(places[step] - places[step - 1], places[1] - places[0], 1);
  assert.ok(places[1] - places[0] > 100);
});

inChromium("ticks differ and do not collide, however narrow the window and the range", async (open) => {
  const names = "Ice,WoodPlanks,CorrodedMetal,DiamondPlate,SmoothPlastic,Cobblestone,CeramicTiles";
  for (const values of [
    "linspace(1,1.000001,11)",
    "logspace(1e-9,1e3,13)",
    "logspace(2,3,5)",
    "linspace(1e6,3e6,40)",
    names,
  ]) {
    const path = values === names ? "bodies.puck.material" : mass;
    for (const paths of [{ [path]: values, [speed]: "linspace(4,4.000001,5)" }, { [path]: values }]) {
      const { across, up } = await (await open(sweep(paths), narrow)).ticks();
      for (const ticks of [across, up]) {
        assert.ok(ticks.length > 1 || (ticks === up && !paths[speed]), values);
        assert.equal(new Set(ticks.map(({ text }) => text)).size, ticks.length, values);
      }
      across
        .slice(1)
        .forEach((tick, before) =>
          assert.ok(tick.x - tick.width / 2 > across[before].x + across[before].width / 2, values),
        );
      up.slice(1).forEach((tick, before) => assert.ok(up[before].y - tick.y > 14, values));
      for (const { x, width } of across) assert.ok(x + width / 2 <= narrow.width, values);
    }
  }
});

inChromium("one case is not called cases", async (open) => {
  assert.match(await (await open(sweep({ [mass]: "2" }))).text("header"), /json1 case$/);
});
