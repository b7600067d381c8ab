import type { LogDetail } from "../../contract/dashboard/log";
import type { Step } from "../../contract/workflow";
import { popupsIn } from "../browsing";

interface Tab {
  id?: number;
  url?: string;
}

/** Follows which tab each entry was in. A replay numbers its tabs in the order in which they open. */
export class TabTracker {
  private readonly tabs: Tab[] = [];
  private current: Tab | undefined;
  /** The one that a call without a tab or ref goes to. */
  private active: Tab | undefined;

  /** The steps that bring a replay to the entry's tab. */
  before({ tool, args, url, result }: LogDetail): Step[] {
    if (tool === "browser_open") {
      this.enter({ id: Number(/^tabId (\d+)/.exec(result)?.[1]), url });
      return [];
    }
    const hasRef = JSON.stringify(args).includes('ef":"');
    const byUrl = hasRef && this.current?.url !== url ? this.tabs.findLast((tab) => tab.url === url) : undefined;
    const named = this.tabs.find(({ id }) => id === args.tabId) ?? this.tabs.find(({ id }) => id === undefined);
    const tab = args.tabId === undefined ? (byUrl ?? (hasRef ? this.current : this.active)) : named;
    if (!tab) {
      // The stretch begins on a page that was opened before it.
      const isFirst = this.tabs.length === 0;
      this.enter({ id: args.tabId as number | undefined, url });
      if (tool === "browser_navigate") return isFirst ? [] : [{ type: "open_tab", args: { url: "about:blank" } }];
      return [{ type: "open_tab", args: { url: url ?? "about:blank" } }];
    }
    tab.id ??= args.tabId as number | undefined;
    if (tool === "browser_navigate") this.active = tab;
    if (tab === this.current) return [];
    this.current = tab;
    return [{ type: "switch_tab", args: { tab: this.tabs.indexOf(tab) + 1 } }];
  }

  /** Takes note of what any entry, recorded or not, tells of the tabs. */
  after({ tool, args, url, result }: LogDetail, isRecorded: boolean): void {
    const shown = this.tabs.find(({ id }) => id !== undefined && id === args.tabId);
    if (shown) shown.url = url ?? shown.url;
    if (tool === "browser_activate" && shown) this.active = shown;
    if (isRecorded && this.current) this.current.url = arrivalIn(result)?.url ?? this.current.url;
    for (const { tabId, line } of popupsIn(result))
      this.tabs.push({ id: tabId, url: / (https?:\S+?)(?: \(HTTP \d+\))?; its/.exec(line)?.[1] });
  }

  private enter(tab: Tab): void {
    this.tabs.push(tab);
    this.current = tab;
    this.active = tab;
  }
}

/** The page that a reply says the tab has come to. */
export function arrivalIn(result: string): { url: string } | undefined {
  const url = /^(?:tabId \d+: |Now at )?(?:".*" )?(https?:\/\/\S+)(?: \(HTTP \d+\))?$/.exec(
    result.split("\n")[0] ?? "",
  )?.[1];
  return url === undefined ? undefined : { url };
}
