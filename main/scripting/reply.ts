// What an agent reads of a script. Our own words come first and the script's output last, so that none can pass for ours.
import type { Notice } from "../contract/actions/effects";
import type { TabInfo } from "../contract/actions/groups";
import { controlsOf, isContent, linesOfModal } from "../contract/actions/line-parts";
import type { Line } from "../contract/actions/lines";
import { quoted, readsAsNote } from "../contract/actions/quoting";
import { GARBLED } from "../contract/actions/render-document";
import { headline, renderNotices } from "../contract/actions/render-effects";
import { renderLines } from "../contract/actions/render-lines";
import { explainFailure, ToolError } from "../contract/errors";
import { counted, oneLine, quote, shorten } from "../contract/text";
import { fitText } from "../contract/tools/fit";
import { countFitting } from "../engine/snapshot/fitting";
import { messagesIn } from "../engine/wait/progress-guesses";
import type { Account } from "./account";
import type { Failure, Place } from "./messages";
import type { Script } from "./script";

/** The page as the script leaves it. */
export interface LastLook {
  tab?: TabInfo;
  hasOtherTabs: boolean;
  /** The words of its alerts and status lines. */
  messages: string[];
  /** The whole page, if the script failed at an element. */
  lines?: Line[];
  /** What the last action brought up, with refs, if the reply may need it. */
  added?: Line[];
  modal?: Line[];
}

const MOST_NOTICES = 6;
const MOST_MESSAGES = 3;
/** A longer address is mostly a query, at a token for every two characters. `page.url()` has it all. */
const ADDRESS_LENGTH = 140;
/** How much of the page is shown, for a script that printed nothing and for one that failed. */
const CHANGES_BYTES = { silent: 300, failed: 700 };
/** These hold only until the next action. */
const PASSING_NOTICES: Notice["type"][] = [
  "dialogWaiting",
  "fileChooser",
  "notLeft",
  "webMcpTools",
  "webMcpFormFilled",
];
const LET_GO = "(It ended with a key or the mouse held down. That was let go, with no click and no drop.)";
const OPEN_MODAL = "A modal covers the page:";
const OWN_LINE =
  /^\s*(?:(?:Output|Says|A modal covers the page|Failed, but the script went on|Done so far|Done before it):|At "|[a-z_]+: line \d)/;

function showPlace({ line, method }: Place): string {
  return [line && `line ${line}`, method && oneLine(method)].filter(Boolean).join(", ");
}

export function explain({ code, message, advice, outcome, ...place }: Failure): string {
  const error = new ToolError(code, shorten(oneLine(message), 1500), advice && shorten(oneLine(advice), 500));
  return [showPlace(place) || "the script", explainFailure(error.with({ outcome }))].join(": ");
}

export function progressOf({ actionsDone, latestActions, doubtfulActions }: Account): string {
  const named = `${actionsDone > latestActions.length ? ", ending with" : ":"} ${latestActions.join("; ")}`;
  const done = actionsDone === 0 ? "no action" : counted(actionsDone, "action") + named;
  return [done, ...doubtfulActions.values()].join("; and perhaps ");
}

function stateLines({ ending, account, place, waitReason, isInAction }: Script): string[] {
  if (!ending) {
    const why = waitReason ?? (isInAction ? "That call is still under way." : "This call's time is up.");
    return [
      `Not finished: the script is paused at ${showPlace(place) || "its start"}. ${why}`,
      "Call browser_run without code to let it go on, or with stop to end it.",
      `Done so far: ${progressOf(account)}.`,
    ];
  }
  const { failure, passedOver = [] } = ending;
  const others = passedOver.slice(0, MOST_MESSAGES).map((each) => `${showPlace(each)} (${each.code})`);
  const more = passedOver.length > others.length ? "; and more" : "";
  return [
    ...(failure ? [explain(failure), `Done before it: ${progressOf(account)}.`] : []),
    ...(others.length > 0 ? [`Failed, but the script went on: ${others.join("; ")}${more}.`] : []),
    ...(account.held.size > 0 ? [LET_GO] : []),
    ...(account.hasReadGarbled ? [`(A file that it read was ${GARBLED}.)`] : []),
  ];
}

/** Leaves out what the script has dealt with, or what a later notice has outdated. */
function lastingNotices(notices: Notice[], { last }: Account): Notice[] {
  const isOutdated = (notice: Notice, index: number): boolean => {
    if (PASSING_NOTICES.includes(notice.type)) return !last?.effects?.notices.includes(notice);
    if (notice.type !== "download" || notice.state !== "started") return false;
    return notices.slice(index + 1).some((later) => later.type === "download" && later.name === notice.name);
  };
  return notices.filter((notice, index) => !isOutdated(notice, index));
}

function excerpt(all: Line[], bytes: number): string {
  const lines = all.slice(0, countFitting(all, bytes));
  if (lines.length === 0) return "";
  return renderLines(
    lines.length < all.length
      ? [...lines, { kind: "notShown", landmarks: [], lines: all.length - lines.length }]
      : lines,
  );
}

/** What most likely holds the way on: an open modal, else what the last action brought up, else the page's form. */
function linesAfterMiss(page: Line[], added: Line[] | undefined, isCovered: boolean): Line[] {
  const modal = linesOfModal(page);
  if (modal.length > 0) return modal;
  if (added) return added;
  // The failure names the cover and its controls, and the form under it is of no use yet.
  if (isCovered) return [];
  return page.filter((line) => isContent(line) && controlsOf(line).some(({ role }) => role !== "" && role !== "link"));
}

/** A script that printed something has chosen what to see. One that only went somewhere gets the first look. */
function changeLines({ account: { last }, ending }: Script, look: LastLook, hasOutput: boolean): string {
  const isCovered = ending?.failure?.code === "covered";
  const { navigation } = last?.effects ?? {};
  const { lines, added } = look;
  if (lines) {
    const shown = linesAfterMiss(lines, navigation?.isNewDocument ? undefined : added, isCovered);
    return excerpt(shown, CHANGES_BYTES.failed);
  }
  if (!last || !added || !ending || ending.failure || hasOutput) return "";
  if (/^browser_(open|navigate)$/.test(last.tool)) return renderLines(added);
  return navigation ? "" : excerpt(added, CHANGES_BYTES.silent);
}

/** An open modal would refuse the next script's first action, and so cost a turn. */
function modalLines({ modal = [] }: LastLook, shown: string): string {
  return modal.length === 0 || shown.includes(renderLines(modal.slice(0, 1)))
    ? ""
    : `${OPEN_MODAL}\n${renderLines(modal)}`;
}

function pageLines(script: Script, look: LastLook, notices: Notice[], output: string): string[] {
  const { effects } = script.account.last ?? {};
  const { tab, hasOtherTabs } = look;
  const { status = 0, url } = effects?.navigation ?? {};
  const here =
    tab && headline({ ...tab, status: status >= 400 && url === tab.url ? status : undefined }, ADDRESS_LENGTH);
  // A script that went well and printed its findings need not be told the address that it gave.
  const isAsAsked = output && script.ending && !script.ending.failure && tab?.url === script.account.askedUrl;
  const place = isAsAsked && tab?.title && status < 400 ? quote(tab.title) : here;
  const changes = changeLines(script, look, output !== "");
  const told = [
    ...new Set(
      renderNotices(
        lastingNotices(notices, script.account).map((notice) =>
          output && "look" in notice ? { ...notice, look: undefined } : notice,
        ),
      ),
    ),
  ];
  const modal = modalLines(look, changes + output);
  // What a scroll draws is more of the page, and no answer.
  const isAnswer = !effects?.navigation && script.account.last?.tool !== "browser_scroll";
  const added = changes || !isAnswer ? [] : messagesIn(effects?.added?.lines ?? []);
  const messages = [...new Set([...look.messages, ...(added.length <= MOST_MESSAGES ? added : [])].map(oneLine))]
    .filter((message) => message && ![changes, modal, output].some((text) => text.includes(message)))
    .slice(0, MOST_MESSAGES);
  return [
    here && !output.includes(here.replace(/…$/, "")) ? `At ${place}${hasOtherTabs ? `, in tab ${tab.tabId}` : ""}` : "",
    told.length > MOST_NOTICES ? `(${counted(told.length - MOST_NOTICES, "earlier notice")} left out.)` : "",
    ...told.slice(-MOST_NOTICES),
    messages.length > 0 ? `Says: ${messages.map((message) => quote(message, 160)).join(", ")}` : "",
    changes,
    modal,
    effects?.isBusy && !output ? "(The page was still busy.)" : "",
  ];
}

function unlikeOurWords(output: string, { snapshotLines, falseRefs }: Account): string {
  const safeLine = (line: string): string => {
    if (snapshotLines.has(line)) return line;
    if (readsAsNote(line) || OWN_LINE.test(line)) return quoted(line);
    return line.replace(/\[e\d+\]/g, (ref) => (falseRefs.has(ref) ? ref.replace("[", "[ ") : ref));
  };
  return output
    .split(/\r\n?|[\n\u2028\u2029]/)
    .map(safeLine)
    .join("\n");
}

/** `mask` comes before the cut, which could leave half a secret. */
export function renderReply(
  script: Script,
  look: LastLook,
  { logs, notices }: { logs: string[]; notices: Notice[] },
  { note = "", mask }: { note?: string; mask(text: string): string },
): string {
  const value = script.ending?.value;
  const returned = value === undefined ? [] : [script.account.snapshots.shorten(value)];
  const printed = script.account.snapshots.shortenStarts([...logs, ...returned].join("\n"));
  const output = unlikeOurWords(mask(printed), script.account);
  const ours = [...stateLines(script), note, ...pageLines(script, look, notices, output)].filter(Boolean);
  if (!output) return ours.join("\n") || "Done.";
  return fitText([...ours, "Output:", output].join("\n"), "print less, or filter in the script");
}
