import type { GroupState, TabInfo } from "../../contract/actions/groups";
import { Emitter } from "../../contract/emitter";
import { ToolError } from "../../contract/errors";
import type { BrowserPort, TabPort } from "../port";
import { BROWSER_EXIT_MS } from "../run/timeouts";
import { Group } from "./group";
import { Tab } from "./tab";

const LISTED_EVENTS = new Set(["committed", "moved", "titled"]);

/** Where a tab comes from, unless it was simply opened: a page's popup, or a lost tab's replacement. */
interface Origin {
  opener?: Tab;
  replaces?: TabInfo;
}

/** A browser's named groups, and the tabs that join and leave them. */
export class Groups {
  readonly #byName = new Map<string, Group>();
  readonly changed = new Emitter();
  /** A group that is closed and opened again goes on counting, in case an agent still has its old refs. */
  readonly #lastRefs = new Map<string, number>();
  #announced = "";

  get states(): GroupState[] {
    return Array.from(this.#byName.values(), (group) => group.state).filter(({ tabs }) => tabs.length > 0);
  }

  announce(): void {
    const now = JSON.stringify(this.states);
    if (now === this.#announced) return;
    this.#announced = now;
    this.changed.emit();
  }

  find(name: string): Group | undefined {
    return this.#byName.get(name);
  }

  named(name: string): Group {
    const group = this.find(name);
    if (!group)
      throw new ToolError(
        "no_group",
        `there is no group "${name}", or its tabs were closed`,
        "browser_open starts one",
      );
    return group;
  }

  ensure(name: string, createdAt?: number): Group {
    const group = this.find(name) ?? new Group(name, createdAt, this.#lastRefs.get(name));
    this.#byName.set(name, group);
    this.#lastRefs.delete(name);
    return group;
  }

  /** A group that an earlier host left. Its tabs reopen with the next call. */
  restore({ name, createdAt, tabs, activeTabId, refs }: GroupState): void {
    const group = this.ensure(name, createdAt);
    group.refs.last = refs?.ceiling ?? 0;
    group.activeWhenLost = activeTabId;
    group.lost = tabs.toSorted((a, b) => Number(a.tabId === activeTabId) - Number(b.tabId === activeTabId));
  }

  dropIfEmpty(group: Group): void {
    if (group.tabs.size + group.lost.length === 0 && this.find(group.name) === group) {
      this.#byName.delete(group.name);
      this.#lastRefs.set(group.name, group.refs.last);
      const [oldest] = this.#lastRefs.keys();
      if (oldest !== undefined && this.#lastRefs.size > 100) this.#lastRefs.delete(oldest);
    }
    this.announce();
  }

  /** Makes the tab part of the group, along with any popup that it opens. */
  adopt(group: Group, port: TabPort, browserPort: BrowserPort, { opener, replaces }: Origin = {}): Tab {
    const tab = new Tab(port, opener);
    tab.replaces = replaces;
    group.lost = group.lost.filter((lost) => lost !== replaces);
    group.tabs.set(tab.id, tab);
    if (!opener) group.active = tab;
    port.listen((event) => {
      const { title } = tab;
      if (event.type === "popup") {
        const popup = this.adopt(group, event.port, browserPort, { opener: tab });
        popup.handleEvent({ type: "navigating" });
        tab.popups.push(popup);
        tab.popupExpectedUntil = 0;
      } else if (event.type === "committed") group.refs.forgetTab(tab.id);
      else if (event.type === "closed" && group.tabs.has(tab.id)) this.#lose(group, tab, browserPort);
      tab.handleEvent(event);
      group.events.emit({ tab, event });
      if (LISTED_EVENTS.has(event.type) && (event.type !== "titled" || title !== tab.title)) this.announce();
    });
    this.announce();
    return tab;
  }

  /** A tab that the person closes stays closed. One that goes down with the browser comes back. */
  #lose(group: Group, tab: Tab, browserPort: BrowserPort): void {
    const info = tab.listing;
    if (group.lost.length === 0) group.activeWhenLost = group.active?.id;
    group.remove(tab);
    if (tab.opener && group.tabs.has(tab.opener.id)) {
      // A call in the popup tells this itself, and a tab that was opened only for a download was never a page.
      if (!tab.isInUse && tab.navigation.commits > 0) tab.opener.addNotice({ type: "popupClosed", tabId: tab.id });
      this.announce();
      return;
    }
    group.lost = [...group.lost, info].sort(
      (a, b) => Number(a.tabId === group.activeWhenLost) - Number(b.tabId === group.activeWhenLost),
    );
    const stayed = new Promise<boolean>((resolve) => {
      const timer = setTimeout(resolve, BROWSER_EXIT_MS, true);
      browserPort.closed.then(() => {
        clearTimeout(timer);
        resolve(false);
      });
    });
    const decided = stayed.then((browserStayed) => {
      if (browserStayed) group.lost = group.lost.filter((lost) => lost !== info);
      this.dropIfEmpty(group);
    });
    group.steady = Promise.all([group.steady, decided]);
  }
}
