// What every method of the API has in common: its errors name their line, and a missing one names its stand-in.
import type { Place } from "../messages";
import { missingMethod } from "./missing";
import { ApiError } from "./native";

const CHECKS = /^expect\./;
const WAITS = /\.wait/;
const MOST_FAILURES = 10;

export const progress = {
  /** Of the script's latest call. */
  place: {} as Place,
  /** Its calls under way, other than waits. */
  busy: 0,
  /** The errors of its actions and checks, whether it caught them or not. */
  failedActions: [] as ApiError[],
  /** Its checks that are under way, or that failed with nobody awaiting them. */
  checks: new Set<Promise<unknown>>(),
};

/** `await` calls `then` on any promise but a plain one, which tells whether the script has heard of the outcome. */
class Check extends Promise<unknown> {
  isHeard = false;

  // biome-ignore lint/suspicious/noThenProperty: it is a promise
  override then<Value = unknown, Other = never>(
    onValue?: ((value: unknown) => Value | PromiseLike<Value>) | null,
    onError?: ((error: unknown) => Other | PromiseLike<Other>) | null,
  ): Promise<Value | Other> {
    this.isHeard = true;
    return super.then(onValue, onError);
  }
}

/** A check whose `await` was forgotten must still be able to fail the script. */
function watched(outcome: Promise<unknown>): Promise<unknown> {
  const check = new Check((resolve) => resolve(outcome));
  const ended: Promise<unknown> = outcome.then(
    () => progress.checks.delete(ended),
    (error) => (check.isHeard ? progress.checks.delete(ended) : Promise.reject(error)),
  );
  progress.checks.add(ended);
  return check;
}

/** Resolves once all that the script set off has ended. An action or a check may lead to another. */
export async function finishUnawaited(pause: () => Promise<void>): Promise<void> {
  while (progress.busy > 0 || progress.checks.size > 0) await Promise.all([...progress.checks, pause()]);
}

const STACK_LINE = /\bscript:(\d+)/;

export function lineIn(stack: unknown): number | undefined {
  return Number(STACK_LINE.exec(String(stack))?.[1]) || undefined;
}

const nouns = new Map<object, string>();
let depth = 0;

function placed(method: string, original: (...args: unknown[]) => unknown) {
  return function (this: unknown, ...args: unknown[]): unknown {
    // Only a call from the script itself has its line on the stack.
    const line = depth === 0 ? lineIn(new Error().stack) : undefined;
    if (!line) return original.apply(this, args);
    const place = { line, method };
    const rethrow = (error: unknown): never => {
      if (error instanceof ApiError && !error.place.line) {
        error.place = place;
        const isWorthNaming = error.failure.outcome || CHECKS.test(method);
        if (isWorthNaming && progress.failedActions.length < MOST_FAILURES) progress.failedActions.push(error);
      }
      throw error;
    };
    progress.place = place;
    depth++;
    try {
      const result = original.apply(this, args);
      if (!(result instanceof Promise)) return result;
      if (CHECKS.test(method)) return watched(result.catch(rethrow));
      if (WAITS.test(method)) return result.catch(rethrow);
      progress.busy++;
      return result.catch(rethrow).finally(() => progress.busy--);
    } catch (error) {
      return rethrow(error);
    } finally {
      depth--;
    }
  };
}

/** Makes a class part of the API. `noun` is what a script would call one of its objects. */
export function offer(noun: string, { prototype }: { prototype: object }): void {
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (name === "constructor" || name === "toJSON" || typeof value !== "function") continue;
    Reflect.set(prototype, name, placed(`${noun}.${name}`, value));
  }
  nouns.set(prototype, noun);
  if (Object.getPrototypeOf(prototype) !== Object.prototype) return;
  const get = (base: object, name: string | symbol, self: object): unknown => {
    if (typeof name === "symbol" || name in base || /^(then|toJSON)$/.test(name)) return Reflect.get(base, name, self);
    const error = missingMethod(nouns.get(Object.getPrototypeOf(self)) ?? noun, name, self);
    error.place = { line: lineIn(error.stack) };
    throw error;
  };
  Object.setPrototypeOf(prototype, new Proxy({}, { get }));
}
