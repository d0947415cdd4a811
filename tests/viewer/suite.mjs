import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Page, isFirefox, launch, wide } from "./browser.mjs";

let browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

/** A test that is given a function to open pages with. Those are closed after it, which checks them too. */
function define(name, body) {
  test(name, async () => {
    const pages = [];
    const open = async (file, size = wide) => {
      await pages.pop()?.close();
      pages.push(await Page.open(browser, file, size));
      return pages[0];
    };
    try {
      await body(open);
    } finally {
      await pages.pop()?.close();
    }
  });
}

export const inAllBrowsers = define;
export const inChromium = isFirefox ? () => {} : define;

export function near(found, wanted, tolerance) {
  assert.ok(Math.abs(Number(found) - wanted) <= tolerance, `${found} is not within ${tolerance} of ${wanted}`);
}

export const g = 9.81;

/** A level of 1 kg pucks that slide at 4 m/s with friction 0.5, each in a lane. The first is blue. */
export function pucks(bodies, keys = {}) {
  const puck = { shape: "sphere", radius: 0.2, mass: 1, velocity: [4, 0, 0], lockRotation: true, material: "stuff" };
  return {
    materials: { stuff: { friction: 0.5, kineticFriction: 0.5 } },
    bodies: [
      { name: "ground", shape: "plane", material: "stuff" },
      ...bodies.map((body, lane) => ({ ...puck, position: [0, 0.2, -lane], ...body })),
    ],
    ...keys,
  };
}

/** Degrees of hue, of the colours that the first bodies of a level get in turn. */
export const hues = { orange: [25, 45], blue: [195, 215], red: [0, 8], green: [120, 140], violet: [258, 278] };
