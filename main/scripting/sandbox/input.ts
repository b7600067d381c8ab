// page.keyboard and page.mouse.
import type { Args } from "./host";
import { hasCode } from "./native";
import type { Tab } from "./tab";

export type Button = Args<"click">["button"];

const MOST_SHORTCUTS = 3;
const MOST_STEPS = 4;

/** What `ControlOrMeta` means on this system. */
export const shortcut = { modifier: "Control" };

export function keyName(key: string): string {
  return String(key)
    .replace("ControlOrMeta", shortcut.modifier)
    .replace(/^(Shift|Control|Alt|Meta)(Left|Right)\b/, "$1");
}

/** As in Playwright, a line break is the Enter key. `typeLine` types into the element that is meant. */
export async function typeKeys(
  tab: Tab,
  text: string,
  typeLine: (args: Args<"type">) => Promise<unknown>,
): Promise<void> {
  const lines = String(text).split(/\r\n?|\n/);
  for (const [index, line] of lines.entries()) {
    const submit = index < lines.length - 1 || undefined;
    if (index === 0 && (line || !submit)) await typeLine({ text: line, submit });
    else if (line) await typeAtFocus(tab, { text: line, submit });
    else if (submit) await tab.act("press_key", { key: "Enter" });
  }
}

/** Outside a field, characters are the page's shortcuts. */
async function typeAtFocus(tab: Tab, args: Args<"type">): Promise<void> {
  const selector = tab.keyTarget;
  try {
    await tab.act("type", { ...args, selector });
  } catch (error) {
    if (!hasCode(error, /^(not_found|wrong_element)$/) || error.failure.outcome !== "not_done") throw error;
    // A long text or a secret is meant for a field, and as shortcuts it could do anything.
    if (args.text.length > MOST_SHORTCUTS) throw error;
    for (const [index, key] of [...args.text, ...(args.submit ? ["Enter"] : [])].entries())
      await tab.act("press_key", { key, selector: index === 0 ? selector : undefined });
  }
}

export class Keyboard {
  readonly #tab: Tab;

  constructor(tab: Tab) {
    this.#tab = tab;
  }

  async press(key: string): Promise<void> {
    const selector = this.#tab.keyTarget;
    this.#tab.keyTarget = undefined;
    await this.#tab.act("press_key", { key: keyName(key), selector });
  }

  type(text: string): Promise<void> {
    return typeKeys(this.#tab, text, (args) => typeAtFocus(this.#tab, args));
  }

  async insertText(text: string): Promise<void> {
    await this.#tab.act("type", { text: String(text), selector: this.#tab.keyTarget });
  }

  async down(key: string): Promise<void> {
    await this.#tab.act("key", { action: "down", key: keyName(key) });
  }

  async up(key: string): Promise<void> {
    await this.#tab.act("key", { action: "up", key: keyName(key) });
  }
}

/** Makes a triple click of the double click just made, which selects a field's text or a paragraph. */
export async function clickThirdTime(tab: Tab): Promise<void> {
  for (const action of ["down", "up"] as const) await tab.act("mouse", { action, clickCount: 3 });
}

export class Mouse {
  readonly #tab: Tab;
  #at = { x: 0, y: 0 };

  constructor(tab: Tab) {
    this.#tab = tab;
  }

  async click(
    x: number,
    y: number,
    { button, clickCount = 1 }: { button?: Button; clickCount?: number } = {},
  ): Promise<void> {
    this.#at = { x, y };
    await (clickCount > 1 ? this.#tab.act("double_click", { x, y }) : this.#tab.act("click", { x, y, button }));
    if (clickCount > 2) await clickThirdTime(this.#tab);
  }

  dblclick(x: number, y: number): Promise<void> {
    return this.click(x, y, { clickCount: 2 });
  }

  /** Each step is a call, and a few tell a page as much as many. */
  async move(x: number, y: number, { steps = 1 } = {}): Promise<void> {
    const [from, count] = [this.#at, Math.min(steps, MOST_STEPS)];
    this.#at = { x, y };
    for (let step = 1; step <= count; step++) {
      const share = step / count;
      await this.#tab.act("mouse", {
        action: "move",
        x: from.x + (x - from.x) * share,
        y: from.y + (y - from.y) * share,
      });
    }
  }

  async down({ button, clickCount }: { button?: Button; clickCount?: number } = {}): Promise<void> {
    await this.#tab.act("mouse", { action: "down", button, clickCount });
  }

  async up({ button, clickCount }: { button?: Button; clickCount?: number } = {}): Promise<void> {
    await this.#tab.act("mouse", { action: "up", button, clickCount });
  }

  async wheel(deltaX: number, deltaY: number): Promise<void> {
    await this.#tab.act("mouse", { action: "wheel", deltaX, deltaY });
  }
}
