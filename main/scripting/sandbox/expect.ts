// The matchers of Playwright's `expect` for a locator or a page, which try again until they hold.
import type { ElementState } from "../../contract/actions/script-actions";
import { Poll, untilItPasses } from "./expect-retry";
import { notVerified, PATTERNS, ValueExpectation } from "./expect-value";
import type { Text } from "./finder";
import { elementsOf, Locator } from "./locator";
import { missingMethod } from "./missing";
import type { Page } from "./page";
import { Deadline, type Timeout, urlMatches } from "./waiting";

type TextOptions = Timeout & { ignoreCase?: boolean };

const fold = (text: string): string => text.replace(/\s+/g, " ").trim();

function hasText(found: unknown, wanted: Text, isPart: boolean, { ignoreCase }: TextOptions = {}): boolean {
  if (typeof found !== "string") return false;
  if (wanted instanceof RegExp) return found.search(ignoreCase ? new RegExp(wanted, "i") : wanted) >= 0;
  const [text = "", part = ""] = [found, wanted].map((each) => fold(ignoreCase ? each.toLowerCase() : each));
  return isPart ? text.includes(part) : text === part;
}

function haveTexts(found: string[], wanted: Text[], options?: TextOptions): boolean {
  return found.length === wanted.length && wanted.every((each, index) => hasText(found[index], each, false, options));
}

export class Expectation extends ValueExpectation {
  readonly #subject: unknown;
  readonly #isNegated: boolean;

  constructor(subject: unknown, isNegated = false) {
    super(subject, isNegated);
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
    return this.#until(
      () => this.#elements.readAll("textContent"),
      (texts) => haveTexts(texts, wanted, options),
      options,
    );
  }

  toContainText(wanted: Text | Text[], options?: TextOptions): Promise<void> {
    const hasAll = (texts: string[]): boolean =>
      [wanted].flat().every((each) => texts.some((text) => hasText(text, each, true, options)));
    const read = async (): Promise<string[] | undefined> => {
      const texts = await this.#elements.readAll("textContent");
      return texts.length > 0 || Array.isArray(wanted) ? texts : undefined;
    };
    return this.#until(read, hasAll, options);
  }

  toHaveValues(wanted: Text[], options?: Timeout): Promise<void> {
    const read = async (): Promise<string[] | undefined> =>
      (await this.#elements.peek("options"))?.flatMap(({ value, selected }) => (selected ? [value] : []));
    return this.#until(read, (values) => haveTexts(values, wanted), options);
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

  toContainClass(wanted: string, options?: Timeout): Promise<void> {
    const hasAll = (classes: string | null): boolean =>
      fold(wanted)
        .split(" ")
        .every((name) => classes?.split(/\s+/).includes(name));
    return this.#until(() => this.#elements.peek("attribute", "class"), hasAll, options);
  }

  toHaveId(wanted: Text, options?: Timeout): Promise<void> {
    return this.toHaveAttribute("id", wanted, options);
  }

  toHaveCount(wanted: number, options?: Timeout): Promise<void> {
    const matches = this.#subject as Locator;
    // A page may only hide what it has deleted.
    const countHidden = async (count: number): Promise<string> => {
      const hidden = count - (await matches.filter({ visible: true }).count());
      return hidden > 0 ? `, of which ${hidden} hidden` : "";
    };
    return this.#until(
      () => matches.count(),
      (count) => count === wanted,
      options,
      countHidden,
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

  toPass(options?: Timeout): Promise<void> {
    if (this.#isNegated) throw missingMethod("expect", "not.toPass", this);
    return untilItPasses(this.#subject as () => unknown, options);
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

  /** `read` gives nothing while there is no element, and then neither the check nor its opposite holds. */
  async #until<Found>(
    read: () => Promise<Found | undefined>,
    holds: (found: Found) => boolean,
    options?: Timeout,
    remarkOn?: (found: Found) => Promise<string>,
  ): Promise<void> {
    const quietMs = (): number => (this.#subject instanceof Locator ? this.#elements.quietMs : 0);
    for (const deadline = this.#deadline(options); ; ) {
      const found = await read();
      if (found !== undefined && holds(found) !== this.#isNegated) return;
      if (await deadline.allowsRetry(quietMs())) continue;
      if (found !== undefined) throw notVerified(found, await remarkOn?.(found));
      await this.#elements.look({ property: "count", required: true });
      throw notVerified(found);
    }
  }
}

export const expect = new Proxy(
  Object.assign((subject: unknown) => new Expectation(subject), PATTERNS, {
    poll: (read: () => unknown, options?: Timeout) => new Poll(read, options),
  }),
  {
    get(offered, name): unknown {
      if (typeof name === "symbol" || name in offered) return Reflect.get(offered, name);
      throw missingMethod("expect", name, offered);
    },
  },
);
