// The matchers of Playwright's `expect` that judge a plain value, at once.
import type { Text } from "./finder";
import { apiError } from "./native";
import { printed } from "./print";

/** Stands for any value that passes its test, as `expect.arrayContaining([1])` does. */
class Pattern {
  constructor(readonly fits: (value: unknown) => boolean) {}
}

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

/** With `part`, an object may have more properties than are wanted. With `strict`, an undefined one counts too. */
function isEqual(found: unknown, wanted: unknown, mode?: "part" | "strict"): boolean {
  if (wanted instanceof Pattern) return wanted.fits(found);
  if (!isObject(found) || !isObject(wanted)) return Object.is(found, wanted);
  const isPart = mode === "part" && wanted.constructor === Object;
  if (found.constructor !== wanted.constructor && !isPart) return false;
  if (wanted instanceof Set || wanted instanceof Map) {
    const [items, wantedItems] = [[...(found as Set<unknown>)], [...wanted]];
    return items.length === wantedItems.length && holdsAll(items, wantedItems);
  }
  if (Array.isArray(wanted) && wanted.length !== (found as unknown[]).length) return false;
  // A date, an address or an error keeps its content out of its properties.
  if (!Array.isArray(wanted) && wanted.constructor !== Object && printed(found) !== printed(wanted)) return false;
  const keys = [...Object.keys(wanted), ...(isPart ? [] : Object.keys(found))];
  const isInBoth = (key: string): boolean => key in found && key in wanted;
  return keys.every(
    (key) => (!mode || isInBoth(key)) && isEqual(Reflect.get(found, key), Reflect.get(wanted, key), mode),
  );
}

function hasProperties(found: unknown, wanted: object): boolean {
  const has = ([key, value]: [string, unknown]): boolean =>
    isObject(found) && key in found && isEqual(Reflect.get(found, key), value);
  return Object.entries(wanted).every(has);
}

function holdsAll(found: unknown, wanted: unknown[]): boolean {
  return Array.isArray(found) && wanted.every((item) => found.some((each) => isEqual(each, item)));
}

function matches(found: unknown, wanted: Text): boolean {
  return typeof found === "string" && (wanted instanceof RegExp ? found.search(wanted) >= 0 : found.includes(wanted));
}

export const PATTERNS = {
  arrayContaining: (items: unknown[]): Pattern => new Pattern((found) => holdsAll(found, items)),
  objectContaining: (part: object): Pattern => new Pattern((found) => hasProperties(found, part)),
  stringContaining: (text: string): Pattern => new Pattern((found) => matches(found, text)),
  stringMatching: (pattern: Text): Pattern => new Pattern((found) => matches(found, new RegExp(pattern))),
};

export function notVerified(found: unknown, remark = ""): Error {
  const shown = found === undefined || found === null ? "nothing" : JSON.stringify(printed(found).slice(0, 300));
  return apiError("not_verified", `that does not hold: it found ${shown}${remark}`);
}

export class ValueExpectation {
  readonly #subject: unknown;
  readonly #isNegated: boolean;

  constructor(subject: unknown, isNegated: boolean) {
    this.#subject = subject;
    this.#isNegated = isNegated;
  }

  toBe(wanted: unknown): void {
    this.#assert(Object.is(this.#subject, wanted));
  }

  toEqual(wanted: unknown): void {
    this.#assert(isEqual(this.#subject, wanted));
  }

  toStrictEqual(wanted: unknown): void {
    this.#assert(isEqual(this.#subject, wanted, "strict"));
  }

  toMatchObject(wanted: object): void {
    this.#assert(isEqual(this.#subject, wanted, "part"));
  }

  toBeTruthy(): void {
    this.#assert(Boolean(this.#subject));
  }

  toBeFalsy(): void {
    this.#assert(!this.#subject);
  }

  toBeNull(): void {
    this.#assert(this.#subject === null);
  }

  toBeDefined(): void {
    this.#assert(this.#subject !== undefined);
  }

  toBeUndefined(): void {
    this.#assert(this.#subject === undefined);
  }

  toContain(wanted: unknown): void {
    this.#assert((this.#subject as unknown[]).includes(wanted));
  }

  toContainEqual(wanted: unknown): void {
    this.#assert(holdsAll([...(this.#subject as unknown[])], [wanted]));
  }

  toMatch(wanted: Text): void {
    if (typeof this.#subject !== "string") throw notVerified(this.#subject, ", which is not a text");
    this.#assert(matches(this.#subject, wanted));
  }

  toHaveLength(wanted: number): void {
    this.#assert((this.#subject as unknown[]).length === wanted);
  }

  toBeGreaterThan(limit: number): void {
    this.#assert(this.#number > limit);
  }

  toBeGreaterThanOrEqual(limit: number): void {
    this.#assert(this.#number >= limit);
  }

  toBeLessThan(limit: number): void {
    this.#assert(this.#number < limit);
  }

  toBeLessThanOrEqual(limit: number): void {
    this.#assert(this.#number <= limit);
  }

  toBeCloseTo(wanted: number, digits = 2): void {
    this.#assert(Math.abs(this.#number - wanted) < 10 ** -digits / 2);
  }

  /** A missing attribute or an empty text must not pass for zero. */
  get #number(): number {
    if (typeof this.#subject !== "number") throw notVerified(this.#subject, ", which is not a number");
    return this.#subject;
  }

  #assert(holds: boolean): void {
    if (holds === this.#isNegated) throw notVerified(this.#subject);
  }
}
