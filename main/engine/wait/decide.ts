// Decides, after an action, whether to wait, to look at the page or to reply. It reads no clock and no browser.
import {
  AFTER_LOAD_MS,
  AFTER_RESULT_MS,
  BUSY_SIGN_MS,
  EARLY_LOOK_MS,
  POLL_MS,
  SECOND_LOOK_MS,
  SETTLE_MS,
  STREAM_MS,
} from "../run/timeouts";

/** Something that the action set off and that has not ended. */
export interface Work {
  source: "navigation" | "request" | "popup" | "download" | "script" | "busy sign" | "stream";
  /** Certain work is awaited even if the page shows a result; possible work only while it shows none. */
  certainty: "certain" | "possible";
  /** When it stops being worth waiting for. Infinite if only its own end will tell. */
  until: number;
}

/** A reading of the page that nothing has outdated. */
export interface Look {
  /** When the reading began. */
  at: number;
  /** The page's timers, animations and busy signs, and the browser's work as the reading began. */
  work: Work[];
  showsResult: boolean;
  isParsed: boolean;
}

/** What is remembered from one decision to the next. */
export interface History {
  /** When the input ended, or the page that it led to was ready. */
  startedAt: number;
  deadline: number;
  isNewPage: boolean;
  /** When the action last turned to an address that it had not asked before. */
  progressedAt: number;
  /** When a look last found work other than a busy sign. */
  workSeenAt: number;
  /** When the last look ended. */
  lookedAt: number;
  isCheapToRead: boolean;
  isSecondLook: boolean;
}

export interface Situation extends History {
  now: number;
  /** What the browser's events report. */
  work: Work[];
  look?: Look | undefined;
}

export type Decision =
  | { next: "wait for navigation" }
  | { next: "wait for browser"; until: number }
  | { next: "wait for change"; until: number; isSecondLookNext: boolean }
  /** The page's timers and animations get until `scriptsUntil` first. A final look counts even if it is outdated. */
  | { next: "look"; scriptsUntil: number; isFinal: boolean }
  | { next: "reply"; isBusy: boolean };

const isCertain = ({ certainty }: Work): boolean => certainty === "certain";
export const isBusySign = ({ source }: Work): boolean => source === "busy sign";

/** Until when there is certain work to wait for; 0 if there is none. */
export function certainUntil(work: Work[]): number {
  return Math.max(0, ...work.filter(isCertain).map(({ until }) => until));
}

/** When all waiting ends. */
function lastLimit({ startedAt, deadline }: History): number {
  return Math.min(deadline, startedAt + SETTLE_MS);
}

/** Until when certain work is awaited without looking at the page. */
function nextLookAt(history: History): number {
  const { startedAt, progressedAt, lookedAt, isNewPage, isCheapToRead } = history;
  // Each link in a chain of requests gets its own time, but not on a new page, whose ads make such chains.
  if (isNewPage) return Math.min(lastLimit(history), startedAt + AFTER_LOAD_MS);
  const earlyLookAt = startedAt + EARLY_LOOK_MS;
  const isEarlyLookDue = isCheapToRead && lookedAt < earlyLookAt;
  return Math.min(
    lastLimit(history),
    isEarlyLookDue ? earlyLookAt : Math.max(startedAt, progressedAt) + AFTER_RESULT_MS,
  );
}

/** Certain work has ended or has had its time, so what the page shows decides. */
function replyOrWatch(situation: Situation, look: Look, work: Work[]): Decision {
  const { now, startedAt, workSeenAt, isSecondLook } = situation;
  const knownWork = work.filter((each) => !isBusySign(each));
  const isResultToCome = work.some(isBusySign) || (knownWork.length > 0 && !look.showsResult);
  const isUnfinished = certainUntil(knownWork) === Number.POSITIVE_INFINITY || !look.isParsed;
  if (!isResultToCome && !isUnfinished) return { next: "reply", isBusy: false };

  const isSignStale = knownWork.length === 0 && now >= Math.max(startedAt, workSeenAt) + BUSY_SIGN_MS;
  if (isSignStale || look.at >= lastLimit(situation)) return { next: "reply", isBusy: true };
  if (isResultToCome) return { next: "wait for change", until: now + POLL_MS, isSecondLookNext: false };
  if (isSecondLook) return { next: "reply", isBusy: true };
  return { next: "wait for change", until: now + SECOND_LOOK_MS, isSecondLookNext: true };
}

export function decide(situation: Situation): Decision {
  const { now, look } = situation;
  const isUnderWay = ({ until }: Work): boolean => until > now;
  const inBrowser = situation.work.filter(isUnderWay);
  if (inBrowser.some(({ source }) => source === "navigation")) return { next: "wait for navigation" };

  const lookAt = nextLookAt(situation);
  const hasTimeLeft = now < lookAt;
  if (hasTimeLeft && inBrowser.some(isCertain))
    return { next: "wait for browser", until: Math.min(lookAt, certainUntil(inBrowser)) };

  const seen = look?.work.filter(isUnderWay) ?? [];
  const areScriptsRunning = seen.some((each) => each.source === "script" && isCertain(each));
  if (!look || (hasTimeLeft && areScriptsRunning))
    return { next: "look", scriptsUntil: lookAt, isFinal: now >= lastLimit(situation) };

  // A stream counts as the look found it, since more may have come by now.
  const streams = look.work.filter(({ source }) => source === "stream");
  if (streams.length > 0) {
    const limit = Math.min(situation.deadline, situation.startedAt + STREAM_MS);
    if (look.at >= limit) return { next: "reply", isBusy: true };
    return { next: "wait for browser", until: Math.min(limit, certainUntil(streams), now + 3 * POLL_MS) };
  }

  return replyOrWatch(situation, look, [...inBrowser, ...seen]);
}
