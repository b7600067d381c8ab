import type { RunOptions } from "../../contract/actions/executor";
import { type GroupState, tabOfRef } from "../../contract/actions/groups";
import type { ActionName, ActionParams } from "../../contract/actions/params";
import { ACTION_RESULTS, type ActionResult } from "../../contract/actions/results";
import { Emitter } from "../../contract/emitter";
import { ToolError } from "../../contract/errors";
import type { Userscript, UserscriptListener } from "../../contract/site-files/userscripts";
import { OpencodeBrowserExtension } from "../opencode-browser/extension";
import type { TargetExecutor } from "../targets";
import type { ExtensionLink } from "./extension-link";
import { ExtensionUserscripts } from "./extension-userscripts";

/** An extension that has lost its host tries again at least every 30 s. */
const EXPECTED_MS = 35_000;
/** How long a call waits for an extension that is expected back. */
const WAIT_MS = 20_000;

const OUTDATED =
  "The extension is of another version than Pilothouse. Reload it on the browser's page of extensions. It needs no new link.";

/** One paired extension. It outlives its sockets, and remembers its groups in between. */
export class ExtensionBrowser implements TargetExecutor {
  readonly userscripts = new ExtensionUserscripts();
  /** Why it was last refused, until it connects. */
  problem: string | undefined;
  private readonly changed = new Emitter();
  private link: ExtensionLink | undefined;
  private opencodeBrowser: OpencodeBrowserExtension | undefined;
  private hasListed = false;
  private expectedUntil: number;

  constructor(
    private states: GroupState[],
    private readonly ownPorts: () => number[],
  ) {
    this.expectedUntil = Date.now() + (states.length > 0 ? EXPECTED_MS : 0);
  }

  /** True only once the extension has listed its groups, so that no agent takes one of their names as free. */
  get isConnected(): boolean {
    return this.hasListed;
  }

  connect(link: ExtensionLink, isNative: boolean): void {
    this.dismiss("replaced", "This browser has connected again on another socket.");
    this.link = link;
    this.problem = undefined;
    this.expectedUntil = Date.now() + EXPECTED_MS;
    if (isNative) return;
    this.opencodeBrowser = new OpencodeBrowserExtension(link, this.ownPorts, (groups) =>
      this.handleGroups(link, groups),
    );
  }

  disconnect(link: ExtensionLink): void {
    if (link !== this.link) return;
    this.opencodeBrowser?.stop();
    [this.link, this.opencodeBrowser, this.hasListed] = [undefined, undefined, false];
    this.expectedUntil = Date.now() + EXPECTED_MS;
    this.userscripts.disconnect();
    link.close();
    this.changed.emit();
  }

  /** Returns what to tell the person. It will not try again by itself, so calls stop waiting for it. */
  markOutdated(): string {
    [this.problem, this.expectedUntil] = [OUTDATED, 0];
    this.changed.emit();
    return OUTDATED;
  }

  /** Ends its socket, if it has one. */
  dismiss(reason: string, message: string): void {
    this.link?.reject(reason, message);
    if (this.link) this.disconnect(this.link);
  }

  handleGroups(link: ExtensionLink, groups: GroupState[]): void {
    if (link !== this.link) return;
    const states = groups.filter(({ tabs }) => tabs.length > 0);
    if (this.hasListed && JSON.stringify(states) === JSON.stringify(this.states)) return;
    [this.states, this.hasListed] = [states, true];
    this.changed.emit();
  }

  /** An opencode-browser extension may say that something changed, but never what its groups are now. */
  handleOtherEvent(): void {
    this.opencodeBrowser?.refreshSoon();
  }

  groups(): GroupState[] {
    return this.states;
  }

  setUserscripts(scripts: Userscript[], listener: UserscriptListener): Promise<void> {
    return this.userscripts.set(scripts, listener);
  }

  tabOfRef(group: string, ref: string): number | undefined {
    const state = this.states.find(({ name }) => name === group);
    return state && tabOfRef(state, ref);
  }

  onChange(listener: () => void): () => void {
    return this.changed.on(listener);
  }

  async run<Name extends ActionName>(
    name: Name,
    params: ActionParams<Name>,
    options: RunOptions,
  ): Promise<ActionResult<Name>> {
    const { signal, limits, executor } = options;
    const link = this.isConnected && this.link ? this.link : await this.reconnection(signal);
    const group = ("group" in params && params.group) || "";
    const data = await (this.opencodeBrowser?.run(name, params, options) ??
      link.ask({ action: name, group, params, limits, executor }, signal, options.onNote));
    const result = ACTION_RESULTS[name].safeParse(data);
    if (result.success) return result.data as ActionResult<Name>;
    throw new ToolError("internal", "the extension's answer was malformed", "take a snapshot to see what it did");
  }

  /** Resolves once the condition is true, the time is up, or the signal aborts. */
  until(condition: () => boolean, ms: number, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const finish = (): void => {
        clearTimeout(timer);
        stopListening();
        signal?.removeEventListener("abort", finish);
        resolve();
      };
      const timer = setTimeout(finish, Math.max(0, ms)).unref();
      const stopListening = this.changed.on(() => condition() && finish());
      signal?.addEventListener("abort", finish);
    });
  }

  private async reconnection(signal: AbortSignal): Promise<ExtensionLink> {
    const isSettled = (): boolean => this.isConnected || this.problem !== undefined;
    await this.until(isSettled, Math.min(WAIT_MS, this.expectedUntil - Date.now()), signal);
    signal.throwIfAborted();
    if (this.isConnected && this.link) return this.link;
    throw new ToolError(
      "not_connected",
      "that browser's extension is not connected",
      `ask the person to ${this.problem ? "reload the extension" : "open the browser"}, or use a new group in another one`,
    );
  }
}
