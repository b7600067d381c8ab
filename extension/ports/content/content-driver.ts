import { ToolError } from "../../../main/contract/errors";
import type { Limits } from "../../../main/contract/sites";
import type { PageAnswer, PageMethod } from "../../../main/engine/injected/api";
import type { ElementHandle } from "../../../main/engine/injected/identity/handles";
import type { FrameId, KeyInput, MouseInput, Picture, TabEvent } from "../../../main/engine/port";
import type { Report } from "../../content/reports";
import { IS_FIREFOX, ignore, listen, pause } from "../../platform";
import { answersOfEmptyPage } from "../empty-page";
import { MAIN_FRAME, type TabDriver, type TabDriverOptions } from "../tab-driver";
import { ContentBlocks, refuseUnenforceable } from "./blocks";
import { capture } from "./capture";
import { Dialogs } from "./dialogs";
import { EarlyScripts } from "./early-scripts";
import { evaluate } from "./evaluate";
import { ClosedToExtensions, FrameChannels } from "./frame-channels";
import { ContentInput, closedToExtensions } from "./input";
import { NavigationTracker } from "./navigation-tracker";
import { Requests } from "./requests";

const ADVICE = IS_FIREFOX ? "ask the person" : "ask the person, who can also choose the debugger in the extension";

function unsupported(what: string): Promise<never> {
  return Promise.reject(new ToolError("unsupported", `the content executor cannot ${what}`, ADVICE));
}

const INJECTION_TRIES = 10;
const INJECTION_RETRY_MS = 100;

/** A tab driven by content scripts and the ordinary extension APIs, with no debugger. */
class ContentDriver implements TabDriver {
  readonly mainFrame = MAIN_FRAME;
  readonly blocks: ContentBlocks;
  readonly #dialogs = new Dialogs((event) => this.options.emit(event));
  readonly #channels: FrameChannels;
  readonly #navigation: NavigationTracker;
  readonly #input: ContentInput;
  readonly #requests: Requests;
  readonly #early: EarlyScripts;
  #limits: Limits;
  #refusal: (url: string) => string | undefined;
  #isEngaged = false;

  constructor(
    private readonly options: TabDriverOptions,
    url: string,
  ) {
    const { tabId, signal, emit } = options;
    this.#limits = options.limits;
    this.#refusal = options.refusal;
    this.#channels = new FrameChannels(tabId, signal, (frameId, report) => this.#handlePageReport(frameId, report));
    const failureReported = (): Promise<void> => this.#requests.pageFailureReported();
    this.#navigation = new NavigationTracker(url, { tabId, channels: this.#channels, emit, failureReported });
    this.#input = new ContentInput(tabId, this.#channels);
    this.blocks = new ContentBlocks(options);
    this.#early = new EarlyScripts(signal);
    this.#requests = new Requests({
      ...options,
      limits: () => this.#limits,
      refusal: (address) => this.#refusal(address),
      isEngaged: () => this.#isEngaged,
      beforeDocument: async (address, frameId) => {
        if (frameId === 0) this.#navigation.beginNavigation();
        await Promise.all([this.#early.register(address), this.blocks.expect(address)]);
      },
      // Firefox shows no error page for a refused one.
      onPageFailed: (_, error) => {
        if (!IS_FIREFOX || error !== "BLOCKED_BY_CLIENT") return;
        emit({ type: "committed", url: this.#navigation.url, isErrorPage: true });
        emit({ type: "loaded" });
      },
    });
    listen(signal, chrome.webNavigation.onCommitted, ({ tabId: id, frameId, url: address }) => {
      if (id === tabId && address.startsWith("http")) this.#channels.open(frameId).catch(ignore);
    });
    listen(
      signal,
      chrome.webNavigation.onDOMContentLoaded,
      ({ tabId: id, url: address }) => id === tabId && this.#early.unregister(address),
    );
  }

  handleBrowserEvent(event: TabEvent): void {
    this.#navigation.handleEvent(event);
  }

  #handlePageReport(frameId: number, report: Report): void {
    const { emit, openPopup } = this.options;
    switch (report.type) {
      case "navigating":
      case "moved":
        if (frameId === 0) this.handleBrowserEvent(report);
        break;
      case "dialog":
        if (report.dialog) this.#dialogs.opened(report.dialog);
        else this.#dialogs.closed(report.answer ?? "dismissed");
        break;
      case "console":
        emit({
          type: "console",
          entry: { level: report.level, text: report.text, ts: Date.now() },
          frame: String(frameId),
        });
        break;
      case "fileChooser":
        emit({ type: "fileChooser", multiple: true, choose: () => this.setFiles() });
        break;
      case "download":
        emit({ type: "download", id: report.url, name: report.url, state: "started" });
        break;
      case "open":
        if (report.url.startsWith("http")) openPopup(report.url);
        else
          emit({
            type: "noted",
            text: `The page tried to open an empty window, which the popup blocker stopped; ${ADVICE}`,
          });
        break;
      case "fetching":
        this.#requests.pageRequested(report.url, report.at);
        break;
      case "fetched":
        this.#requests.pageReceived(report.url);
        break;
      case "prompt":
      case "noted":
        emit(report);
    }
  }

  async restrict(limits: Limits, refusal: (url: string) => string | undefined): Promise<void> {
    this.#limits = limits;
    this.#refusal = refusal;
    await Promise.all([this.blocks.set(limits.sites), this.#isEngaged && this.#bringToFront()]);
    refuseUnenforceable(limits.sites);
  }

  /** A tab behind another draws nothing and runs its timers late. It may cover another agent's tab, never the person's. */
  async #bringToFront(): Promise<void> {
    const { tabId, isOurs } = this.options;
    const { active, windowId } = await chrome.tabs.get(tabId);
    const [front] = active ? [] : await chrome.tabs.query({ windowId, active: true });
    if (isOurs(front?.id ?? -1)) await chrome.tabs.update(tabId, { active: true });
  }

  engage(engaged: boolean): void {
    this.#isEngaged = engaged;
  }

  async call(frame: FrameId, method: PageMethod, args: unknown[], triesLeft = INJECTION_TRIES): Promise<PageAnswer> {
    try {
      const answer = await this.#channels.ask(Number(frame), "call", method, args);
      await this.#requests.allReported();
      return answer;
    } catch (error) {
      if (!(error instanceof ClosedToExtensions) || frame !== MAIN_FRAME) throw error;
      const inPdf = await this.#requests.pdf?.answer(method, args, this.#navigation.url);
      if (inPdf) return inPdf;
      // The browser shows an error page of its own for a failure that came with no body.
      const isEmpty = this.#navigation.isEmptyPage || this.#requests.pageStatus >= 400;
      const answers = isEmpty ? answersOfEmptyPage(this.#navigation.url) : {};
      if (method in answers) return { value: answers[method] };
      // Injection also fails for the moment in which one document gives way to the next.
      if (isEmpty || triesLeft === 0) throw closedToExtensions();
      await pause(INJECTION_RETRY_MS);
      return this.call(frame, method, args, triesLeft - 1);
    }
  }

  async frameWithin(frame: FrameId, owner: ElementHandle): Promise<FrameId | undefined> {
    return (await this.#input.frameWithin(Number(frame), owner))?.toString();
  }

  revealClosedRoots(frame: FrameId): Promise<boolean> {
    return this.#channels.ask(Number(frame), "revealClosedRoots");
  }

  async loadFiles(): Promise<void> {
    const target = { tabId: this.options.tabId };
    await chrome.scripting.executeScript({ target, files: ["/page-files.js"], injectImmediately: true });
  }

  evaluate(frame: FrameId, code: string): Promise<unknown> {
    return evaluate(this.options.tabId, Number(frame), code);
  }

  async navigate(url: string): Promise<void> {
    await this.#early.register(url);
    await chrome.tabs.update(this.options.tabId, { url });
  }

  async reload(): Promise<void> {
    await this.#early.register(this.#navigation.url);
    await chrome.tabs.reload(this.options.tabId);
  }

  traverse(delta: -1 | 1): Promise<boolean> {
    return this.#navigation.traverse(delta);
  }

  mouse(inputs: MouseInput[]): Promise<void> {
    return this.#input.mouse(inputs);
  }

  keyboard(inputs: KeyInput[]): Promise<void> {
    return this.#input.keyboard(inputs);
  }

  capture(picture: Picture): Promise<string> {
    return capture(this.options.tabId, this.#channels, picture);
  }

  setFiles(): Promise<void> {
    return unsupported("upload files");
  }

  answerDialog(): Promise<void> {
    return unsupported("answer a dialog");
  }

  setViewport(): Promise<void> {
    return unsupported("set the viewport");
  }

  stopScript(): Promise<void> {
    return Promise.reject(
      new ToolError("unsupported", "the content executor cannot stop a script", "use browser_close"),
    );
  }
}

export async function attachContentScripts(options: TabDriverOptions): Promise<TabDriver> {
  const { url = "about:blank" } = await chrome.tabs.get(options.tabId);
  options.signal.throwIfAborted();
  const driver = new ContentDriver(options, url);
  await driver.blocks.set(options.limits.sites);
  return driver;
}
