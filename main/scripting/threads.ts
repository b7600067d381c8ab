// The host's side of the threads that run scripts. Their process exists only while one of them does.
import type { ChildProcess } from "node:child_process";
import { startHelper } from "../helper-process";
import { type Answer, type Failure, FromScript, type ScriptCall, type ScriptSource } from "./messages";
import type { FromProcess, ToProcess, ToThread } from "./process";

/** A thread takes longer to start than most scripts take to run, so one is kept for this long. */
const SPARE_MS = 120_000;
/** More are kept only while scripts keep running side by side. */
const FURTHER_SPARE_MS = 5000;

export class ScriptThread {
  #listener: ((message: FromScript) => void) | undefined;
  isUsable = true;

  constructor(private readonly send: (message: ToThread) => void) {}

  start({ code, tabId, params }: ScriptSource, listener: (message: FromScript) => void): void {
    this.#listener = listener;
    this.send({ type: "start", code, tabId, params });
  }

  answer({ id, isBlocking }: ScriptCall, answer: Answer): void {
    const json = JSON.stringify(answer);
    this.send(isBlocking ? { type: "blockingAnswer", json } : { type: "answer", id, json });
  }

  terminate(): void {
    this.isUsable = false;
    this.#listener = undefined;
    this.send({ type: "terminate" });
  }

  receive(json: string): void {
    const { data: message } = FromScript.safeParse(JSON.parse(json));
    if (!message) return void this.fail({ code: "script_error", message: "it made a malformed call" });
    const listener = this.#listener;
    if (message.type === "end") {
      this.#listener = undefined;
      this.send({ type: "rest" });
    }
    listener?.(message);
  }

  fail(failure: Failure): void {
    const listener = this.#listener;
    this.terminate();
    listener?.({ type: "end", failure });
  }
}

export class ScriptThreads {
  readonly #threads = new Map<number, ScriptThread>();
  /** With their expiries. The latest comes last. */
  readonly #spares = new Map<ScriptThread, NodeJS.Timeout>();
  #process: ChildProcess | undefined;
  #lastId = 0;

  constructor(private readonly assetsDir: string) {}

  async take(): Promise<ScriptThread> {
    const spare = [...this.#spares.keys()].at(-1);
    if (spare) {
      this.#unspare(spare);
      return spare;
    }
    const id = ++this.#lastId;
    const thread = new ScriptThread((message) => this.#send(id, message));
    this.#process ??= this.#startProcess();
    this.#threads.set(id, thread);
    return thread;
  }

  /** For a thread whose script has ended by itself. */
  giveBack(thread: ScriptThread): void {
    if (!thread.isUsable) return;
    const keptMs = this.#spares.size === 0 ? SPARE_MS : FURTHER_SPARE_MS;
    this.#spares.set(thread, setTimeout(() => thread.terminate(), keptMs).unref());
  }

  close(): void {
    for (const thread of [...this.#threads.values()]) thread.terminate();
  }

  #startProcess(): ChildProcess {
    const helper = startHelper(this.assetsDir, "script-process.cjs", (reason) => {
      if (this.#process !== helper) return;
      this.#process = undefined;
      const failure = { code: "script_error", message: `it broke down (${reason})` } as const;
      for (const thread of [...this.#threads.values()]) thread.fail(failure);
    });
    helper.on("message", (message: FromProcess) => {
      const thread = this.#threads.get(message.thread);
      if ("json" in message) thread?.receive(message.json);
      else thread?.fail(message.failure);
    });
    return helper;
  }

  #send(id: number, message: ToThread): void {
    const thread = this.#threads.get(id);
    if (!thread) return;
    this.#process?.send({ ...message, thread: id } satisfies ToProcess);
    if (message.type !== "terminate") return;
    this.#unspare(thread);
    this.#threads.delete(id);
    if (this.#threads.size > 0) return;
    this.#process?.kill("SIGKILL");
    this.#process = undefined;
  }

  #unspare(thread: ScriptThread): void {
    clearTimeout(this.#spares.get(thread));
    this.#spares.delete(thread);
  }
}
