// The common matchers of Playwright's `expect`. Those on a locator or a page try again until they hold.
import type { ElementState } from "../../contract/actions/script-actions";
import type { Text } from "./finder";
import { elementsOf, Locator } from "./locator";
import { apiError } from "./native";
import type { Page } from "./page";
import { printed } from "./print";
import { Deadline, type Timeout, urlMatches } from "./waiting";

type TextOptions = Timeout & { ignoreCase?: boolean };

const fold = (text: string): string => text.replace(/\s+/g, " ").trim();

function hasText(found: unknown, wanted: Text, isPart: boolean, { ignoreCase }: TextOptions = {}): boolean {
  if (typeof found !== "string") return false;
  if (wanted instanceof RegExp) return found.search(ignoreCase ? new RegExp(wanted, "i") : wanted) >= 0;
  const [text = "", part = ""] = [found, wanted].map((each) => fold(ignoreCase ? each.toLowerCase() : each));
  return isPart ? text.includes(part) : text === part;
}

function isEqual(a: unknown, b: unknown): boolean {
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return Object.is(a, b);
  const keys = new Set([...Object.keys(a), ...Object.keys(b)]);
  return (
    Array.isArray(a) === Array.isArray(b) && [...keys].every((key) => isEqual(Reflect.get(a, key), Reflect.get(b, key)))
  );
}

export class Expectation {
  readonly #subject: unknown;
  readonly #isNegated: boolean;

  constructor(subject: unknown, isNegated = false) {
    this.#subject = subject;
    this.#isNegated = isNegated;
  }

  get not(): Expectation {
    return new Expectation(this.#subject, !this.#isNegated);
  }

  toBeVisible(options?: Timeout): Promise<void> {
    return this.#elements.waitFor(this.#isNegated ? "hidden" : "visible", this.#deadline(options));
  }

  toBeHidden(options?: Timeout): Promise<void> {
    return this.not.toBeVisible(options);
  }

  toBeAttached(options?: Timeout): Promise<void> {
    return this.#elements.waitFor(this.#isNegated ? "detached" : "attached", this.#deadline(options));
  }

  toBeEnabled(options?: Timeout): Promise<void> {
    return this.#hasState("enabled", true, options);
  }

  toBeDisabled(options?: Timeout): Promise<void> {
    return this.#hasState("enabled", false, options);
  }

  toBeEditable(options?: Timeout): Promise<void> {
    return this.#hasState("editable", true, options);
  }

  toBeFocused(options?: Timeout): Promise<void> {
    return this.#hasState("focused", true, options);
  }

  toBeChecked(options: Timeout & { checked?: boolean } = {}): Promise<void> {
    return this.#hasState("checked", options.checked ?? true, options);
  }

  toHaveText(wanted: Text | Text[], options?: TextOptions): Promise<void> {
    if (!Array.isArray(wanted))
      return this.#until(
        () => this.#elements.peek("textContent"),
        (text) => hasText(text, wanted, false, options),
        options,
      );
    const isEach = (texts: string[]): boolean =>
      texts.length === wanted.length && wanted.every((each, index) => hasText(texts[index], each, false, options));
    return this.#until(() => this.#elements.readAll("textContent"), isEach, options);
  }

  toContainText(wanted: Text | Text[], options?: TextOptions): Promise<void> {
    const hasAll = (texts: string[]): boolean =>
      [wanted].flat().every((each) => texts.some((text) => hasText(text, each, true, options)));
    return this.#until(() => this.#elements.readAll("textContent"), hasAll, options);
  }

  toHaveValue(wanted: Text, options?: Timeout): Promise<void> {
    return this.#until(
      () => this.#elements.peek("value"),
      (value) => (wanted instanceof RegExp ? hasText(value, wanted, false) : value === wanted),
      options,
    );
  }

  toHaveAttribute(name: string, wanted: Text = /(?:)/, options?: Timeout): Promise<void> {
    return this.#until(
      () => this.#elements.peek("attribute", name),
      (value) => hasText(value, wanted, false),
      options,
    );
  }

  toHaveClass(wanted: Text, options?: Timeout): Promise<void> {
    return this.toHaveAttribute("class", wanted, options);
  }

  toHaveCount(wanted: number, options?: Timeout): Promise<void> {
    return this.#until(
      () => (this.#subject as Locator).count(),
      (count) => count === wanted,
      options,
    );
  }

  toHaveURL(wanted: Text, options?: Timeout): Promise<void> {
    return this.#until(
      async () => (this.#subject as Page).url(),
      (url) => urlMatches(url, wanted),
      options,
    );
  }

  toHaveTitle(wanted: Text, options?: Timeout): Promise<void> {
    return this.#until(
      () => (this.#subject as Page).title(),
      (title) => hasText(title, wanted, false),
      options,
    );
  }

  toBe(wanted: unknown): void {
    this.#assert(Object.is(this.#subject, wanted));
  }

  toEqual(wanted: unknown): void {
    this.#assert(isEqual(this.#subject, wanted));
  }

  toBeTruthy(): void {
    this.#assert(Boolean(this.#subject));
  }

  toBeFalsy(): void {
    this.#assert(!this.#subject);
  }

  toContain(wanted: unknown): void {
    this.#assert((this.#subject as unknown[]).includes(wanted));
  }

  toMatch(wanted: Text): void {
    this.#assert(hasText(this.#subject, wanted, true));
  }

  toHaveLength(wanted: number): void {
    this.#assert((this.#subject as unknown[]).length === wanted);
  }

  toBeGreaterThan(limit: number): void {
    this.#assert(Number(this.#subject) > limit);
  }

  toBeLessThan(limit: number): void {
    this.#assert(Number(this.#subject) < limit);
  }

  get #elements(): ReturnType<typeof elementsOf> {
    return elementsOf(this.#subject as Locator);
  }

  #deadline(options?: Timeout): Deadline {
    return new Deadline("expectation", options, this.#subject instanceof Locator ? this.#elements.tab : undefined);
  }

  #hasState(name: keyof ElementState, wanted: boolean, options?: Timeout): Promise<void> {
    return this.#until(
      async () => (await this.#elements.readOne("state", options))[name],
      (state) => state === wanted,
      options,
    );
  }

  #assert(holds: boolean, found = this.#subject): void {
    if (holds !== this.#isNegated) return;
    const shown = found === undefined || found === null ? "nothing" : JSON.stringify(printed(found).slice(0, 300));
    throw apiError("not_verified", `that does not hold: it found ${shown}`);
  }

  async #until<Found>(read: () => Promise<Found>, holds: (found: Found) => boolean, options?: Timeout): Promise<void> {
    const quietMs = (): number => (this.#subject instanceof Locator ? this.#elements.quietMs : 0);
    for (const deadline = this.#deadline(options); ; ) {
      const found = await read();
      const isMet = holds(found);
      if (isMet !== this.#isNegated || !(await deadline.allowsRetry(quietMs())))
        return this.#assert(isMet, found ?? null);
    }
  }
}
