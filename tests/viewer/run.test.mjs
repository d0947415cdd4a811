// The page of one run.
import assert from "node:assert/strict";
import { example, ferretsim, narrow, write } from "./browser.mjs";
import { g, hues, inAllBrowsers, inChromium, near, pucks } from "./suite.mjs";

function pageOf(level, ...flags) {
  ferretsim([typeof level === "string" ? example(level) : write("level.json", level), ...flags, "-o", "run.html"]);
  return "run.html";
}

inAllBrowsers("a run plays, and all that its author wrote stays text", async (open) => {
  const odd = "</script><img src=x onerror=alert(1)><!--";
  const level = pucks([{ name: `b${odd}` }], {
    description: `d${odd}`,
    time: { seconds: 30 },
    zones: [{ name: `z${odd}`, min: [1, 0, -1], max: [2, 1, 1] }],
    joints: [{ name: `j${odd}`, jointType: "Spring", entityId: `b${odd}`, anchorOther: [0, 0.2, 1], stiffness: 0.01 }],
  });
  const page = await open(pageOf(level));
  await page.click(".play");
  assert.equal((await page.state()).playing, "true");
  assert.ok((await page.time()) > 0);
  await page.seek(1);
  assert.ok(Number((await page.state()).triangles) > 100);
  assert.equal(await page.text(".about"), `d${odd}`);
  assert.deepEqual(await page.texts(".labels span"), [`b${odd}`, `z${odd}`]);
  await page.click(".tabs button", "Joints");
  assert.equal(await page.text("select[name=joint]"), `j${odd}`);
  await page.click(".tabs button", "Events");
  assert.match(await page.text(".events"), /b<\/script><img.* enters z<\/script>/);
  assert.deepEqual(await page.texts("img"), []);
});

inAllBrowsers("what the timeline moves or disables is drawn and plotted so", async (open) => {
  const box = { shape: "box", size: [1, 1, 1] };
  const level = {
    gravity: [0, 0, 0],
    time: { seconds: 3 },
    bodies: [
      { ...box, name: "crate", position: [0, 0, 0], enabled: false },
      { ...box, name: "gate", type: "static", position: [2, 0, 0] },
      { ...box, name: "wall", type: "static", position: [-2, 0, 0] },
    ],
    timeline: [
      { time: 0.5, set: { "bodies.crate.enabled": true } },
      { time: 1, set: { "bodies.gate.position.y": 2, "bodies.wall.enabled": false } },
    ],
  };
  const page = await open(pageOf(level));
  const names = async () => (await page.texts(".labels span")).sort();
  const gateHeight = () =>
    page.tab.$$eval(".labels span", (all) => all.find((each) => each.textContent === "gate").getBoundingClientRect().y);
  await page.seek(0.4);
  assert.equal((await page.findHue(...hues.orange)).count, 0);
  assert.deepEqual(await names(), ["gate", "wall"]);
  assert.equal((await page.readout("Position")).x, "–");
  await page.seek(0.9);
  assert.ok((await page.findHue(...hues.orange)).count > 1000);
  const before = await gateHeight();
  await page.choose("body", "gate");
  assert.deepEqual(await page.readout("Position"), { x: "2", y: "0", z: "0" });
  await page.seek(1);
  assert.deepEqual(await page.readout("Position"), { x: "2", y: "2", z: "0" });
  assert.ok((await gateHeight()) < before - 100);
  assert.deepEqual(await names(), ["crate", "gate"]);
  await page.choose("body", "wall");
  assert.equal((await page.readout("Position")).x, "–");
});

for (const [name, hue, moments] of [
  ["cart", hues.blue, 2],
  ["icy-room", hues.blue, 2],
  ["skate", hues.blue, 2],
  ["door", hues.blue, 2],
  ["jelly", hues.blue, 1],
  ["marble-run", hues.violet, 12],
]) {
  inChromium(`the camera keeps the whole of the ${name} in sight`, async (open) => {
    const page = await open(pageOf(name), { ...narrow, deviceScaleFactor: name === "marble-run" ? 1.5 : 1 });
    const end = await page.tab.$eval(".bar input", ({ max }) => Number(max));
    await page.click("summary");
    await page.click(".toggle", "Trails");
    for (let moment = 0; moment <= moments; moment++) {
      await page.seek((end * moment) / moments);
      const { count, isCut } = await page.findHue(...hue);
      assert.ok(count > 3 && !isCut, `at moment ${moment} it has ${count} pixels${isCut ? ", and is cut" : ""}`);
    }
  });
}

inChromium("the camera goes along with a long slide, and the floor goes too", async (open) => {
  const page = await open(pageOf(pucks([{ name: "puck", velocity: [60, 0, 0] }], { time: { seconds: 13 } })), narrow);
  const start = await page.findHue(...hues.blue);
  await page.seek(13);
  near((await page.readout("Position")).x, 60 ** 2 / g, 0.01);
  const end = await page.findHue(...hues.blue);
  assert.ok(start.count > 30 && end.count > 30);
  assert.ok(start.foot > 45 && end.foot > 45, "the background's brightness is 20");
});

inChromium("a body in a closed room is seen, from any side", async (open) => {
  const level = pucks([{ name: "puck", velocity: [1, 0, 0] }]);
  level.bodies.push({
    name: "room",
    type: "static",
    position: [0, 1, 0],
    shapes: [0, 1, 2].flatMap((axis) =>
      [-1.1, 1.1].map((side) => ({
        type: "box",
        size: [0, 1, 2].map((each) => (each === axis ? 0.1 : 2.2)),
        position: [0, 1, 2].map((each) => (each === axis ? side : 0)),
      })),
    ),
  });
  const page = await open(pageOf(level), narrow);
  assert.ok((await page.findHue(...hues.blue)).count > 500);
  await page.tab.touchscreen.touchStart(100, 200);
  await page.tab.touchscreen.touchMove(250, 200);
  await page.tab.touchscreen.touchEnd();
  await page.settle();
  assert.ok((await page.state()).direction.split(",")[2] < 0);
  assert.ok((await page.findHue(...hues.blue)).count > 500);
});

inAllBrowsers("an event is found in the list, and leads to its moment and place", async (open) => {
  const [broke] = ferretsim([example("bridge"), "--measure", "events.break.*"]).split("\n");
  const page = await open(pageOf("bridge"), narrow);
  await page.click(".tabs button", "Events");
  const kinds = await page.texts("select[name=kind] option");
  await page.choose(
    "kind",
    kinds.find((kind) => kind.startsWith("break")),
  );
  for (const row of await page.texts(".events span")) assert.match(row, /^pin\w+ breaks under 3\d{3}(\.\d+)? N$/);
  await page.click(".events button");
  assert.equal(await page.time(), Number(broke));
  const [ring, stage] = [await page.box(".labels i.event"), await page.box(".stage")];
  near(ring.x + ring.width / 2, stage.x + stage.width / 2, 3);
  near(ring.y + ring.height / 2, stage.y + stage.height / 2, 3);
});

inAllBrowsers("the wrecking ball's blow is among the events of its name", async (open) => {
  const page = await open(pageOf("wrecking-ball"));
  await page.click(".tabs button", "Events");
  await page.tab.type("[type=search]", "ball wall");
  const rows = await page.texts(".events span");
  for (const row of rows) assert.match(row, /^ball touches wall_\w+ at [\d.]+ m\/s$/);
  assert.ok(Number(rows[0].match(/at (\S+)/)[1]) > 5);
  assert.equal((await page.state()).playing, "false", "the space was typed, and did not play");
  await page.press("Enter", "Enter");
  assert.equal((await page.state()).selected, "ball");
});

inChromium("of very many events, every break and the hardest touch are listed, and all are counted", async (open) => {
  const ball = { shape: "sphere", radius: 0.1, material: "spring" };
  const level = {
    time: { seconds: 6 },
    materials: { spring: { restitution: 1 } },
    bodies: [
      { name: "floor", shape: "plane", material: "spring" },
      { ...ball, name: "hopper", position: [0, 0.11, 0], repeat: { count: [10, 1, 10], step: [0.5, 0, 0.5] } },
      { ...ball, name: "diver", position: [-1, 100.1, 0] },
      { ...ball, name: "bob", mass: 1, position: [0, 1, -1], repeat: { count: 6, step: [0.5, 0, 0] } },
    ],
    joints: [{ name: "tie", jointType: "Fixed", entityId: "bob_{i}", repeat: { count: 6 } }],
    timeline: [{ time: 3.3, set: { "joints.tie.breakForce": 5 } }],
  };
  const page = await open(pageOf(level, "--every", 0.5));
  const touches = Number(ferretsim(["level.json", "--measure", "count(events.touch)"]));
  assert.ok(touches > 6000);
  await page.click(".tabs button", "Events");
  await page.choose("kind", "break (6)");
  assert.equal((await page.texts(".events button")).length, 6);
  await page.choose("kind", `touch (${touches.toLocaleString("en")})`);
  const [listed, missing] = (await page.text(".tally")).match(/[\d,]*\d/g).map((each) => Number(each.replace(",", "")));
  assert.equal(listed + missing, touches);
  await page.choose("order", "by size");
  assert.equal((await page.texts(".events span"))[0], `diver touches floor at ${Math.sqrt(200 * g).toFixed(2)} m/s`);
});

inAllBrowsers("a joint inside a body is seen, picked and plotted, and shows that it broke", async (open) => {
  const level = {
    time: { seconds: 1.1 },
    bodies: [
      { name: "floor", shape: "plane" },
      { name: "block", shape: "box", size: [1, 1, 1], position: [0, 0.6, 0], mass: 2 },
    ],
    joints: [{ name: "pin", jointType: "Fixed", entityId: "block", breakForce: 30 }],
    timeline: [{ time: 1, set: { "bodies.block.force.y": -20 } }],
  };
  const page = await open(pageOf(level));
  await page.seek(0.5);
  const [dot, stage] = [await page.findHue(15, 45), await page.box(".stage")];
  assert.ok(dot.count > 10);
  await page.tab.mouse.click(stage.x + dot.x * stage.width, stage.y + dot.y * stage.height);
  await page.settle();
  assert.equal((await page.state()).tab, "Joints");
  near((await page.readout("Force")).force, 2 * g, 1e-3);
  assert.equal((await page.findHue(...hues.red)).count, 0);
  await page.seek(1.1);
  assert.ok((await page.findHue(...hues.red)).count > 10);
  assert.equal((await page.readout("Force")).force, "–");
});

inChromium("contact forces are drawn and plotted when the run has them", async (open) => {
  const arrows = [305, 325];
  let page = await open(pageOf(pucks([{ name: "puck" }]), "--table", "contacts"), narrow);
  await page.seek(0.5);
  assert.deepEqual(await page.readout("Sum of its contact"), { normal: "9.81", friction: "4.905" });
  assert.ok((await page.findHue(...arrows)).count > 50);
  page = await open(pageOf(pucks([{ name: "puck" }])), narrow);
  assert.doesNotMatch(await page.text("aside"), /contact/);
});

inAllBrowsers("a paused plot keeps its readout when the pointer has left", async (open) => {
  const page = await open(pageOf(pucks([{ name: "puck" }])));
  await page.seek(0.5);
  const plot = await page.box(".u-over");
  await page.tab.mouse.move(plot.x + plot.width / 4 + 1, plot.y + 10);
  near((await page.readout("Position")).x, 1 - g / 64, 1e-5);
  await page.tab.mouse.move(10, 10);
  near((await page.readout("Position")).x, 2 - g / 16, 1e-5);
});

inAllBrowsers("the keys work after a button or a menu has been used, and orbit and zoom", async (open) => {
  const page = await open(pageOf(pucks([{ name: "puck" }, { name: "other" }], { time: { seconds: 60 } })));
  for (const use of [
    () => page.click(".reset"),
    () => page.choose("body", "puck"),
    () => page.choose("rate", "2×"),
    () => page.click(".play"),
  ]) {
    await use();
    await page.press("Home", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft");
    assert.equal(await page.time(), 2 / 60);
    for (const playing of ["true", "false"]) {
      await page.press(" ");
      assert.equal((await page.state()).playing, playing);
    }
  }
  await page.press("Home");
  const before = await page.state();
  assert.equal(before.selected, "puck");
  await page.press("+");
  near((await page.state()).distance, before.distance / 1.25, 1e-6);
  await page.tab.keyboard.down("Shift");
  await page.press("ArrowUp");
  await page.tab.keyboard.up("Shift");
  const height = async () => Math.asin((await page.state()).direction.split(",")[1]);
  near(await height(), Math.asin(before.direction.split(",")[1]) + 0.15, 1e-6);
  await page.press("0");
  near((await page.state()).distance, Number(before.distance), 1e-6);
});

inChromium("water, explosions, measures and controls are shown, also from a stored run", async (open) => {
  const level = {
    gravity: [0, 0, 0],
    time: { seconds: 2 },
    zones: [{ name: "pond", min: [-1, -2, -1], max: [1, -0.5, 1] }],
    fluids: [{ type: "water", zone: "pond", surface: -1 }],
    bodies: [
      { name: "bead", type: "static", shape: "sphere", radius: 0.1, position: [0, -2, 0] },
      {
        name: "ball",
        shape: "lathe",
        profile: [
          [0, 0],
          [0.3, 0],
          [0.3, 0.3],
          [0.25, 0.3],
          [0.25, 0.05],
          [0, 0.05],
        ],
        mass: 1,
      },
    ],
    controls: { "bodies.ball.force.x": "0.25" },
    measures: { gone: "bodies.ball.x", half: "bodies.ball.x@1" },
    timeline: [
      { when: "time >= 1", delay: 0.25, explosion: { position: [0, -1.5, 0], radius: 0.5, impulsePerArea: 1 } },
    ],
  };
  ferretsim([write("level.json", level), "-o", "run.h5"]);
  ferretsim(["view", "run.h5", "-o", "run.html"]);
  const page = await open("run.html");
  await page.click(".tabs button", "Measures");
  await page.seek(1);
  assert.deepEqual(await page.facts(".sheet"), { gone: "0.5bodies.ball.x", half: "0.125bodies.ball.x@1" });
  assert.deepEqual(await page.readout("gone"), { measured: "0.125" });
  assert.deepEqual(await page.readout("bodies.ball.force.x"), { controlled: "0.25" });
  assert.ok((await page.findHue(...hues.blue)).count > 20000);
  assert.equal((await page.findHue(10, 45)).count, 0);
  await page.click(".tabs button", "Events");
  await page.click(".events button", "explosion");
  assert.equal(await page.time(), 1.25);
  assert.ok((await page.findHue(10, 45)).count > 1000);
});

inChromium("an imported robot is drawn with its joints and its controls", async (open) => {
  const robot = `<mujoco><worldbody><body name="arm"><joint name="lift" axis="0 1 0"/><joint name="turn"/>
    <geom type="capsule" fromto="0 0 0 0.5 0 0" size="0.05"/></body></worldbody>
    <actuator><motor joint="lift"/></actuator></mujoco>`;
  ferretsim([write("robot.xml", robot), "--set", "parameters.ctrl_lift=3", "-o", "run.html"]);
  const page = await open("run.html", narrow);
  await page.seek(0.1);
  assert.equal(await page.text(".labels .chosen"), "arm");
  await page.click(".tabs button", "Controls");
  assert.deepEqual(await page.readout("joints.lift.targetForce"), { controlled: "3" });
  await page.click(".tabs button", "Joints");
  assert.deepEqual(await page.texts("select[name=joint] option"), ["lift", "turn"]);
});
