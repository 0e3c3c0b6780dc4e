// The page's handle on the worker: one call at a time, and a new worker when the old one is beyond use.
import { proxy, type Remote, wrap } from "comlink";
import { Refusal, refusal } from "./failure";
import type { Source } from "./source";
import type { LinkState, Options, Progress, Summary } from "./wire";
import type { Questions, Reply, WorkerApi } from "./worker";

/** A call that neither answers nor reports progress for this long is taken to hang. */
const PATIENCE_SECONDS = 120;

export interface EngineEvents {
  /** Null when there is nothing left to do. */
  onActivity(activity: Progress | "working" | null): void;
  /** The worker failed, and has been replaced. */
  onCrash(message: string): void;
}

/** One worker, from its start until it is ended. */
class Connection {
  readonly #worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  readonly remote: Remote<WorkerApi> = wrap(this.#worker);
  /** The inputs that this worker has been given. */
  sources: readonly Source[] = [];
  hasAnalysis = false;
  #ended: Error | null = null;
  #interrupt: (reason: Error) => void = () => {};

  constructor() {
    this.#worker.onerror = (event) => this.end(new Error(event.message || "its script did not load"));
  }

  /** The reply to a call, or the reason why the worker was ended before it came. */
  wait<T>(reply: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#ended) reject(this.#ended);
      this.#interrupt = reject;
      reply.then(resolve, reject);
    });
  }

  end(reason: Error) {
    this.#ended = reason;
    this.#worker.terminate();
    this.#interrupt(reason);
  }
}

export class Engine {
  #connection = new Connection();
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  #watchdog: ReturnType<typeof setTimeout> | undefined;
  /** What was last analysed, which a new worker reads again before it answers. */
  #analysed: { sources: readonly Source[]; options: Options } | null = null;

  constructor(private readonly events: EngineEvents) {}

  /** Analyses the sources. After a failure, questions are still answered from the last success. */
  load(sources: readonly Source[], options: Options): Promise<Summary> {
    return this.#enqueue(() => this.#load(sources, options));
  }

  ask<Q extends keyof Questions>(question: Q, ...args: Parameters<Questions[Q]>): Promise<ReturnType<Questions[Q]>> {
    return this.#enqueue(async () => {
      if (!this.#connection.hasAnalysis && this.#analysed) {
        const { sources, options } = this.#analysed;
        // Should this fail too, the next question must not try again.
        this.#analysed = null;
        await this.#load(sources, options);
      }
      return (await this.#call((remote) => remote.ask(question, args))) as ReturnType<Questions[Q]>;
    });
  }

  encodeLink(base: string, sources: readonly Source[], state: Omit<LinkState, "inputs">): Promise<string> {
    return this.#enqueue(() => this.#call((remote) => remote.encodeLink(base, [...sources], state)));
  }

  decodeLink(link: string): Promise<LinkState> {
    return this.#enqueue(() => this.#call((remote) => remote.decodeLink(link)));
  }

  /** Stops what is running and what is waiting. */
  cancel() {
    this.#replace(refusal("Cancelled."));
  }

  /** Starts afresh, which is the only way to get WebAssembly's memory back. */
  forget() {
    this.#analysed = null;
    this.cancel();
  }

  async #load(sources: readonly Source[], options: Options): Promise<Summary> {
    const connection = this.#connection;
    const changed = sources.map((source, index) => (source === connection.sources[index] ? null : source));
    connection.sources = sources;
    let loading = true;
    const onProgress = (progress: Progress) => {
      // Progress comes by a channel of its own, and can arrive after the answer.
      if (!loading) return;
      this.#watch();
      this.events.onActivity(progress);
    };
    try {
      const summary = await this.#call((remote) => remote.load(changed, options, proxy(onProgress)));
      connection.hasAnalysis = true;
      this.#analysed = { sources, options };
      return summary;
    } finally {
      loading = false;
    }
  }

  #enqueue<T>(task: () => Promise<T>): Promise<T> {
    const connection = this.#connection;
    this.#waiting++;
    const result = this.#queue
      .then(() => {
        if (connection !== this.#connection) throw refusal("Cancelled.");
        this.events.onActivity("working");
        return task();
      })
      .finally(() => {
        if (--this.#waiting === 0) this.events.onActivity(null);
      });
    this.#queue = result.catch(() => {});
    return result;
  }

  async #call<T>(send: (remote: Remote<WorkerApi>) => Promise<Reply<T>>): Promise<T> {
    this.#watch();
    try {
      const reply = await this.#connection.wait(send(this.#connection.remote));
      if ("failure" in reply) throw new Refusal(reply.failure);
      return reply.value;
    } catch (error) {
      if (error instanceof Refusal) throw error;
      const cause = error instanceof Error ? error.message : String(error);
      const crash = refusal(
        `The analysis stopped (${cause}) and was restarted. Your input is unchanged.`,
        "It may have run out of memory; the whyalive command takes larger inputs. Otherwise this is a bug in whyalive.",
      );
      this.#replace(crash);
      this.events.onCrash(crash.message);
      throw crash;
    } finally {
      clearTimeout(this.#watchdog);
    }
  }

  #watch() {
    clearTimeout(this.#watchdog);
    const hang = () => this.#connection.end(new Error(`no answer in ${PATIENCE_SECONDS} s`));
    this.#watchdog = setTimeout(hang, PATIENCE_SECONDS * 1000);
  }

  #replace(reason: Refusal) {
    this.#connection.end(reason);
    this.#connection = new Connection();
  }
}
