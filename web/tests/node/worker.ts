// Stands in for the browser's `Worker`: the real service and the real WebAssembly, on this thread.
import { readFileSync } from "node:fs";
import { expose } from "comlink";
import { initSync } from "../../../pkg/small.js";
import { Service } from "../../src/engine/service";

initSync({ module: readFileSync(new URL("../../../pkg/small_bg.wasm", import.meta.url)) });

export class InProcessWorker {
  /** Every worker so far, the newest last. */
  static readonly started: InProcessWorker[] = [];

  readonly service = new Service();
  isTerminated = false;
  readonly #port: MessagePort;

  constructor() {
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    expose(this.service, port2);
    InProcessWorker.started.push(this);
  }

  postMessage(message: unknown, transfer: Transferable[]): void {
    this.#port.postMessage(message, transfer);
  }

  addEventListener(type: string, listener: EventListener): void {
    this.#port.addEventListener(type, listener);
  }

  removeEventListener(type: string, listener: EventListener): void {
    this.#port.removeEventListener(type, listener);
  }

  terminate(): void {
    this.isTerminated = true;
    this.#port.close();
  }
}
