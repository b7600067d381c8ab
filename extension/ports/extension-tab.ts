import type { ActionParams } from "../../main/contract/actions/params";
import { messageOf, ToolError } from "../../main/contract/errors";
import type { Limits } from "../../main/contract/sites";
import type { PrintOptions } from "../../main/contract/tools/documents";
import type { PageAnswer, PageMethod } from "../../main/engine/injected/api";
import type { ElementHandle } from "../../main/engine/injected/identity/handles";
import type { FrameId, KeyInput, LiveDriver, MouseInput, OfferedTool, Picture, TabEvent } from "../../main/engine/port";
import { ignore, listen } from "../platform";
import { Attachment, type BrowserAccess, type FollowedTab } from "./attachment";
import { explainFileAccess } from "./debugger-driver";
import { followNavigation } from "./navigation";
import { MAIN_FRAME } from "./tab-driver";

type Refusal = (url: string) => string | undefined;

/**
 * A tab in a group. An executor drives it from an agent's call until it is released. In between, nothing touches
 * it and only its navigations are followed.
 */
export class ExtensionTab implements FollowedTab {
  readonly mainFrame = MAIN_FRAME;
  readonly #following = new AbortController();
  #listener: (event: TabEvent) => void = () => {};
  #attachment: Attachment | undefined;
  #isEngaged = false;
  #title = "";

  constructor(
    readonly id: number,
    readonly group: string,
    public url: string,
    private readonly browser: BrowserAccess,
    /** A popup that has not reached its first real page. */
    private isBlankPopup: boolean,
  ) {
    const { signal } = this.#following;
    followNavigation(id, signal, (event) =>
      this.#attachment ? this.#attachment.handleBrowserEvent(event) : this.emit(event),
    );
    listen(signal, chrome.tabs.onUpdated, (tabId, { title }, { url }) => {
      // A page without a title is given its address for one.
      if (tabId === id && title && url === this.url && !url.endsWith(title)) this.emit({ type: "titled", title });
    });
    listen(signal, chrome.tabs.onRemoved, (tabId) => tabId === id && this.#end());
    // A tab that the person discards by hand may get a new id, and is then not reported as removed.
    listen(signal, chrome.tabs.onReplaced, (_, tabId) => tabId === id && this.#end());
    // The browser would unload it to save memory, with all that an agent has entered.
    chrome.tabs.update(id, { autoDiscardable: false }).catch(ignore);
  }

  emit(event: TabEvent): void {
    if (event.type === "committed" && this.isBlankPopup) {
      // Firefox may report a popup's blank start after the real page was requested, as if that were the answer.
      if (event.url === "about:blank") return;
      this.isBlankPopup = false;
    }
    if (event.type === "committed" || event.type === "moved") this.url = event.url;
    if (event.type === "committed" || event.type === "titled") this.#title = "title" in event ? event.title : "";
    this.#listener(event);
  }

  listen(listener: (event: TabEvent) => void): void {
    this.#listener = listener;
  }

  #end(): void {
    this.emit({ type: "closed" });
    this.leave();
  }

  /** Stops following the tab, for good. */
  leave(): void {
    this.#listener = () => {};
    this.#attachment?.end();
    this.#following.abort();
    chrome.tabs.update(this.id, { autoDiscardable: true }).catch(ignore);
    this.browser.forget(this.id);
  }

  /** Attaches to a tab that is already on its way to its first page, under the limits of its opener. */
  attachAsPopup(limits: Limits, refusal: Refusal): void {
    this.#attachment = new Attachment(this, this.browser, limits, refusal, true);
    this.#attachment.ready.catch(() => this.release());
  }

  async restrict(limits: Limits, refusal: Refusal): Promise<void> {
    if (this.#following.signal.aborted)
      throw new ToolError("no_tab", `tab ${this.id} has left the group`, "see browser_tabs");
    this.#attachment ??= new Attachment(this, this.browser, limits, refusal, false);
    const attachment = this.#attachment;
    await attachment.ready.catch((error) => {
      if (this.#attachment === attachment) this.release();
      throw new ToolError(
        "unsupported",
        `the browser keeps extensions out of this tab (${messageOf(error)})`,
        "open another",
      );
    });
    attachment.engage(this.#isEngaged);
    await attachment.restrict(limits, refusal);
  }

  engage(engaged: boolean): void {
    this.#isEngaged = engaged;
    if (!engaged) this.#attachment?.engage(false);
  }

  release(): void {
    if (!this.#attachment) return;
    this.#attachment.end();
    this.#attachment = undefined;
    // Refs and open requests end with the attachment, so the engine is told to treat the page as new.
    this.emit({ type: "dialog", dialog: undefined });
    this.showAsLoaded();
  }

  /** Tells the engine of a page that it did not see arrive. */
  showAsLoaded(title = this.#title): void {
    this.emit({ type: "committed", url: this.url, isErrorPage: false });
    this.emit({ type: "loaded" });
    this.emit({ type: "titled", title });
  }

  get #attached(): Attachment {
    if (!this.#attachment)
      throw new ToolError("cancelled", "the tab was let go during the call", "take a snapshot to go on");
    return this.#attachment;
  }

  async call(frame: FrameId, method: PageMethod, args: unknown[]): Promise<PageAnswer> {
    return this.#attached.driver.call(this.#attached.frameOf(frame), method, args);
  }

  frameWithin(frame: FrameId, owner: ElementHandle): Promise<FrameId | undefined> {
    return this.#attached.driver.frameWithin(this.#attached.frameOf(frame), owner);
  }

  revealClosedRoots(frame: FrameId): Promise<boolean> {
    return this.#attached.driver.revealClosedRoots(this.#attached.frameOf(frame));
  }

  async countRenderings(): Promise<string | undefined> {
    return this.#attached.driver.countRenderings?.();
  }

  loadFiles(): Promise<void> {
    return this.#attached.driver.loadFiles();
  }

  async evaluateReading(frame: FrameId, code: string): Promise<{ value: unknown } | undefined> {
    return (await this.#attached.driverForInput()).evaluateReading?.(this.#attached.frameOf(frame), code);
  }

  offeredTools(frame: FrameId): OfferedTool[] | undefined {
    return this.#attached.driver.offeredTools?.(this.#attached.frameOf(frame));
  }

  async evaluate(frame: FrameId, code: string): Promise<unknown> {
    return (await this.#attached.driverForInput()).evaluate(this.#attached.frameOf(frame), code);
  }

  navigate(url: string): Promise<void> {
    return this.#attached.driver.navigate(url);
  }

  reload(): Promise<void> {
    return this.#attached.driver.reload();
  }

  traverse(delta: -1 | 1): Promise<boolean> {
    return this.#attached.driver.traverse(delta);
  }

  async mouse(inputs: MouseInput[]): Promise<void> {
    return (await this.#attached.driverForInput()).mouse(inputs);
  }

  async keyboard(inputs: KeyInput[]): Promise<void> {
    return (await this.#attached.driverForInput()).keyboard(inputs);
  }

  setFiles(frame: FrameId, input: ElementHandle, paths: string[]): Promise<void> {
    return this.#attached.driver.setFiles(this.#attached.frameOf(frame), input, paths).catch(explainFileAccess);
  }

  answerDialog(accept: boolean, text?: string): Promise<void> {
    return this.#attached.driver.answerDialog(accept, text);
  }

  capture(picture: Picture): Promise<string> {
    return this.#attached.driver.capture(picture);
  }

  async printPdf(options: PrintOptions): Promise<string | undefined> {
    return this.#attached.driver.printPdf?.(options);
  }

  setViewport(viewport: ActionParams<"set_viewport">): Promise<void> {
    return this.#attached.driver.setViewport(viewport);
  }

  async isRunningScript(): Promise<boolean> {
    return (await this.#attachment?.driver.isRunningScript?.()) ?? false;
  }

  stopScript(): Promise<void> {
    return this.#attached.driver.stopScript();
  }

  goLive(onPicture: (base64: string) => void): LiveDriver | undefined {
    return this.#attached.driver.goLive?.(onPicture);
  }

  async activate(): Promise<void> {
    const tab = await chrome.tabs.update(this.id, { active: true });
    if (tab) await chrome.windows.update(tab.windowId, { focused: true });
  }

  async close(): Promise<void> {
    await chrome.tabs.remove(this.id).catch(ignore);
  }
}
