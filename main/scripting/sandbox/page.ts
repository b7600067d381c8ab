import type { TabInfo } from "../../contract/actions/groups";
import { Dialog } from "./dialog";
import { Download, FileChooser, NamedFile, type PdfOptions, savePdf } from "./files";
import { Frame, PageDocument } from "./frame";
import { readNow } from "./host";
import { Keyboard, Mouse } from "./input";
import { apiError } from "./native";
import { Request, Response } from "./network";
import { type EventName, type Happenings, Tab } from "./tab";
import { ScriptURL } from "./url";
import { Deadline, defaults, type Timeout, type UrlMatch, urlMatches } from "./waiting";

type Handler = (value: unknown) => unknown;
type Predicate = (value: unknown) => unknown;

/** Playwright's names for the events that a script can hear. */
const EVENTS: Record<string, EventName> = {
  ...{ dialog: "dialog", popup: "popup", download: "download", filechooser: "filechooser", close: "close" },
  ...{ request: "request", response: "response", requestfinished: "response" },
  ...{ load: "navigation", domcontentloaded: "navigation", framenavigated: "navigation" },
};

const pages = new Map<Tab, Page>();

function eventNamed(name: string): EventName {
  const event = Object.hasOwn(EVENTS, name) ? EVENTS[name] : undefined;
  if (event) return event;
  throw apiError(
    "unsupported",
    `a script cannot hear the event ${JSON.stringify(name)}`,
    `it hears ${Object.keys(EVENTS).join(", ")}`,
  );
}

export function pageOf(tabId: number | undefined): Page {
  return [...pages].find(([{ id }]) => id === tabId)?.[1] ?? new Page(new Tab(tabId));
}

export class Page extends PageDocument {
  declare readonly keyboard: Keyboard;
  declare readonly mouse: Mouse;
  readonly #tab: Tab;
  #handlers: { event: EventName; handler: Handler; isOnce: boolean }[] = [];

  constructor(tab: Tab) {
    super(tab);
    this.#tab = tab;
    // With `page` itself, for a script that is written as `async ({ page }) => …`.
    Object.assign(this, { keyboard: new Keyboard(tab), mouse: new Mouse(tab), page: this });
    tab.listener = (event, detail) => this.#tell(event, detail);
    pages.set(tab, this);
  }

  async goto(address: string): Promise<Response> {
    const tab = this.#tab;
    const url = /^(\/|\.\.?\/|\?|#)/.test(address) ? new ScriptURL(address, this.url()).href : String(address);
    await tab.finishSleep(url);
    const visited = await tab.leave(tab.id === undefined ? "open" : "navigate", { url });
    tab.takeNavigationTo(url);
    return new Response(this.#tab, visited);
  }

  async reload(): Promise<Response> {
    await this.#tab.finishSleep();
    return new Response(this.#tab, await this.#tab.leave("reload", {}));
  }

  async goBack(): Promise<Response> {
    return new Response(this.#tab, await this.#tab.leave("back", {}));
  }

  async goForward(): Promise<Response> {
    return new Response(this.#tab, await this.#tab.leave("forward", {}));
  }

  url(): string {
    return this.#info()?.url ?? "about:blank";
  }

  async title(): Promise<string> {
    await this.#tab.poll();
    return this.#info()?.title ?? "";
  }

  async bringToFront(): Promise<void> {
    await this.#tab.act("activate", {});
  }

  async close(): Promise<void> {
    if (!this.isClosed()) await this.#tab.act("close", {});
    this.#tab.isClosed = true;
  }

  isClosed(): boolean {
    return this.#info() === undefined;
  }

  context(): Context {
    return context;
  }

  mainFrame(): Frame {
    return new Frame(this.#tab, { name: "", url: this.url() });
  }

  frames(): Frame[] {
    const { frames } = readNow("read_frames", { tabId: this.#tab.id });
    return [
      this.mainFrame(),
      ...frames.map(({ selector, ...facts }) => new Frame(this.#tab, facts, this.locator(selector))),
    ];
  }

  frame(wanted: string | { name?: string; url?: UrlMatch<ScriptURL> }): Frame | null {
    const { name, url } = typeof wanted === "string" ? { name: wanted, url: undefined } : wanted;
    return this.frames().find((frame) => (url ? isAt(frame.url(), url) : frame.name() === name)) ?? null;
  }

  /** The picture comes with the reply. */
  async screenshot({ fullPage }: { fullPage?: boolean } = {}): Promise<void> {
    await this.#tab.read("screenshot", { fullPage });
  }

  file(name: string): NamedFile {
    return new NamedFile(name);
  }

  pdf(options: PdfOptions = {}): Promise<Download> {
    return savePdf(this.#tab, options);
  }

  async setViewportSize({ width, height }: { width: number; height: number }): Promise<void> {
    await this.#tab.act("set_viewport", { width, height });
  }

  setDefaultTimeout(timeout: number): void {
    defaults.timeout = timeout;
  }

  /** A navigation has the same bound as in `browser_navigate`. */
  setDefaultNavigationTimeout(): void {}

  async waitForURL(wanted: UrlMatch<ScriptURL>, options?: Timeout): Promise<void> {
    for (const deadline = new Deadline("wait", options, this.#tab); ; ) {
      const { page } = await this.#tab.poll();
      if (isAt(page.url, wanted) && page.isParsed) return;
      if (!(await deadline.allowsRetry())) throw apiError("timeout", `the address did not match in ${deadline.waited}`);
    }
  }

  async waitForNavigation(options: Timeout & { url?: UrlMatch<ScriptURL> } = {}): Promise<Response> {
    const { url: wanted } = options;
    return new Response(
      this.#tab,
      await this.#tab.waitFor("navigation", ({ url }) => !wanted || isAt(url, wanted), options),
    );
  }

  waitForResponse(wanted: UrlMatch<Response>, options?: Timeout): Promise<unknown> {
    return this.#waitForExchange("response", wanted as UrlMatch<unknown>, options);
  }

  waitForRequest(wanted: UrlMatch<Request>, options?: Timeout): Promise<unknown> {
    return this.#waitForExchange("request", wanted as UrlMatch<unknown>, options);
  }

  async waitForEvent(name: string, given: Predicate | (Timeout & { predicate?: Predicate }) = {}): Promise<unknown> {
    const event = eventNamed(name);
    const options = typeof given === "function" ? { predicate: given } : given;
    const { predicate = (): boolean => true } = options;
    return this.#dress(
      event,
      await this.#tab.waitFor(event, (detail) => predicate(this.#dress(event, detail)), options),
    );
  }

  on(name: string, handler: Handler): this {
    return this.#listen(name, handler, false);
  }

  once(name: string, handler: Handler): this {
    return this.#listen(name, handler, true);
  }

  off(_name: string, handler: Handler): this {
    this.#handlers = this.#handlers.filter((each) => each.handler !== handler);
    return this;
  }

  removeListener(name: string, handler: Handler): this {
    return this.off(name, handler);
  }

  removeAllListeners(name?: string): this {
    this.#handlers = this.#handlers.filter(({ event }) => name !== undefined && event !== eventNamed(name));
    return this;
  }

  toJSON(): TabInfo | undefined {
    return this.#info();
  }

  #info(): TabInfo | undefined {
    return readNow("read_tabs").tabs.find(({ tabId }) => tabId === this.#tab.id);
  }

  #waitForExchange(event: "request" | "response", wanted: UrlMatch<unknown>, options?: Timeout): Promise<unknown> {
    const predicate =
      typeof wanted === "function" ? wanted : (each: unknown) => urlMatches((each as Request).url(), wanted);
    return this.waitForEvent(event, { ...options, predicate });
  }

  #listen(name: string, handler: Handler, isOnce: boolean): this {
    const event = eventNamed(name);
    this.#tab.wanted.add(event);
    this.#handlers.push({ event, handler, isOnce });
    return this;
  }

  /** An action that opens a dialog goes on only once the script's handler has answered it. */
  #tell(event: EventName, detail: unknown): Promise<unknown> | undefined {
    const handlers = this.#handlers.filter((each) => each.event === event);
    if (handlers.length === 0) return undefined;
    this.#handlers = this.#handlers.filter((each) => each.event !== event || !each.isOnce);
    const value = this.#dress(event, detail);
    return Promise.all(handlers.map(({ handler }) => handler(value))).then(() => this.#tab.dialogAnswer);
  }

  #dress(event: EventName, detail: unknown): unknown {
    const tab = this.#tab;
    const dressers: { [Name in EventName]: (detail: Happenings[Name]) => unknown } = {
      dialog: (facts) => new Dialog(tab, facts),
      popup: ({ tabId }) => pageOf(tabId),
      download: ({ name, endedBefore }) => new Download(tab, name, endedBefore),
      filechooser: ({ selector }) => new FileChooser(tab, selector),
      request: (request) => new Request(this.#tab, request),
      response: (response) => new Response(this.#tab, response),
      navigation: () => this,
      close: () => this,
    };
    return dressers[event](detail as never);
  }
}

function isAt(url: string, wanted: UrlMatch<ScriptURL>): boolean {
  return typeof wanted === "function" ? Boolean(wanted(new ScriptURL(url))) : urlMatches(url, wanted);
}

/** The group. */
export class Context {
  pages(): Page[] {
    return readNow("read_tabs").tabs.map(({ tabId }) => pageOf(tabId));
  }

  async newPage(): Promise<Page> {
    const tab = new Tab(undefined);
    await tab.act("open", {});
    return new Page(tab);
  }

  waitForEvent(name: string, options?: Parameters<Page["waitForEvent"]>[1]): Promise<unknown> {
    return this.#working().waitForEvent(name === "page" ? "popup" : name, options);
  }

  on(name: string, handler: Handler): this {
    this.#working().on(name === "page" ? "popup" : name, handler);
    return this;
  }

  once(name: string, handler: Handler): this {
    this.#working().once(name === "page" ? "popup" : name, handler);
    return this;
  }

  setDefaultTimeout(timeout: number): void {
    defaults.timeout = timeout;
  }

  /** The page that the script acted on last. */
  #working(): Page {
    const [latest] = [...pages].filter(([tab]) => !tab.isClosed).sort(([a], [b]) => b.actedAt - a.actedAt);
    return latest?.[1] ?? pageOf(undefined);
  }
}

export const context = new Context();
