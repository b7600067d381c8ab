import type { GroupState, TabInfo } from "../../contract/actions/groups";
import { Emitter } from "../../contract/emitter";
import { ToolError } from "../../contract/errors";
import type { TabEvent } from "../port";
import { Refs } from "./refs";
import type { Tab } from "./tab";

export class Group {
  readonly tabs = new Map<number, Tab>();
  /** Where a call goes that names no tab. Once that tab has gone there is none, until the agent chooses another. */
  active: Tab | undefined;
  /** Tabs that went down with the browser, the active one last. The next call reopens them. */
  lost: TabInfo[] = [];
  activeWhenLost: number | undefined;
  /** Pending while it is unclear whether a tab closed alone or with the browser, and while lost tabs reopen. */
  steady: Promise<unknown> = Promise.resolve();
  /** The texts of navigation bars that the agent has been shown. */
  readonly landmarksSeen = new Set<string>();
  readonly refs: Refs;
  /** Each event of its tabs, once the tab has taken it in. */
  readonly events = new Emitter<{ tab: Tab; event: TabEvent }>();
  #knowsActiveIsGone = false;

  constructor(
    readonly name: string,
    readonly createdAt = Date.now(),
    lastRef = 0,
  ) {
    this.refs = new Refs(lastRef);
  }

  get state(): GroupState {
    const tabs = [...Array.from(this.tabs.values(), (tab) => tab.listing), ...this.lost];
    const activeTabId = this.active?.id ?? this.lost.find(({ tabId }) => tabId === this.activeWhenLost)?.tabId;
    const { name, createdAt, refs } = this;
    const lostTabIds = this.lost.length > 0 ? this.lost.map((tab) => tab.tabId) : undefined;
    return { name, tabIds: tabs.map((tab) => tab.tabId), activeTabId, createdAt, tabs, lostTabIds, refs: refs.summary };
  }

  /** The tabs that replace lost ones and have yet to load their pages. */
  get replacements(): Tab[] {
    return [...this.tabs.values()].filter((tab) => tab.replaces);
  }

  get needsReopening(): boolean {
    return this.lost.length + this.replacements.length > 0;
  }

  tab(tabId: number | undefined): Tab {
    const tab = tabId === undefined ? (this.active ?? this.#newest) : this.tabs.get(tabId);
    if (tab) return tab;
    const ids = [...this.tabs.keys()].join(", ") || "none";
    throw new ToolError("no_tab", `group "${this.name}" has no tabId ${tabId ?? "left"}`, `its tabs are ${ids}`);
  }

  /** The tab for an agent's call. An agent that has been told of the loss of the active tab chooses one by naming it. */
  tabForAgent(tabId: number | undefined): Tab {
    const tab = this.tab(tabId);
    if (this.active) return tab;
    if (tabId !== undefined) {
      if (this.#knowsActiveIsGone) this.active = tab;
      return tab;
    }
    this.#knowsActiveIsGone = true;
    const ids = [...this.tabs.keys()].join(", ");
    throw new ToolError(
      "no_tab",
      `the active tab of group "${this.name}" was closed or taken back`,
      `to go on in another, take a snapshot with its tabId (${ids}), which makes it the active one`,
    );
  }

  /** For an active tab that the agent knows to have closed. */
  activateAfter({ opener }: Tab): Tab | undefined {
    this.active = opener && this.tabs.has(opener.id) ? opener : this.#newest;
    return this.active;
  }

  get #newest(): Tab | undefined {
    return [...this.tabs.values()].at(-1);
  }

  remove(tab: Tab): void {
    this.tabs.delete(tab.id);
    this.refs.forgetTab(tab.id);
    if (this.active !== tab) return;
    this.active = undefined;
    this.#knowsActiveIsGone = false;
  }
}
