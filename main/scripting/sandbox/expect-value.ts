// The matchers of Playwright's `expect` that judge a plain value, at once.
import type { Text } from "./finder";
import { apiError } from "./native";
import { printed } from "./print";

/** Stands for any value that passes its test, as `expect.arrayContaining([1])` does. */
class Pattern {
  constructor(readonly fits: (value: unknown) => boolean) {}
}

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

/** With `isPart`, an object may have more properties than are wanted. */
function isEqual(found: unknown, wanted: unknown, isPart = false): boolean {
  if (wanted instanceof Pattern) return wanted.fits(found);
  if (!isObject(found) || !isObject(wanted)) return Object.is(found, wanted);
  if (found.constructor !== wanted.constructor && !(isPart && wanted.constructor === Object)) return false;
  // These keep their content out of their properties.
  if (wanted instanceof Date || wanted instanceof RegExp) return Object.is(printed(found), printed(wanted));
  if (wanted instanceof Set || wanted instanceof Map) {
    const [items, wantedItems] = [[...(found as Set<unknown>)], [...wanted]];
    return items.length === wantedItems.length && holdsAll(items, wantedItems);
  }
  const keys = [...Object.keys(wanted), ...(isPart && !Array.isArray(wanted) ? [] : Object.keys(found))];
  return keys.every((key) => isEqual(Reflect.get(found, key), Reflect.get(wanted, key), isPart));
}

function holdsAll(found: unknown, wanted: unknown[]): boolean {
  return Array.isArray(found) && wanted.every((item) => found.some((each) => isEqual(each, item)));
}

function matches(found: unknown, wanted: Text): boolean {
  return typeof found === "string" && (wanted instanceof RegExp ? found.search(wanted) >= 0 : found.includes(wanted));
}

export const PATTERNS = {
  arrayContaining: (items: unknown[]): Pattern => new Pattern((found) => holdsAll(found, items)),
  objectContaining: (part: object): Pattern => new Pattern((found) => isEqual(found, part, true)),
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
    this.#assert(isEqual(this.#subject, wanted));
  }

  toMatchObject(wanted: object): void {
    this.#assert(isEqual(this.#subject, wanted, true));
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
    this.#assert(holdsAll(this.#subject, [wanted]));
  }

  toMatch(wanted: Text): void {
    this.#assert(matches(this.#subject, wanted));
  }

  toHaveLength(wanted: number): void {
    this.#assert((this.#subject as unknown[]).length === wanted);
  }

  toBeGreaterThan(limit: number): void {
    this.#assert(Number(this.#subject) > limit);
  }

  toBeGreaterThanOrEqual(limit: number): void {
    this.#assert(Number(this.#subject) >= limit);
  }

  toBeLessThan(limit: number): void {
    this.#assert(Number(this.#subject) < limit);
  }

  toBeLessThanOrEqual(limit: number): void {
    this.#assert(Number(this.#subject) <= limit);
  }

  toBeCloseTo(wanted: number, digits = 2): void {
    this.#assert(Math.abs(Number(this.#subject) - wanted) < 10 ** -digits / 2);
  }

  #assert(holds: boolean): void {
    if (holds === this.#isNegated) throw notVerified(this.#subject);
  }
}
