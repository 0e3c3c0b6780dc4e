import { expect, test, vi } from "vitest";
import { Workspace } from "../../../pkg/node.js";
import { sampleModule, warmUp } from "../../src/engine/warm-up.js";

test("the sample is IR that needs no repair, with live and dead code", () => {
  const workspace = new Workspace();
  workspace.setInput(0, "sample.ll", new TextEncoder().encode(sampleModule()));
  const { counts } = workspace.load({});
  expect(workspace.findings(0, 10).rows).toEqual([]);
  expect(Math.min(counts.alive, counts.removed)).toBeGreaterThan(100);
});

test("warming up stops as soon as it is not wanted", async () => {
  const load = vi.spyOn(Workspace.prototype, "load");
  await warmUp(Workspace, () => load.mock.calls.length < 2);
  expect(load).toHaveBeenCalledTimes(2);
});
