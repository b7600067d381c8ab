// A selector that misses is often meant for the tab that the agent last worked in, or for a popup.
import type { Chain } from "../../contract/selectors/chain";
import { ActionContext } from "../run/action-context";
import { OTHER_TAB_MS, within } from "../run/timeouts";
import type { Tab } from "../tabs/tab";
import { askAboutMatches } from "./match-selector";

/** Any other tab could match by chance, and naming it would send the agent to act in the wrong page. */
function likelyTabs({ group, tab }: ActionContext): Tab[] {
  const tabs = [...group.tabs.values()].sort((a, b) => b.lastInputEndedAt - a.lastInputEndedAt);
  const lastUsed = tabs.slice(0, 1).filter(({ lastInputEndedAt }) => lastInputEndedAt > tab.lastInputEndedAt);
  return [...lastUsed, ...tabs.filter(({ opener }) => opener === tab).slice(-1)];
}

async function hasMatch({ group, limits, refusalOf }: ActionContext, tab: Tab, chain: Chain): Promise<boolean> {
  if (tab.dialog || tab.health !== "well" || refusalOf(tab.navigation.url)) return false;
  const context = new ActionContext(group, tab, limits, refusalOf);
  const asking = askAboutMatches(context, [...chain, { kind: "visible", visible: true }], (frame, query) =>
    context.call(frame, "readMatches", query, "count", ""),
  );
  const answers = await within(asking, OTHER_TAB_MS).catch(() => undefined);
  context.end();
  return answers?.some(({ count }) => count > 0) ?? false;
}

export async function otherTabMatching(context: ActionContext, chain: Chain): Promise<Tab | undefined> {
  for (const tab of likelyTabs(context)) if (await hasMatch(context, tab, chain)) return tab;
  return undefined;
}
