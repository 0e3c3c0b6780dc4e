// The page's handle on the worker: one call at a time, and a new worker when the old one is beyond use.
import { proxy, type Remote, wrap } from "comlink";
import { FailureError, messageOf, pageError } from "./failure";
import type { ChangedSources, Comparisons, Functions, Questions, Reply, Service, SharedCase } from "./service";
import type { Side, Source } from "./source";
import type { DiffQuery, Excerpt, Options, Progress, Summary } from "./wire";
import AnalysisWorker from "./worker?worker";

/** A call that neither answers nor reports progress for this long is taken to hang. */
const TIMEOUT_SECONDS = 120;

export type Activity = Progress | "working";

export interface EngineEvents {
  /** Null when there is nothing left to do. */
  onActivity(activity: Activity | null): void;
  /** The worker failed, and has been replaced. */
  onCrash(message: string): void;
}

export class Engine {
  /** The full module, which each worker leaves to the next. */
  #module: WebAssembly.Module | null = null;
  #connection = this.#connect();
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  #watchdog: ReturnType<typeof setTimeout> | undefined;
  /** What was last analysed, which a new worker reads again before it answers. */
  #analysed: Side | null = null;

  constructor(private readonly events: EngineEvents) {}

  /** Analyses the sources. After a failure, questions are still answered from the last success. */
  load(sources: readonly Source[], options: Options): Promise<Summary> {
    return this.#enqueue(() => this.#load(sources, options));
  }

  ask<Q extends keyof Questions>(question: Q, ...args: Parameters<Questions[Q]>): Promise<ReturnType<Questions[Q]>> {
    return this.#enqueue(async () => {
      await this.#restoreAnalysis();
      return (await this.#send((remote) => remote.ask(question, args))) as ReturnType<Questions[Q]>;
    });
  }

  /** Asks about the old side of a comparison, which is analysed first if it is not the last one that was. */
  askBaseline<Q extends keyof Questions>(
    baseline: Side,
    question: Q,
    ...args: Parameters<Questions[Q]>
  ): Promise<ReturnType<Questions[Q]>> {
    return this.#enqueue(async () => {
      await this.#loadBaseline(baseline);
      return (await this.#send((remote) => remote.askBaseline(question, args))) as ReturnType<Questions[Q]>;
    });
  }

  /** What changed from `baseline` to the last analysis. */
  compare<C extends keyof Comparisons>(
    baseline: Side,
    question: C,
    query: Partial<DiffQuery>,
  ): Promise<Comparisons[C]> {
    return this.#enqueue(async () => {
      await this.#restoreAnalysis();
      await this.#loadBaseline(baseline);
      return (await this.#send((remote) => remote.compare(question, query))) as Comparisons[C];
    });
  }

  /** The old side that the worker has in its memory. */
  get baselineSources(): readonly Source[] {
    return this.#connection.baselineSources;
  }

  call<F extends keyof Functions>(name: F, ...args: Parameters<Functions[F]>): Promise<ReturnType<Functions[F]>> {
    return this.#enqueue(async () => {
      return (await this.#send((remote) => remote.call(name, args))) as ReturnType<Functions[F]>;
    });
  }

  encodePermalink(base: string, shared: SharedCase): Promise<string> {
    return this.#enqueue(() => this.#send((remote) => remote.encodePermalink(base, shared)));
  }

  excerptOf(source: Source, firstLine: number, lines: number): Promise<Excerpt> {
    return this.#enqueue(() => this.#send((remote) => remote.excerptOf(source, firstLine, lines)));
  }

  /** Gets ready for a large input. Nothing waits for this, and a fault shows when the module is really needed. */
  warmUp(): void {
    if (this.#connection.isWarmingUp) return;
    this.#connection.isWarmingUp = true;
    this.#connection.remote.warmUp().catch(() => {});
  }

  /** Stops what is running and what is waiting. */
  cancel(): void {
    this.#replace(pageError("Cancelled."));
  }

  /** Starts afresh, which is the only way to get WebAssembly's memory back. */
  forget(): void {
    this.#analysed = null;
    this.cancel();
  }

  async #load(sources: readonly Source[], options: Options): Promise<Summary> {
    const connection = this.#connection;
    const changed = changesFrom(connection.sources, sources);
    connection.sources = sources;
    const summary = await this.#sendWithProgress((remote, onProgress) => remote.load(changed, options, onProgress));
    connection.hasAnalysis = true;
    this.#analysed = { sources, options };
    return summary;
  }

  async #restoreAnalysis(): Promise<void> {
    if (this.#connection.hasAnalysis || !this.#analysed) return;
    const { sources, options } = this.#analysed;
    // Should this fail too, the next question must not try again.
    this.#analysed = null;
    await this.#load(sources, options);
  }

  async #loadBaseline({ sources, options }: Side): Promise<void> {
    const connection = this.#connection;
    const optionsAsText = JSON.stringify(options);
    if (sources === connection.baselineSources && optionsAsText === connection.baselineOptions) return;
    const changed = changesFrom(connection.baselineSources, sources);
    connection.baselineSources = sources;
    connection.baselineOptions = null;
    await this.#sendWithProgress((remote, onProgress) => remote.loadBaseline(changed, options, onProgress));
    connection.baselineOptions = optionsAsText;
  }

  async #sendWithProgress<T>(
    request: (remote: Remote<Service>, onProgress: (progress: Progress) => void) => Promise<Reply<T>>,
  ): Promise<T> {
    let loading = true;
    const onProgress = (progress: Progress) => {
      // Progress comes by a channel of its own, and can arrive after the answer.
      if (!loading) return;
      this.#restartWatchdog();
      this.events.onActivity(progress);
    };
    try {
      return await this.#send((remote) => request(remote, proxy(onProgress)));
    } finally {
      loading = false;
    }
  }

  #enqueue<T>(task: () => Promise<T>): Promise<T> {
    const connection = this.#connection;
    this.#waiting++;
    const result = this.#queue
      .then(() => {
        if (connection !== this.#connection) throw pageError("Cancelled.");
        this.events.onActivity("working");
        return task();
      })
      .finally(() => {
        this.#waiting--;
        if (this.#waiting === 0) this.events.onActivity(null);
      });
    this.#queue = result.catch(() => {});
    return result;
  }

  async #send<T>(request: (remote: Remote<Service>) => Promise<Reply<T>>): Promise<T> {
    this.#restartWatchdog();
    try {
      const reply = await this.#connection.wait(request(this.#connection.remote));
      if ("failure" in reply) throw new FailureError(reply.failure);
      return reply.value;
    } catch (error) {
      if (error instanceof FailureError) throw error;
      const crash = pageError(
        `The analysis stopped (${messageOf(error)}) and was restarted. Your input is unchanged.`,
        "It may have run out of memory; the whyalive command takes larger inputs. Otherwise this is a bug in whyalive.",
      );
      this.#replace(crash);
      this.events.onCrash(crash.message);
      throw crash;
    } finally {
      clearTimeout(this.#watchdog);
    }
  }

  #restartWatchdog(): void {
    clearTimeout(this.#watchdog);
    const hang = () => this.#connection.end(new Error(`no answer in ${TIMEOUT_SECONDS} s`));
    this.#watchdog = setTimeout(hang, TIMEOUT_SECONDS * 1000);
  }

  #replace(reason: FailureError): void {
    this.#connection.end(reason);
    this.#connection = this.#connect();
  }

  #connect(): Connection {
    const connection = new Connection();
    connection.remote.passOnModule(this.#module).then((module) => {
      this.#module = module;
    });
    return connection;
  }
}

function changesFrom(sent: readonly Source[], sources: readonly Source[]): ChangedSources {
  return sources.map((source, index) => (source === sent[index] ? null : source));
}

/** One worker, from its start until it is ended. */
class Connection {
  readonly #worker = new AnalysisWorker();
  readonly remote: Remote<Service> = wrap(this.#worker);
  /** The inputs that this worker has been given. */
  sources: readonly Source[] = [];
  hasAnalysis = false;
  baselineSources: readonly Source[] = [];
  /** As JSON. Null unless the worker has an analysis of `baselineSources`. */
  baselineOptions: string | null = null;
  isWarmingUp = false;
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

  end(reason: Error): void {
    this.#ended = reason;
    this.#worker.terminate();
    this.#interrupt(reason);
  }
}
