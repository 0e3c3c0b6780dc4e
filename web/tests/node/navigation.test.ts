import { afterEach, expect, test, vi } from "vitest";
import { open, openTab } from "./tab";

afterEach(() => vi.useRealTimers());

test("the browser's history changes under 100 times in 30 seconds, which is Safari's limit, and ends up right", async () => {
  const tab = await openTab();
  const { startNavigation } = await import("../../src/state/navigation");
  open(tab, { "a.ll": "" });
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  const history = { state: null as unknown, pushState: record, replaceState: record };
  let changes = 0;
  function record(state: unknown) {
    history.state = state;
    changes++;
  }
  vi.stubGlobal("history", history);
  vi.stubGlobal("addEventListener", () => {});
  startNavigation();

  // An arrow key that is held down in a table.
  for (let row = 0; row < 1000; row++) {
    tab.select(`@f${row}`);
    vi.advanceTimersByTime(30);
  }
  expect(changes).toBeLessThan(100);
  vi.advanceTimersByTime(1000);
  expect(history.state).toMatchObject({ selection: "@f999" });
});
