// Calls to an object in a worker, and events from it.

import { Doorbell, watch } from "./doorbell.js";

type Methods<T> = { [K in keyof T]: (...args: never[]) => unknown };
export type Listeners<Events> = { [K in keyof Events]: (value: Events[K]) => void };

interface Request {
  method: string;
  args: unknown[];
  bell: string;
}
type Reply = { result: unknown } | { error: string };
type Message = Reply | { event: string; value: unknown } | "ready";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** In a worker: answers calls to `object`, in order. `after` runs before each reply. */
export function serve<T extends Methods<T>>(object: T, after?: () => void): void {
  onmessage = ({ data: { method, args, bell } }: MessageEvent<Request>): void => {
    watch(bell);
    let reply: Reply;
    try {
      reply = { result: object[method as keyof T](...(args as never[])) };
    } catch (error) {
      reply = { error: messageOf(error) };
    }
    after?.();
    postMessage(reply);
  };
  // Messages that came while the module was loading would have been lost.
  postMessage("ready");
}

/** In a worker: tells the page. */
export function emit(event: string, value: unknown, transfer: Transferable[] = []): void {
  postMessage({ event, value }, { transfer });
}

/** On the page: the object that a worker serves. */
export class Remote<T extends Methods<T>, Events = object> {
  readonly #worker: Worker;
  readonly #bell = new Doorbell();
  readonly #ready: Promise<void>;
  readonly #waiting: ((reply: Reply) => void)[] = [];

  constructor(worker: Worker, listeners: Listeners<Events>) {
    this.#worker = worker;
    this.#ready = new Promise((resolve, reject) => {
      worker.onerror = (): void => {
        reject(new Error("the engine could not start: it needs WebAssembly with SIMD"));
      };
      worker.onmessage = ({ data }: MessageEvent<Message>): void => {
        if (data === "ready") resolve();
        else if ("event" in data) listeners[data.event as keyof Events](data.value as never);
        else this.#waiting.shift()?.(data);
      };
    });
  }

  async call<K extends keyof T>(method: K, ...args: Parameters<T[K]>): Promise<ReturnType<T[K]>> {
    await this.#ready;
    const reply = await new Promise<Reply>((resolve) => {
      this.#worker.postMessage({ method, args, bell: this.#bell.ring() });
      this.#waiting.push(resolve);
    });
    if ("error" in reply) throw new Error(reply.error);
    return reply.result as ReturnType<T[K]>;
  }

  /** Ends the worker at once. Calls in hand are never answered. */
  close(): void {
    this.#worker.terminate();
  }
}
