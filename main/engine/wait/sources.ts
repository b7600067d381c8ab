// What each source knows to be under way, as the work that decide.ts weighs.
import type { PageActivity } from "../injected/wait/page-activity";
import type { ActionContext } from "../run/action-context";
import { MESSAGE_REPLY_MS, OPEN_STREAM_GAP_MS, POLL_MS, STREAM_GAP_MS } from "../run/timeouts";
import type { Changes } from "../snapshot/changes";
import type { Growth, Outline } from "../snapshot/read";
import type { Tab } from "../tabs/tab";
import type { Work } from "./decide";
import { maySayItIsWorking, questionIn, saysItIsWorking, showsNoResult } from "./progress-guesses";
import { navigatingUntil } from "./wait-for-navigation";

export interface Reading {
  outline: Outline;
  /** Absent on a page that the agent has not seen yet. */
  changes: Changes | undefined;
  /** The action led to a blank page whose scripts are not done. */
  isStarting?: boolean;
}

const untilItEnds = (isUnderWay: boolean): number => (isUnderWay ? Number.POSITIVE_INFINITY : 0);
const certain = (source: Work["source"], until: number): Work => ({ source, certainty: "certain", until });
const possible = (source: Work["source"], until: number): Work => ({ source, certainty: "possible", until });

function underWay(...work: Work[]): Work[] {
  const now = Date.now();
  return work.filter(({ until }) => until > now);
}

function isLoading({ navigation, health, dialog }: Tab): boolean {
  return health === "well" && !dialog && (navigation.expectedUntil > 0 || navigation.parsedAt === undefined);
}

/** Known from the browser's events, with no call into the page. */
export function workInBrowser(context: ActionContext, deadline: number): Work[] {
  const { requests, popups, popupExpectedUntil, downloads } = context.tab;
  return underWay(
    certain("navigation", navigatingUntil(context, deadline)),
    certain("request", requests.awaitedUntil),
    possible("request", untilItEnds(requests.mayBringResult)),
    certain("popup", popupExpectedUntil),
    certain("popup", untilItEnds(popups.some(isLoading))),
    certain("download", untilItEnds(downloads.size > 0)),
  );
}

/** Until when more text can be expected. A clock or a ticker replaces its text, and so has not grown. */
function streamingUntil({ tab: { requests } }: ActionContext, { growths }: Outline): number {
  const { openAnswers, mayBeAnsweredByStream } = requests;
  const untilQuiet = ({ grewAt, longestGapMs, isRepeated, isFed, readsPieces }: Growth): number => {
    const isOpen = openAnswers.some(
      ({ askedAt, kind }) => askedAt < grewAt && (kind !== "body" || readsPieces || isRepeated),
    );
    if (isOpen) return grewAt + OPEN_STREAM_GAP_MS;
    if (!isRepeated && !isFed && !mayBeAnsweredByStream) return 0;
    return grewAt + Math.min(OPEN_STREAM_GAP_MS, Math.max(STREAM_GAP_MS + POLL_MS, isRepeated ? 2 * longestGapMs : 0));
  };
  const isAnswering = openAnswers.some(({ kind }) => kind === "events");
  return Math.max(untilItEnds(isAnswering), ...growths.map(untilQuiet));
}

/** A response that has brought text and is still open counts, however long it has paused. */
export function isStreaming(context: ActionContext, outline: Outline): boolean {
  const { openAnswers } = context.tab.requests;
  const hasGrownWhileOpen = openAnswers.some(
    ({ kind, askedAt }) =>
      kind !== "subscription" &&
      outline.growths.some(({ isRepeated, readsPieces, grewAt }) => (isRepeated || readsPieces) && grewAt > askedAt),
  );
  return hasGrownWhileOpen || streamingUntil(context, outline) > Date.now();
}

/** The work behind a new question may only be waiting for its answer. */
function newBusySign({ tab: { known } }: ActionContext, { outline, changes }: Reading): Work["certainty"] | undefined {
  const signsBefore = changes ? (known?.busySigns ?? 0) : 0;
  if (outline.busySigns <= signsBefore && !saysItIsWorking(changes?.added ?? outline.lines)) return undefined;
  const question = changes && known && !questionIn(known.lines) && questionIn(outline.lines);
  return question && outline.busySigns === outline.coveredSigns && !saysItIsWorking(question) ? "possible" : "certain";
}

/** `activities` has one entry for each frame that was asked. */
export function workInPage(context: ActionContext, activities: PageActivity[], reading: Reading): Work[] {
  const { outline, changes, isStarting = false } = reading;
  const { tab } = context;
  const subscriptions = changes ? tab.requests.openAnswers.filter(({ kind }) => kind === "subscription") : [];
  // A message may never be answered, so it counts only while the action has added nothing at all.
  const awaitsMessage = activities.includes("unanswered") && !changes?.added.length;
  const isScheduled = activities.includes("scheduled") && context.awaitsLateResult;
  return underWay(
    certain("script", untilItEnds(activities.includes("running"))),
    possible("script", untilItEnds(isScheduled || awaitsMessage || isStarting)),
    certain("busy sign", untilItEnds(newBusySign(context, reading) === "certain")),
    certain("stream", streamingUntil(context, outline)),
    ...subscriptions.map(({ askedAt }) => certain("stream", askedAt + MESSAGE_REPLY_MS)),
  );
}

export function showsResult(context: ActionContext, reading: Reading): boolean {
  const { outline, changes, isStarting } = reading;
  if (isStarting || newBusySign(context, reading) === "possible" || maySayItIsWorking(changes?.added ?? []))
    return false;
  return context.tab.notices.length > 0 || !showsNoResult(changes ?? { added: outline.lines, removed: [] });
}
