// Takes pictures of levels at their start, middle and end, wide and narrow, for a person to look over.
// usage: node screenshots.mjs FOLDER LEVEL...
import { mkdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { Page, ferretsim, launch, narrow, wide } from "./browser.mjs";

const [folder, ...levels] = process.argv.slice(2);
mkdirSync(folder, { recursive: true });
const browser = await launch();
for (const level of levels) {
  ferretsim([resolve(level), "-o", "run.html"]);
  for (const [name, size] of Object.entries({ wide, narrow })) {
    const page = await Page.open(browser, "run.html", size);
    const end = await page.tab.$eval(".bar input", ({ max }) => Number(max));
    for (const moment of [0, 1, 2]) {
      await page.seek((end * moment) / 2);
      await page.tab.screenshot({ path: join(folder, `${basename(level, ".json")}-${name}-${moment}.png`) });
    }
    await page.close();
  }
}
await browser.close();
