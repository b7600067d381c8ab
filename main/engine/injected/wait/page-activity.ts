// Whether the work that an action set off in the page has ended.

import {
  DOWNLOAD_LINK_MS,
  IDLE_MS,
  LONG_ANIMATION_MS,
  pause,
  RECENT_MOTION_MS,
  SHORT_ANIMATION_MS,
} from "../../run/timeouts";
import { allAnimations } from "../dom-tree";
import { expectOwnInput } from "../identity/own-input";
import { takeBaseline, timeOfLastInput } from "../look/baseline";
import { SIGNAL } from "../signals";
import { animates, GEOMETRY, nextFrames, styleWrites } from "./motion";
import { growthSince, type TextGrowth } from "./text-growth";

const APPEARANCE = /opacity|visibility|display|clip/i;
const WRITES_THAT_MAKE_AN_ANIMATION = 3;

interface Action {
  start: number;
  /** Known by identity: the start time of a new animation can lie before the action that started it. */
  earlierAnimations: WeakSet<Animation>;
  /** How many style writes are not this action's: all of them, if a script was animating before it. */
  unrelatedWrites: number;
  hasAskedForDownload: boolean;
}

let action: Action | undefined;

export function beginAction(): void {
  const start = performance.now();
  const unrelatedWrites =
    start - styleWrites.last < RECENT_MOTION_MS / 2 ? Number.POSITIVE_INFINITY : styleWrites.count;
  action = { start, earlierAnimations: new WeakSet(allAnimations()), unrelatedWrites, hasAskedForDownload: false };
  takeBaseline();
  expectOwnInput();
  dispatchEvent(new Event(SIGNAL.watch));
}

export function watchDownloadLinks(): void {
  addEventListener("click", ({ target, defaultPrevented }) => {
    if (action && !defaultPrevented && target instanceof Element && target.closest("a[href][download]"))
      action.hasAskedForDownload = true;
  });
}

/** Resolves when the page has run the tasks that it has queued, however many turns its framework takes. */
function idle(): Promise<unknown> {
  const { scheduler } = globalThis as { scheduler?: { postTask(task: () => void, options: object): Promise<void> } };
  if (!scheduler) return pause(0);
  return Promise.race([scheduler.postTask(() => {}, { priority: "background" }), pause(IDLE_MS)]);
}

/** The probe says yes by cancelling the event. */
function askProbe(signal: string): boolean {
  return !dispatchEvent(new Event(signal, { cancelable: true }));
}

export function hasShortTimers(): boolean {
  return askProbe(SIGNAL.askPending);
}

export interface ReportedGrowth extends TextGrowth {
  /** The action wrote to a socket, or started an interval that still runs. */
  isFed: boolean;
  /** The page has begun to read a response piece by piece. */
  readsPieces: boolean;
}

export function growthOfText(): ReportedGrowth | undefined {
  const growth = growthSince(action?.start ?? 0, timeOfLastInput());
  return growth && { ...growth, isFed: askProbe(SIGNAL.askFeeding), readsPieces: askProbe(SIGNAL.askReading) };
}

function hasTransitionsLeft(longestMs: number): boolean {
  if (!action) return false;
  const { earlierAnimations } = action;
  return allAnimations().some((animation) => {
    const isAwaited =
      !earlierAnimations.has(animation) && Number(animation.effect?.getComputedTiming().endTime) <= longestMs;
    const target = animation.effect instanceof KeyframeEffect ? animation.effect.target : null;
    // Hover effects and ripples change nothing that an outline shows.
    if (!isAwaited || !target || target.matches("a,button")) return false;
    if (!target.textContent.trim() && !target.shadowRoot && !target.querySelector("slot")) return false;
    return animates(animation, APPEARANCE) || animates(animation, GEOMETRY);
  });
}

function actionAge(): number {
  return performance.now() - (action?.start ?? 0);
}

async function isAnimatedByScript(): Promise<boolean> {
  const { count } = styleWrites;
  if (!action || count - action.unrelatedWrites < WRITES_THAT_MAKE_AN_ANIMATION || actionAge() > LONG_ANIMATION_MS)
    return false;
  await nextFrames(2);
  if (styleWrites.count === count) action.unrelatedWrites = count;
  return styleWrites.count > count;
}

export type PageActivity =
  | "done"
  /** A socket, worker or store was sent something, and may never answer. */
  | "unanswered"
  /** A long timer, a slow animation or a download is still to come. */
  | "scheduled"
  /** Short timers or transitions were still running when the time was up. */
  | "running";

function activityOf(hasSlowAnimation: boolean): PageActivity {
  const awaitsDownload = action?.hasAskedForDownload && actionAge() < DOWNLOAD_LINK_MS;
  if (hasSlowAnimation || awaitsDownload || askProbe(SIGNAL.askPendingLater)) return "scheduled";
  return askProbe(SIGNAL.askUnanswered) ? "unanswered" : "done";
}

/** Outlasts a wait, since the next one may be the first to find that the transition has ended. */
let wasInTransition = false;

/** Waits for the timers and transitions that the action set off. */
export async function quiet(limitMs: number): Promise<PageActivity> {
  const end = performance.now() + limitMs;
  for (await idle(); ; await idle()) {
    const isDrawing = await isAnimatedByScript();
    const isInTransition = hasTransitionsLeft(SHORT_ANIMATION_MS) || (isDrawing && actionAge() < SHORT_ANIMATION_MS);
    if (isInTransition || hasShortTimers()) {
      wasInTransition ||= isInTransition;
      if (performance.now() > end) return "running";
      await (isInTransition ? nextFrames(1) : pause(4));
    } else if (wasInTransition) {
      // The page gets `transitionend` only with the next frame.
      wasInTransition = false;
      await nextFrames(1);
    } else {
      wasInTransition = hasTransitionsLeft(LONG_ANIMATION_MS);
      return activityOf(wasInTransition || isDrawing);
    }
  }
}

/** Resolves on the next change to the document. Changes in shadow roots and styles are caught by the limit. */
export function nextChange(limitMs: number): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      observer.disconnect();
      resolve();
    };
    const observer = new MutationObserver(finish);
    observer.observe(document, { subtree: true, childList: true, characterData: true });
    setTimeout(finish, limitMs);
  });
}
