// Nothing is lost: not to a reload, a wrong click, a typing mistake or a broken worker.
import type { Page, Worker } from "playwright-core";
import { expect, test } from "vitest";
import { expectCount, expectText, openPlayground } from "./playground";

const ADDITION = "@added = global i32 0\n";

/** Runs `fault` in the workers the next time that one encodes an input. */
async function plantFault(page: Page, fault: "panic" | "hang") {
  const plant = (worker: Worker) =>
    worker.evaluate((fault) => {
      TextEncoder.prototype.encode = () => {
        while (fault === "hang");
        throw new WebAssembly.RuntimeError("unreachable");
      };
    }, fault);
  await Promise.all(page.workers().map(plant));
}

test("the draft survives a reload, and so does the way back from an example", async () => {
  const app = await openPlayground();
  await app.typeAtEnd(ADDITION);
  await expectText(app.verdict, "7 alive");
  await app.page.reload();
  await expectText(app.verdict, "7 alive");

  await app.openExample("A Decl freed");
  await expectText(app.verdict, "3 alive");
  await app.button("Undo").click();
  await expectText(app.verdict, "7 alive");
  await app.button("Redo").click();
  await expectText(app.verdict, "3 alive");

  await app.page.reload();
  await app.button("Open").click();
  await app.button(/^Go back to the previous input/).click();
  await expectText(app.verdict, "7 alive");
});

test("opening a link over a draft can be undone", async () => {
  const app = await openPlayground();
  await app.button("Share").click();
  const link = await app.permalink();
  await app.page.keyboard.press("Escape");
  await app.typeAtEnd(ADDITION);
  await expectText(app.verdict, "7 alive");
  await app.page.goto("about:blank");
  await app.page.goto(link);
  await expectText(app.verdict, "6 alive");
  await app.button("Undo").click();
  await expectText(app.verdict, "7 alive");
});

test("while the text does not parse, the last good graph stays, marked as stale", async () => {
  const app = await openPlayground();
  await app.typeAtEnd("@broken = global i32 ) 0\n@next = global i32 0\n");
  await expectText(app.page.getByRole("alert"), /tour\.ll:44:\d+.*stale/s);
  await expectText(app.page.locator(".line-error"), "@broken");
  await app.node("ping").click();
  await expectText(app.subject, "ping");
  await app.editor.press("Control+z");
  await expectCount(app.page.getByRole("alert"), 0);
});

test("a worker that panics is replaced", async () => {
  const app = await openPlayground();
  await app.node("main").waitFor();
  await plantFault(app.page, "panic");
  await app.typeAtEnd(ADDITION);
  await expectText(app.toast, /stopped \(unreachable\) and was restarted/);
  await app.button("Analyse again").click();
  await expectText(app.verdict, "7 alive");
});

test("long work can be cancelled, and the old result still answers", async () => {
  const app = await openPlayground();
  await app.node("main").waitFor();
  await plantFault(app.page, "hang");
  await app.typeAtEnd(ADDITION);
  await app.button("Cancel").click();
  await expectText(app.page.getByRole("alert"), "Cancelled");
  await app.node("ping").click();
  await expectText(app.subject, "ping");
  await app.button("Analyse again").click();
  await expectText(app.verdict, "7 alive");
});

test("a worker that hangs is replaced", async () => {
  const app = await openPlayground();
  await app.node("main").waitFor();
  await app.page.clock.install();
  await plantFault(app.page, "hang");
  await app.typeAtEnd(ADDITION);
  await app.button("Cancel").waitFor();
  await app.page.clock.fastForward("03:00");
  await expectText(app.toast, /no answer in \d+ s/);
  await app.button("Analyse again").click();
  await expectText(app.verdict, "7 alive");
});

test("a file over the page's limit is refused, and the input stays", async () => {
  const app = await openPlayground();
  const dataTransfer = await app.page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(Array(257).fill(new Blob([new Uint8Array(1024 * 1024)])), "huge.ll"));
    return transfer;
  });
  await app.panel.dispatchEvent("drop", { dataTransfer });
  await expectText(app.toast, "limit is 256 MiB");
  expect(await app.verdict.textContent()).toContain("6 alive");
});
