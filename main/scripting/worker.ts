// A thread that runs one script at a time in QuickJS. The script gets the functions of `Natives`, and nothing else.
import { type MessagePort, parentPort, receiveMessageOnPort, workerData } from "node:worker_threads";
import variant from "@jitl/quickjs-wasmfile-release-sync";
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
} from "quickjs-emscripten-core";
import { asToolError, messageOf } from "../contract/errors";
import { parseSelector } from "../contract/selectors/parse";
import { FLAG } from "./flags";
import { LONGEST_MESSAGE, MEMORY_BYTES, MOST_PENDING } from "./limits";
import type { Ending, Failure, ScriptSource, ToWorker } from "./messages";

export interface WorkerData {
  wasm: WebAssembly.Module;
  /** The source of `sandbox/`, which makes `page`. */
  api: string;
  flags: Int32Array;
  blockingAnswers: MessagePort;
}

const { wasm, api, flags, blockingAnswers } = workerData as WorkerData;
const WASM_PAGE = 65_536;
const STACK_BYTES = 512 * 1024;
const URL_PARTS = "href origin protocol username password host hostname port pathname search hash".split(" ");

function post(json: string): void {
  if (json.length > LONGEST_MESSAGE) throw new Error(`a call holds at most ${LONGEST_MESSAGE} characters`);
  parentPort?.postMessage(json);
}

class Sandbox {
  /** The calls and timers that the script may still hear from. */
  readonly #pending = new Map<number, NodeJS.Timeout | undefined>();
  #hasEnded = false;

  readonly natives = {
    parseSelector,
    parseUrl(text: string, base: string | null, change: object | null): Record<string, string> {
      const url = Object.assign(new URL(text, base ?? undefined), change);
      return Object.fromEntries(URL_PARTS.map((part) => [part, Reflect.get(url, part)]));
    },
    parseQuery: (text: string): [string, string][] => [...new URLSearchParams(text)],
    formatQuery: (pairs: [string, string][]): string => String(new URLSearchParams(pairs)),
    shortcutModifier: (): string => (process.platform === "darwin" ? "Meta" : "Control"),
    atob: (text: string): string => atob(text),
    btoa: (text: string): string => btoa(text),
    /** An argument comes in a list of its own, which is empty if it was left out. */
    localise(kind: "date" | "number" | "string", given: string, method: string, args: unknown[][]): string | number {
      const subject = Object(kind === "string" ? given : kind === "date" ? new Date(Number(given)) : Number(given));
      if (!/^(toLocale|locale)[A-Z]/.test(method)) throw new Error(`there is no ${method}`);
      return subject[method](...args.map(([arg]) => arg));
    },
    log: (text: string): void => post(JSON.stringify({ type: "log", text })),
    call: (id: number, call: object): void => {
      this.#expect(id);
      post(JSON.stringify({ ...call, type: "call", id }));
    },
    callBlocking: (call: object): unknown => {
      Atomics.store(flags, FLAG.isAnswered, 0);
      post(JSON.stringify({ ...call, type: "call", id: 0, isBlocking: true }));
      Atomics.store(flags, FLAG.isComputing, 0);
      Atomics.wait(flags, FLAG.isAnswered, 0);
      Atomics.store(flags, FLAG.isComputing, 1);
      return JSON.parse(receiveMessageOnPort(blockingAnswers)?.message);
    },
    setTimer: (id: number, ms: number): void => {
      this.natives.clearTimer(id);
      this.#expect(id);
      this.#pending.set(
        id,
        setTimeout(() => this.answer(id, "null"), Math.min(ms, 2 ** 31 - 1)),
      );
    },
    clearTimer: (id: number): void => {
      clearTimeout(this.#pending.get(id));
      this.#pending.delete(id);
    },
    end: (ending: Omit<Ending, "type">): void => {
      if (this.#hasEnded) return;
      post(JSON.stringify({ ...ending, type: "end" }));
      this.#hasEnded = true;
      for (const id of this.#pending.keys()) this.natives.clearTimer(id);
      this.onEnd();
    },
  };

  constructor(
    private readonly vm: QuickJSContext,
    private readonly onEnd: () => void,
  ) {
    vm.runtime.setMaxStackSize(STACK_BYTES);
    vm.runtime.setInterruptHandler(() => this.#hasEnded);
    const native = vm.newFunction("native", (name, args) =>
      vm.newString(this.#callNative(vm.getString(name), vm.getString(args))),
    );
    vm.setProp(vm.global, "native", native);
    vm.unwrapResult(vm.evalCode(api, "api"));
  }

  /** A lone expression gives its value, and a function is then called. Anything else is a function's body. */
  start({ code, tabId, params }: ScriptSource): void {
    const { vm } = this;
    this.#enter(() => {
      const expression = `(async () => (${code.trimEnd().replace(/;$/, "")}\n))`;
      const isExpression = !vm.evalCode(expression, "script", { compileOnly: true }).error;
      const compiled = vm.evalCode(isExpression ? expression : `(async () => {${code}\n})`, "script");
      if (compiled.error) this.#callApi("fail", compiled.error);
      else this.#callApi("start", compiled.value, vm.newString(JSON.stringify({ tabId, params })));
    });
  }

  answer(id: number, json: string): void {
    if (!this.#pending.delete(id)) return;
    this.#enter(() => {
      const args = [this.vm.newNumber(id), this.vm.newString(json)];
      this.#callApi("deliver", ...args);
      for (const handle of args) handle.dispose();
    });
  }

  #expect(id: number): void {
    if (this.#pending.size >= MOST_PENDING)
      throw new Error(`${MOST_PENDING} calls and timers are under way; await them`);
    this.#pending.set(id, undefined);
  }

  #callApi(name: string, ...args: QuickJSHandle[]): void {
    const { vm } = this;
    vm.getProp(vm.global, "sandbox").consume((sandbox) =>
      vm.unwrapResult(vm.callMethod(sandbox, name, args)).dispose(),
    );
  }

  #callNative(name: string, args: string): string {
    try {
      if (this.#hasEnded || !Object.hasOwn(this.natives, name)) throw new Error("the script has ended");
      return JSON.stringify({ value: Reflect.apply(Reflect.get(this.natives, name), undefined, JSON.parse(args)) });
    } catch (thrown) {
      const { code, message, advice } = asToolError(thrown);
      return JSON.stringify({ failure: { code: code === "internal" ? "script_error" : code, message, advice } });
    }
  }

  #enter(work: () => void): void {
    const fail = (failure: Failure): void => this.natives.end({ failure });
    Atomics.store(flags, FLAG.isComputing, 1);
    try {
      work();
      this.vm.unwrapResult(this.vm.runtime.executePendingJobs());
      if (this.#pending.size === 0)
        fail({ code: "script_error", message: "it awaits something that can never happen" });
    } catch (error) {
      fail({ code: "script_error", message: `it broke down (${messageOf(error) || "out of memory"})` });
    } finally {
      Atomics.store(flags, FLAG.isComputing, 0);
    }
  }
}

export type Natives = Sandbox["natives"];

/** Each script gets memory of its own, which is dropped whole. */
async function newSandbox(): Promise<Sandbox> {
  const wasmMemory = new WebAssembly.Memory({ initial: 256, maximum: MEMORY_BYTES / WASM_PAGE });
  const quickjs = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmModule: wasm, wasmMemory }));
  return new Sandbox(quickjs.newContext(), () => {
    sandbox = undefined;
    next = newSandbox();
  });
}

let sandbox: Sandbox | undefined;
/** Made while the agent thinks, since that takes longer than a short script runs. */
let next = newSandbox();

parentPort?.on("message", async (message: ToWorker) => {
  if (message.type === "answer") return sandbox?.answer(message.id, message.json);
  sandbox = await next;
  sandbox.start(message);
});
