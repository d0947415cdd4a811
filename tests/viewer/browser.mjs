// Runs the program that $FERRETSIM names in an empty folder, and opens its pages in the browser that $BROWSER names.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

export const isFirefox = process.env.BROWSER === "firefox";
export const wide = { width: 1280, height: 800 };
export const narrow = { width: 390, height: 720, hasTouch: true };

const folder = mkdtempSync(join(tmpdir(), "ferretsim-pages-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export const example = (name) => join(process.env.FERRETSIM_LEVELS, `${name}.json`);

/** Returns what it prints. */
export function ferretsim(words, status = 0) {
  const done = spawnSync(process.env.FERRETSIM, words.map(String), { cwd: folder, encoding: "utf8" });
  assert.equal(done.status, status, done.stderr);
  return done.stdout;
}

export function write(name, contents) {
  writeFileSync(join(folder, name), typeof contents === "string" ? contents : JSON.stringify(contents));
  return name;
}

function onPath(...names) {
  const files = names.flatMap((name) => process.env.PATH.split(delimiter).map((each) => join(each, name)));
  return files.find(existsSync) ?? assert.fail(`${names[0]} is not installed`);
}

/** A page does not play by itself for a reader who prefers less motion, and without a GPU that saves much time. */
export function launch() {
  if (isFirefox)
    return puppeteer.launch({
      browser: "firefox",
      executablePath: onPath("firefox-esr", "firefox"),
      extraPrefsFirefox: { "ui.prefersReducedMotion": 1 },
    });
  const args = [
    "--disable-gpu",
    "--enable-unsafe-swiftshader",
    "--disable-quic",
    "--disable-component-update",
    "--force-prefers-reduced-motion",
  ];
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  return puppeteer.launch({ executablePath: onPath("chromium", "chromium-browser"), pipe: true, args });
}

/** Keeps what is written on each canvas, with the room that it takes. */
function watchCanvasText() {
  const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
  Object.assign(CanvasRenderingContext2D.prototype, {
    clearRect(...area) {
      this.canvas.texts = [];
      clearRect.apply(this, area);
    },
    fillText(text, x, y) {
      const { width } = this.measureText(text);
      this.canvas.texts?.push({ text, x, y, width, align: this.textAlign, isTurned: this.getTransform().b !== 0 });
      fillText.call(this, text, x, y);
    },
  });
}

/** A page, as its reader meets it. Closing it checks that it has made no request and written no error. */
export class Page {
  static async open(browser, name, size = wide) {
    const tab = await browser.newPage();
    const page = new Page(tab);
    await tab.setViewport(size);
    await tab.evaluateOnNewDocument(watchCanvasText);
    await tab.goto(pathToFileURL(join(folder, name)).href);
    await page.settle();
    return page;
  }

  constructor(tab) {
    this.tab = tab;
    this.faults = [];
    tab.on("pageerror", (error) => this.faults.push(error.message));
    tab.on("console", (line) => line.type() === "error" && this.faults.push(line.text()));
    tab.on("request", (request) => /^(file|data):/.test(request.url()) || this.faults.push(request.url()));
  }

  async close() {
    await this.tab.close();
    assert.deepEqual(this.faults, []);
  }

  settle() {
    return this.tab.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  /** What the page publishes of itself. */
  state() {
    return this.tab.evaluate(() => ({ ...document.body.dataset }));
  }

  async time() {
    return Number((await this.state()).time);
  }

  texts(selector) {
    return this.tab.$$eval(selector, (nodes) => nodes.map((node) => node.textContent));
  }

  async text(selector) {
    return (await this.texts(selector)).join("\n");
  }

  /** A list of names and values. */
  async facts(selector) {
    const [names, values] = [await this.texts(`${selector} dt`), await this.texts(`${selector} dd`)];
    return Object.fromEntries(names.map((name, index) => [name, values[index]]));
  }

  async press(...keys) {
    for (const key of keys) await this.tab.keyboard.press(key);
    await this.settle();
  }

  /** Clicks or taps the first of them that has this text. */
  async click(selector, text = "") {
    const index = (await this.texts(selector)).findIndex((each) => each.includes(text));
    assert.ok(index >= 0, `there is no ${selector} with "${text}"`);
    const node = (await this.tab.$$(selector))[index];
    await (this.tab.viewport().hasTouch ? node.tap() : node.click());
    await this.settle();
  }

  async choose(menu, option) {
    await this.tab.focus(`select[name=${menu}]`);
    assert.deepEqual(await this.tab.select(`select[name=${menu}]`, option), [option]);
    await this.settle();
  }

  async seek(time) {
    await this.tab.$eval(".bar input", (slider, value) => Object.assign(slider, { value }).oninput(), time);
    await this.settle();
  }

  /** The readout of the plot that has this title, by the labels of its curves. */
  readout(title) {
    return this.tab.evaluate((title) => {
      const figure = [...document.querySelectorAll("figure")].find((each) => each.textContent.startsWith(title));
      const entries = [...figure.querySelectorAll("figcaption span")].map(({ childNodes: [, label, value] }) => [
        label.textContent.trim(),
        value.textContent,
      ]);
      return Object.fromEntries(entries);
    }, title);
  }

  box(selector) {
    return this.tab.$eval(selector, (node) => node.getBoundingClientRect().toJSON());
  }

  /** The labels of the ticks of a sweep's chart. */
  async ticks() {
    const texts = await this.tab.$eval(".chart canvas", ({ texts }) => texts.filter(({ isTurned }) => !isTurned));
    const across = texts.filter(({ align }) => align === "center");
    const row = Math.min(...across.map(({ y }) => y));
    return { across: across.filter(({ y }) => y === row), up: texts.filter(({ align }) => align === "right") };
  }

  /**
   * How many pixels of the 3D view have a hue within those degrees, where their middle is, and whether any is at an edge.
   * `foot` is the brightness at the middle of its lower edge.
   */
  async findHue(low, high) {
    const { x, y, width, height } = await this.box(".stage");
    const cover = await this.tab.addStyleTag({ content: ".labels, .key, .view-menu { visibility: hidden }" });
    const picture = await this.tab.screenshot({
      encoding: "base64",
      clip: { x, y, width, height },
      captureBeyondViewport: false,
    });
    await cover.evaluate((style) => style.remove());
    return this.tab.evaluate(countHue, picture, low, high);
  }
}

async function countHue(picture, low, high) {
  const image = Object.assign(new Image(), { src: `data:image/png;base64,${picture}` });
  await image.decode();
  const { width, height } = image;
  const pen = new OffscreenCanvas(width, height).getContext("2d");
  pen.drawImage(image, 0, 0);
  const { data } = pen.getImageData(0, 0, width, height);
  const found = { count: 0, x: 0, y: 0, isCut: false, foot: data[4 * (width * (height - 2) + (width >> 1)) + 1] };
  for (let i = 0; i < data.length; i += 4) {
    const [r, g, b] = data.subarray(i, i + 3);
    const hue = ((Math.atan2(Math.sqrt(3) * (g - b), 2 * r - g - b) * 180) / Math.PI + 360) % 360;
    if (Math.max(r, g, b) - Math.min(r, g, b) < 45 || hue < low || hue > high) continue;
    const [x, y] = [(i / 4) % width, Math.floor(i / 4 / width)];
    found.count++;
    found.x += (x / width - found.x) / found.count;
    found.y += (y / height - found.y) / found.count;
    found.isCut ||= Math.min(x, y, width - 1 - x, height - 1 - y) < 2;
  }
  return found;
}
