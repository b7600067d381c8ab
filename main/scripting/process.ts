// The process that holds the scripts' threads. It watches them, and passes their messages on unread.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { MessageChannel, type MessagePort, Worker } from "node:worker_threads";
import { serveHost } from "../helper-process";
import { FLAG } from "./flags";
import { COMPUTING_MS, MEMORY_BYTES } from "./limits";
import type { Failure, ToWorker } from "./messages";
import type { WorkerData } from "./worker";

export type ToThread = ToWorker | { type: "blockingAnswer"; json: string } | { type: "rest" | "terminate" };
export type ToProcess = { thread: number } & ToThread;
/** A thread that has failed runs no more scripts. */
export type FromProcess = { thread: number } & ({ json: string } | { failure: Failure });

const SAMPLE_MS = 100;

// Read here and handed over, so that a thread needs no way into the app's archive.
const read = (name: string): Buffer<ArrayBuffer> => readFileSync(join(__dirname, name));
const source = String(read("script-worker.cjs"));
const assets = { api: String(read("script-api.js")), wasm: new WebAssembly.Module(read("quickjs.wasm")) };
const threads = new Map<number, WatchedThread>();

const tellHost = (message: FromProcess): void => void process.send?.(message);

class WatchedThread {
  readonly #worker: Worker;
  readonly #flags = new Int32Array(new SharedArrayBuffer(8));
  readonly #blockingAnswers: MessagePort;
  #watchdog: NodeJS.Timeout | undefined;

  constructor(private readonly thread: number) {
    const { port1, port2 } = new MessageChannel();
    this.#blockingAnswers = port1;
    this.#worker = new Worker(source, {
      eval: true,
      env: {},
      workerData: { ...assets, flags: this.#flags, blockingAnswers: port2 } satisfies WorkerData,
      transferList: [port2],
      // A script's values live in QuickJS's memory, so the thread's own heap holds little more than messages.
      resourceLimits: {
        stackSizeMb: 16,
        maxYoungGenerationSizeMb: 2,
        maxOldGenerationSizeMb: (2 * MEMORY_BYTES) / 2 ** 20,
      },
    });
    this.#worker.on("message", (json: string) => tellHost({ thread, json }));
    this.#worker.on("error", ({ message }: Error) =>
      this.#fail({ code: "script_error", message: `it broke down (${message})` }),
    );
  }

  receive(message: ToThread): void {
    if (message.type === "start") this.#watch();
    if (message.type === "start" || message.type === "answer") return void this.#worker.postMessage(message);
    if (message.type === "blockingAnswer") return void this.#wake(message.json);
    clearInterval(this.#watchdog);
    if (message.type === "rest") return;
    threads.delete(this.thread);
    void this.#worker.terminate();
  }

  #wake(json: string): void {
    this.#blockingAnswers.postMessage(json);
    Atomics.store(this.#flags, FLAG.isAnswered, 1);
    Atomics.notify(this.#flags, FLAG.isAnswered);
  }

  /** From outside, since nothing within the thread can interrupt a slow regular expression. */
  #watch(): void {
    let computedMs = 0;
    this.#watchdog = setInterval(() => {
      computedMs += Atomics.load(this.#flags, FLAG.isComputing) * SAMPLE_MS;
      if (computedMs < COMPUTING_MS) return;
      const message = `it computed for ${COMPUTING_MS / 1000} s and was stopped`;
      this.#fail({ code: "timeout", message, advice: "look for an endless loop" });
    }, SAMPLE_MS);
  }

  #fail(failure: Failure): void {
    this.receive({ type: "terminate" });
    tellHost({ thread: this.thread, failure });
  }
}

serveHost<ToProcess>(({ thread, ...message }) => {
  if (message.type === "start" && !threads.has(thread)) threads.set(thread, new WatchedThread(thread));
  threads.get(thread)?.receive(message);
});
