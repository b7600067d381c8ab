// Waits for what an action caused, and gathers it as data.

import { type Effects, type Excerpt, hasChanges } from "../../contract/actions/effects";
import { withoutRefs } from "../../contract/actions/line-parts";
import type { Line } from "../../contract/actions/lines";
import { ToolError } from "../../contract/errors";
import { shorten } from "../../contract/text";
import { withPdfText, withPopupPdfs } from "../documents/read-pdfs";
import { compareLook } from "../look/compare-look";
import type { Changes } from "../snapshot/changes";
import { firstLook } from "../snapshot/first-look";
import { countFitting, forReply } from "../snapshot/fitting";
import type { Outline } from "../snapshot/read";
import { humanCheckNotices } from "../tabs/human-check-notice";
import type { Tab } from "../tabs/tab";
import { webMcpNotices } from "../tabs/webmcp-notice";
import { settle } from "../wait/settle";
import { isStreaming } from "../wait/sources";
import type { ActionContext } from "./action-context";
import { unlessFrameFails } from "./timeouts";

const CHANGES_BYTES = 4000;
const NAMED_REMOVALS = 3;

/** The browser tells of a new title late. */
async function learnTitle(popup: Tab): Promise<void> {
  if (popup.dialog || popup.navigation.expectedUntil) return;
  const about = await unlessFrameFails(popup.port.call(popup.port.mainFrame, "about", []));
  if (about?.value) popup.handleEvent({ type: "titled", title: (about.value as { title: string }).title });
}

/** Records the outline as the one that later changes are measured from. */
export function noteAsKnown({ tab }: ActionContext, { lines, busySigns, url }: Outline): void {
  tab.known = { lines, busySigns, url, commits: tab.navigation.commits };
}

function excerptOf(lines: Line[], more = 0): Excerpt | undefined {
  return lines.length + more > 0 ? { lines, more } : undefined;
}

/** Refs that nobody is shown would only make the later ones longer. */
function withRefsIfRead({ tab, group, limits }: ActionContext, lines: Line[]): Line[] {
  tab.unreadLines = limits.isInScript ? lines : [];
  return limits.isInScript ? lines.map(withoutRefs) : group.refs.assign(lines);
}

function excerptsOf(context: ActionContext, { added, removed }: Changes): Pick<Effects, "added" | "removed"> {
  const lines = forReply(added);
  const shown = lines.slice(0, countFitting(lines, CHANGES_BYTES));
  const gone = removed.filter(({ kind }) => kind !== "end" && kind !== "behindModal" && kind !== "secrets");
  const named = added.length > 0 && gone.length > NAMED_REMOVALS ? [] : gone.slice(0, NAMED_REMOVALS);
  const starts = named.flatMap((line) => forReply([line]).slice(0, 1)).map(withoutRefs);
  return {
    added: excerptOf(withRefsIfRead(context, shown), lines.length - shown.length),
    removed: excerptOf(starts, gone.length - named.length),
  };
}

/** A page that could not be reached is an error, whichever action led there. One that answered 404 is a page. */
function assertReached({ tab, before }: ActionContext): void {
  const { page, isErrorPage, commits, url } = tab.navigation;
  if (commits === before.commits || !isErrorPage || (page?.status ?? 0) >= 400) return;
  const address = shorten(page?.url ?? url, 300);
  if (page?.error?.includes("BLOCKED_BY_CLIENT") && tab.refusal) {
    throw new ToolError("blocked_url", `${address} was not loaded, as ${tab.refusal.reason}`, "go back or elsewhere");
  }
  throw new ToolError(
    "navigation_failed",
    `${address} could not be loaded (${page?.error ?? "no response"})`,
    "check the address, or go back",
  );
}

/** Called once all of the action's input has been given, so whatever fails from here on, the action was done. */
export async function collectEffects(context: ActionContext, { comparesLook = true } = {}): Promise<Effects> {
  const { tab, group } = context;
  context.finishInput();
  const { outline, changes, isBusy } = await settle(context);
  assertReached(context);
  const refusal = context.refusalOf(tab.navigation.url);
  if (refusal) {
    throw new ToolError("blocked_url", `that led to a page that is off limits, as ${refusal}`, "navigate elsewhere");
  }
  await Promise.all(tab.popups.map(learnTitle));
  const { url, page, isErrorPage } = tab.navigation;
  const { title } = outline;
  const hasMoved = tab.known?.url !== outline.url;
  noteAsKnown(context, outline);
  const notices = [
    ...(await withPopupPdfs(context, tab.takeNotices())),
    ...webMcpNotices(tab, !changes),
    ...humanCheckNotices(tab, outline.humanChecks, !changes),
  ];
  const progress = { isBusy, isStreaming: isStreaming(context, outline) || undefined };
  if (changes) {
    const navigation = hasMoved ? { url, title, isNewDocument: false } : undefined;
    const added = await withPdfText(context, changes.added);
    const effects = { navigation, notices, ...excerptsOf(context, { ...changes, added }), ...progress };
    if (hasChanges(effects) || !comparesLook) return effects;
    const look = await compareLook(context, outline.lines);
    return { ...effects, look, notices: tab.takeNotices() };
  }
  const landmarksSeen = context.limits.isInScript ? new Set(group.landmarksSeen) : group.landmarksSeen;
  const look = isErrorPage ? [] : firstLook(await withPdfText(context, outline.lines), landmarksSeen);
  const navigation = { url, title, status: page?.status, isNewDocument: true };
  return { navigation, notices, added: excerptOf(withRefsIfRead(context, look)), ...progress };
}
