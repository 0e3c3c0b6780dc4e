// The reading of a file, alone in Chromium. A test cannot make the page's worker collect its garbage.
import { expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../../scripts/lib/browser.js";
import { fixture } from "./playground";

const FILE_BYTES = 40 << 20;

test("a file arrives whole although garbage is collected meanwhile", async () => {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const code = `${await fixture("../src/engine/read-file.js")}
    class Counter {
      length = 0;
      append(piece) { this.length += piece.length; }
    }
    const file = new Blob([new Uint8Array(${FILE_BYTES})]);
    for (let round = 0; round < 5; round++) window.lengths.push((await readFile(Counter, file)).length);`;
  await page.evaluate("window.lengths = []");
  await page.addScriptTag({ content: code, type: "module" });

  const collectAndLook = () => page.requestGC().then(() => page.evaluate("window.lengths"));
  await expect.poll(collectAndLook, { interval: 1 }).toEqual(Array(5).fill(FILE_BYTES));
});
