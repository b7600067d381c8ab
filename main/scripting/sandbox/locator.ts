import type { Rect } from "../../contract/actions/results";
import type { ElementState } from "../../contract/actions/script-actions";
import type { Chain } from "../../contract/selectors/chain";
import { formatSelector } from "../../contract/selectors/format";
import { Elements, type WaitState } from "./elements";
import { evaluateOn, type PageFunction } from "./evaluate";
import { uploadPaths } from "./files";
import { chainOf, type Filter, Finder, FrameLocator, filterLinks, innerChainOf } from "./finder";
import type { Args } from "./host";
import { type Button, clickThirdTime, keyName, typeKeys } from "./input";
import { apiError, hasCode } from "./native";
import { readRows } from "./rows";
import type { Tab } from "./tab";
import { Deadline, type Timeout } from "./waiting";

type Point = { x: number; y: number };
type Choice = string | { value?: string; label?: string; index?: number };

interface ClickOptions extends Timeout {
  button?: Button;
  clickCount?: number;
  modifiers?: string[];
  position?: Point;
  force?: boolean;
  trial?: boolean;
}

const elementsOfLocators = new WeakMap<object, Elements>();

export function elementsOf(locator: Locator): Elements {
  chainOf(locator);
  return elementsOfLocators.get(locator) as Elements;
}

/** It also stands for Playwright's element handles. */
export class Locator extends Finder<Locator> {
  readonly #tab: Tab;
  readonly #elements: Elements;
  readonly #selector: string;

  constructor(tab: Tab, chain: Chain) {
    super(chain, (longer) => new Locator(tab, longer));
    this.#tab = tab;
    this.#selector = formatSelector(chain);
    this.#elements = new Elements(tab, this.#selector);
    elementsOfLocators.set(this, this.#elements);
  }

  filter(filter?: Filter): Locator {
    return this.#then(...filterLinks(filter));
  }

  nth(index: number): Locator {
    return this.#then({ kind: "nth", index });
  }

  first(): Locator {
    return this.nth(0);
  }

  last(): Locator {
    return this.nth(-1);
  }

  and(other: Locator): Locator {
    return this.#then({ kind: "and", chain: innerChainOf(other) });
  }

  or(other: Locator): Locator {
    return this.#then({ kind: "or", chain: innerChainOf(other) });
  }

  describe(): Locator {
    return this;
  }

  contentFrame(): FrameLocator<Locator> {
    return new FrameLocator<Locator>(this, (chain) => new Locator(this.#tab, chain));
  }

  async count(): Promise<number> {
    return (await this.#elements.look({ property: "count" })).count;
  }

  async all(): Promise<Locator[]> {
    return Array.from({ length: await this.count() }, (_, index) => this.nth(index));
  }

  async elementHandle(options?: Timeout): Promise<Locator> {
    await this.#elements.readOne("count", options);
    return this;
  }

  elementHandles(): Promise<Locator[]> {
    return this.all();
  }

  async click(options: ClickOptions = {}): Promise<void> {
    const { button, clickCount = 1, position, force, trial } = options;
    if (trial) return this.hover(options);
    const modifiers = options.modifiers?.map(keyName) as Args<"click">["modifiers"];
    const click = (at: object): Promise<unknown> =>
      clickCount === 1
        ? this.#elements.act("click", { ...at, modifiers, button }, force ? { timeout: 1 } : options)
        : this.#elements.act("double_click", { ...at, modifiers }, force ? { timeout: 1 } : options);
    await click({ selector: this.#selector, position }).catch(async (error) => {
      if (!force || !hasCode(error, /^(covered|unstable)$/)) throw error;
      await click(await this.#pointAt(position));
    });
    if (clickCount > 2) await clickThirdTime(this.#elements.tab);
  }

  dblclick(options?: ClickOptions): Promise<void> {
    return this.click({ ...options, clickCount: 2 });
  }

  tap(options?: ClickOptions): Promise<void> {
    return this.click(options);
  }

  async hover(options: ClickOptions = {}): Promise<void> {
    await this.#elements.act("hover", { selector: this.#selector, position: options.position }, options);
  }

  async dragTo(
    target: Locator,
    options: Timeout & { sourcePosition?: Point; targetPosition?: Point } = {},
  ): Promise<void> {
    const from = { fromSelector: this.#selector, fromPosition: options.sourcePosition };
    await this.#elements.act(
      "drag",
      { ...from, selector: elementsOf(target).selector, position: options.targetPosition },
      options,
    );
  }

  async fill(value: string, options?: Timeout): Promise<void> {
    if (value === undefined || value === null) throw apiError("bad_argument", `the value is ${value}`, "give a text");
    await this.#elements.act("fill", { fields: [{ selector: this.#selector, value: String(value) }] }, options);
  }

  clear(options?: Timeout): Promise<void> {
    return this.fill("", options);
  }

  async setChecked(isChecked: boolean, options?: Timeout): Promise<void> {
    // Any other field would take "true" as its text.
    await this.isChecked(options);
    await this.fill(String(Boolean(isChecked)), options);
  }

  check(options?: Timeout): Promise<void> {
    return this.setChecked(true, options);
  }

  uncheck(options?: Timeout): Promise<void> {
    return this.setChecked(false, options);
  }

  async selectOption(choices: Choice | Choice[] | null, options?: Timeout): Promise<string[]> {
    const given = [choices ?? []].flat();
    const known = given.some((choice) => typeof choice === "object")
      ? await this.#elements.readOne("options", options)
      : [];
    const values = given.map((choice) => {
      if (typeof choice !== "object") return String(choice);
      const option = known.find(({ label }, index) => label === choice.label || index === choice.index);
      const value = choice.value ?? option?.value ?? choice.label;
      if (value === undefined) throw apiError("not_found", `it has no option ${choice.index}`);
      return value;
    });
    const { effects } = await this.#elements.act("select", { selector: this.#selector, values }, options);
    const now = effects?.navigation ? [] : ((await this.#elements.peek("options").catch(() => [])) ?? []);
    return now.length > 0 ? now.flatMap(({ value, selected }) => (selected ? [value] : [])) : values;
  }

  async setInputFiles(files: string | string[], options?: Timeout): Promise<void> {
    await this.#elements.act("upload", { selector: this.#selector, paths: uploadPaths(files) }, options);
  }

  async press(key: string, options?: Timeout): Promise<void> {
    await this.#elements.act("press_key", { selector: this.#selector, key: keyName(key) }, options);
  }

  pressSequentially(text: string, options?: Timeout): Promise<void> {
    return typeKeys(this.#tab, text, (args) =>
      this.#elements.act("type", { ...args, selector: this.#selector }, options),
    );
  }

  type(text: string, options?: Timeout): Promise<void> {
    return this.pressSequentially(text, options);
  }

  /** Typing nothing gives a text field the focus. Any other element gets it with the next key. */
  async focus(options?: Timeout): Promise<void> {
    if ((await this.#state(options)).takesText)
      await this.#elements.act("type", { selector: this.#selector, text: "" }, options);
    else this.#tab.keyTarget = this.#selector;
  }

  async scrollIntoViewIfNeeded(options?: Timeout): Promise<void> {
    await this.#elements.act("scroll", { selector: this.#selector }, options);
  }

  waitFor(options: Timeout & { state?: WaitState } = {}): Promise<void> {
    return this.#elements.waitFor(options.state ?? "visible", new Deadline("wait", options, this.#tab));
  }

  innerText(options?: Timeout): Promise<string> {
    return this.#elements.readOne("innerText", options);
  }

  textContent(options?: Timeout): Promise<string> {
    return this.#elements.readOne("textContent", options);
  }

  async innerHTML(options?: Timeout): Promise<string> {
    await this.#elements.readOne("count", options);
    return (await this.#tab.read("get_html", { selector: this.#selector, outer: false, full: true })).html;
  }

  async inputValue(options?: Timeout): Promise<string> {
    const value = await this.#elements.readOne("value", options);
    if (value === null) throw apiError("wrong_element", `\`${this.#selector}\` is not a field`, "use innerText()");
    return value;
  }

  getAttribute(name: string, options?: Timeout): Promise<string | null> {
    return this.#elements.readOne("attribute", options, name);
  }

  allInnerTexts(): Promise<string[]> {
    return this.#elements.readAll("innerText");
  }

  allTextContents(): Promise<string[]> {
    return this.#elements.readAll("textContent");
  }

  allValues(): Promise<(string | null)[]> {
    return this.#elements.readAll("value");
  }

  allAttributes(name: string): Promise<(string | null)[]> {
    return this.#elements.readAll("attribute", name);
  }

  rows(options?: Timeout & { scroll?: boolean }): Promise<string[][]> {
    return readRows(this.#elements, options);
  }

  async ariaSnapshot(options: Timeout & { find?: string; full?: boolean } = {}): Promise<string> {
    const { find, full = true } = options;
    await this.#elements.whenThere({ property: "count" }, options);
    const selector = /^(body|html|:root)$/.test(this.#selector) ? undefined : this.#selector;
    return (await this.#tab.read("snapshot", { selector, find, full })).text;
  }

  async screenshot(): Promise<void> {
    await this.#tab.read("screenshot", { selector: this.#selector });
  }

  boundingBox(options?: Timeout): Promise<Rect | null> {
    return this.#elements.readOne("box", options);
  }

  async isVisible(): Promise<boolean> {
    return (await this.#elements.peek("state"))?.visible ?? false;
  }

  async isHidden(): Promise<boolean> {
    return !(await this.isVisible());
  }

  async isEnabled(options?: Timeout): Promise<boolean> {
    return (await this.#state(options)).enabled;
  }

  async isDisabled(options?: Timeout): Promise<boolean> {
    return !(await this.isEnabled(options));
  }

  async isEditable(options?: Timeout): Promise<boolean> {
    return (await this.#state(options)).editable;
  }

  async isChecked(options?: Timeout): Promise<boolean> {
    const { checked } = await this.#state(options);
    if (checked === undefined)
      throw apiError("wrong_element", `\`${this.#selector}\` is no checkbox or radio button`, "use click()");
    return checked;
  }

  evaluate(code: PageFunction, argument?: unknown): Promise<unknown> {
    return evaluateOn(this.#elements, "one", code, argument);
  }

  evaluateAll(code: PageFunction, argument?: unknown): Promise<unknown> {
    return evaluateOn(this.#elements, "all", code, argument);
  }

  toJSON(): string {
    return `locator(${JSON.stringify(this.#selector)})`;
  }

  #state(options?: Timeout): Promise<ElementState> {
    return this.#elements.readOne("state", options);
  }

  async #pointAt(position?: Point): Promise<Point> {
    const { x = 0, y = 0, width = 0, height = 0 } = (await this.boundingBox()) ?? {};
    return { x: x + (position?.x ?? width / 2), y: y + (position?.y ?? height / 2) };
  }

  #then(...links: Chain): Locator {
    return new Locator(this.#tab, [...chainOf(this), ...links]);
  }
}
