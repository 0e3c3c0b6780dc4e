// The engine's queue, and its recovery from a worker that is beyond use.
import { afterEach, expect, test, vi } from "vitest";
import { Engine } from "../../src/engine/engine";
import { DEFAULT_OPTIONS } from "../../src/state/case";
import { InProcessWorker } from "./worker";

vi.stubGlobal("Worker", InProcessWorker);
afterEach(() => vi.useRealTimers());

const A = { name: "a.ll", content: "@a = global i8 0\n" };
const B = { name: "b.ll", content: "@b = internal global i8 0\n" };

async function startEngine() {
  const onCrash = vi.fn();
  const engine = new Engine({ onActivity() {}, onCrash });
  const worker = InProcessWorker.started.at(-1);
  if (!worker) throw new Error("the engine started no worker");
  await engine.load([A, B], DEFAULT_OPTIONS);
  return { engine, worker, onCrash };
}

const never = () => new Promise<never>(() => {});

test("only the sources that changed are sent to the worker", async () => {
  const { engine, worker } = await startEngine();
  const load = vi.spyOn(worker.service, "load");
  const edited = { ...B, content: "@b = global i8 0\n" };
  expect((await engine.load([A, edited], DEFAULT_OPTIONS)).counts.alive).toBe(2);
  expect(load.mock.calls[0]?.[0]).toEqual([null, edited]);
  expect((await engine.load([A], DEFAULT_OPTIONS)).counts.alive).toBe(1);
});

test("an error in the input is an answer, and the last analysis stays", async () => {
  const { engine, onCrash } = await startEngine();
  const broken = { name: "broken.ll", content: "@a = global ) 0\n@b = global i8 0\n" };
  await expect(engine.load([broken], DEFAULT_OPTIONS)).rejects.toMatchObject({
    failure: { kind: "input", place: { file: "broken.ll", text: { line: 1 } } },
  });
  expect((await engine.ask("item", "b")).status).toBe("removed");
  expect(onCrash).not.toHaveBeenCalled();
});

test("a worker that throws is replaced by one that answers from the same analysis", async () => {
  const { engine, worker, onCrash } = await startEngine();
  vi.spyOn(worker.service, "ask").mockRejectedValue(new Error("unreachable"));
  await expect(engine.ask("item", "b")).rejects.toThrow(/stopped \(unreachable\)/);
  expect(worker.isTerminated).toBe(true);
  expect(onCrash).toHaveBeenCalledOnce();
  expect((await engine.ask("item", "b")).status).toBe("removed");
});

test("cancelling rejects what runs and what waits", async () => {
  const { engine, worker, onCrash } = await startEngine();
  const ask = vi.spyOn(worker.service, "ask").mockImplementation(never);
  const answers = Promise.allSettled([engine.ask("item", "a"), engine.ask("item", "b")]);
  await vi.waitFor(() => expect(ask).toHaveBeenCalled());
  engine.cancel();
  expect(await answers).toMatchObject([{ reason: { message: "Cancelled." } }, { reason: { message: "Cancelled." } }]);
  expect((await engine.ask("item", "a")).status).toBe("alive");
  expect(onCrash).not.toHaveBeenCalled();
});

test("a worker that stays silent is replaced", async () => {
  const { engine, worker } = await startEngine();
  vi.spyOn(worker.service, "ask").mockImplementation(never);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const rejection = expect(engine.ask("item", "a")).rejects.toThrow(/no answer in 120 s/);
  await vi.advanceTimersByTimeAsync(120_000);
  await rejection;
  expect(worker.isTerminated).toBe(true);
});
