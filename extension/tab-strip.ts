import { ignore } from "./platform";

export interface ShownGroup {
  name: string;
  tabIds: number[];
}

const COLOURS = ["blue", "purple", "orange", "green", "pink", "cyan", "yellow", "red"] as const;

/** Follows from the name, unless a group in the same window has that colour already. */
function colourOf(name: string, taken: string[]): (typeof COLOURS)[number] | undefined {
  const sum = [...name].reduce((total, letter) => total + (letter.codePointAt(0) ?? 0), 0);
  const choices = [...COLOURS.slice(sum % COLOURS.length), ...COLOURS];
  return choices.find((colour) => !taken.includes(colour)) ?? choices[0];
}

/** Shows named groups as the browser's own tab groups. Each tab is placed once, so the person can still move it. */
export class TabStrip {
  readonly #placed = new Map<number, { name: string; groupId: number | undefined }>();
  #work: Promise<void> = Promise.resolve();

  show(groups: ShownGroup[]): Promise<void> {
    this.#work = this.#work.then(() => this.#arrange(groups));
    return this.#work;
  }

  /** Whether the person has taken the tab out of the group that it was placed in. */
  async hasLeft(tabId: number): Promise<boolean> {
    await this.#work;
    const groupId = this.#placed.get(tabId)?.groupId;
    const tab = groupId === undefined ? undefined : await chrome.tabs.get(tabId).catch(ignore);
    return tab !== undefined && tab.groupId !== groupId;
  }

  async #arrange(groups: ShownGroup[]): Promise<void> {
    const wanted = new Map(groups.flatMap(({ name, tabIds }) => tabIds.map((tabId) => [tabId, name] as const)));
    for (const [tabId, { name, groupId }] of this.#placed) {
      if (wanted.get(tabId) === name) continue;
      this.#placed.delete(tabId);
      const tab = await chrome.tabs.get(tabId).catch(ignore);
      if (tab && tab.groupId === groupId) await chrome.tabs.ungroup(tabId).catch(ignore);
    }
    for (const [tabId, name] of wanted) {
      // A tab in a popup window cannot be grouped.
      if (!this.#placed.has(tabId))
        this.#placed.set(tabId, { name, groupId: await this.#place(tabId, name).catch(ignore) });
    }
  }

  async #place(tabId: number, title: string): Promise<number> {
    const { windowId, groupId: current } = await chrome.tabs.get(tabId);
    const ours = [current, ...Array.from(this.#placed.values(), ({ groupId }) => groupId)];
    const inWindow = await chrome.tabGroups.query({ windowId });
    const existing = inWindow.find((group) => group.title === title && ours.includes(group.id));
    if (existing) return chrome.tabs.group({ tabIds: tabId, groupId: existing.id });
    const groupId = await chrome.tabs.group({ tabIds: tabId, createProperties: { windowId } });
    const color = colourOf(
      title,
      inWindow.map((group) => group.color),
    );
    // The person may have taken the tab out already, which `hasLeft` then finds.
    await chrome.tabGroups.update(groupId, { title, color }).catch(ignore);
    return groupId;
  }
}
