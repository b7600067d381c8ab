// What a page and a frame share: locators, and the older methods that take a selector.

import { evaluate, type PageFunction, rootOfFrame } from "./evaluate";
import { chainOf, Finder } from "./finder";
import { Locator } from "./locator";
import { apiError, hasCode } from "./native";
import type { Tab } from "./tab";
import { Deadline, type Timeout } from "./waiting";
import { WebMcp } from "./webmcp";

const BY_SELECTOR =
  `click dblclick tap hover fill type press focus check uncheck setChecked selectOption setInputFiles innerText
  textContent innerHTML inputValue getAttribute isVisible isHidden isEnabled isDisabled isEditable isChecked`.split(
    /\s+/,
  );

export class PageDocument extends Finder<Locator> {
  readonly #tab: Tab;

  /** `owner` is the frame's element. */
  constructor(tab: Tab, owner?: Locator) {
    super(owner ? [...chainOf(owner), { kind: "frame" }] : [], (chain) => new Locator(tab, chain));
    this.#tab = tab;
  }

  get webmcp(): WebMcp {
    return new WebMcp(this.#tab, chainOf(this).length > 0 ? chainOf(this.locator(":root")) : undefined);
  }

  dragAndDrop(source: string, target: string, options?: Parameters<Locator["dragTo"]>[1]): Promise<void> {
    return this.locator(source).dragTo(this.locator(target), options);
  }

  ariaSnapshot(options?: Parameters<Locator["ariaSnapshot"]>[0]): Promise<string> {
    return this.locator(":root").ariaSnapshot(options);
  }

  async content(): Promise<string> {
    return `<html>${await this.locator(":root").innerHTML()}</html>`;
  }

  waitForTimeout(ms: number): Promise<void> {
    return this.#tab.sleep(Number(ms) || 0);
  }

  /** Actions have waited for the page and its requests already, so this seldom takes any time. */
  async waitForLoadState(state = "load", options?: Timeout): Promise<void> {
    const deadline = new Deadline(state === "networkidle" ? "element" : "wait", options);
    for (;;) {
      const { page, quietMs } = await this.#tab.poll();
      const { isParsed } = page;
      if (state === "networkidle" ? page.isLoaded && quietMs > 0 : state === "load" ? page.isLoaded : isParsed) return;
      if (await deadline.allowsRetry()) continue;
      // One slow picture or a long poll must not end the script.
      if (isParsed) return;
      throw apiError("timeout", `the page had not loaded after ${deadline.waited}`);
    }
  }

  async evaluate(code: PageFunction, argument?: unknown): Promise<unknown> {
    return evaluate(this.#tab, code, argument, { inFrameOf: rootOfFrame(chainOf(this)) });
  }

  async waitForFunction(code: PageFunction, argument?: unknown, options?: Timeout): Promise<unknown> {
    for (const deadline = new Deadline("wait", options); ; ) {
      const value = await this.evaluate(code, argument);
      if (value) return { jsonValue: async () => value };
      if (!(await deadline.allowsRetry()))
        throw apiError("timeout", `the function gave nothing for ${deadline.waited}`);
    }
  }
}

for (const name of BY_SELECTOR) {
  // Unlike a locator's methods, these take the first of several matches.
  function onFirstMatch(this: PageDocument, selector: string, ...args: unknown[]): Promise<unknown> {
    const apply = (locator: Locator): Promise<unknown> => Reflect.apply(Reflect.get(locator, name), locator, args);
    const matches = this.locator(selector);
    return apply(matches).catch(async (error) => {
      if (!hasCode(error, /^ambiguous$/)) throw error;
      const visible = matches.filter({ visible: true });
      return apply(((await visible.count()) > 0 ? visible : matches).first());
    });
  }
  Object.defineProperty(PageDocument.prototype, name, { value: onFirstMatch, writable: true });
}

export class Frame extends PageDocument {
  readonly #facts: { name: string; url: string };

  constructor(tab: Tab, facts: { name: string; url: string }, owner?: Locator) {
    super(tab, owner);
    this.#facts = facts;
  }

  name(): string {
    return this.#facts.name;
  }

  url(): string {
    return this.#facts.url;
  }

  toJSON(): object {
    return this.#facts;
  }
}
