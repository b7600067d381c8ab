// Whether the work that an action set off in the page has ended.
import { animates, GEOMETRY, nextFrames, pause, RECENT_MS, styleWrites } from "./motion";
import { SIGNAL } from "./signals";
import { allAnimations } from "./tree";

const APPEARANCE = /opacity|visibility|display|clip/i;
/** An animation this brief is always awaited; a slow one only while the page has shown no result. */
const ANIMATION_MS = { brief: 600, slow: 1500 };
const FRAMES_THAT_MAKE_AN_ANIMATION = 3;
const DOWNLOAD_MS = 2000;

/** Animations are known by identity: the start time of a new one can lie before the action that started it. */
let action: { start: number; older: WeakSet<Animation>; hasAskedForDownload: boolean } | undefined;

export function beginAction(): void {
  action = { start: performance.now(), older: new WeakSet(allAnimations()), hasAskedForDownload: false };
  dispatchEvent(new Event(SIGNAL.watch));
}

/** The browser tells of a link's download only once the server has answered. */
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
  return Promise.race([scheduler.postTask(() => {}, { priority: "background" }), pause(100)]);
}

function hasTimers(signal: string): boolean {
  return !dispatchEvent(new Event(signal, { cancelable: true }));
}

function hasTransitionsLeft(longestMs: number): boolean {
  if (!action) return false;
  const { older } = action;
  return allAnimations().some((animation) => {
    const isAwaited = !older.has(animation) && Number(animation.effect?.getComputedTiming().endTime) <= longestMs;
    const target = animation.effect instanceof KeyframeEffect ? animation.effect.target : null;
    // Hover effects and ripples change nothing that an outline shows.
    if (!isAwaited || !target || target.matches("a,button")) return false;
    if (!target.textContent.trim() && !target.shadowRoot && !target.querySelector("slot")) return false;
    return animates(animation, APPEARANCE) || animates(animation, GEOMETRY);
  });
}

function isAnimatedByScript(): boolean {
  const { since, last, frames } = styleWrites;
  const now = performance.now();
  const isOurs = action !== undefined && since >= action.start && now - since < ANIMATION_MS.brief;
  return isOurs && frames >= FRAMES_THAT_MAKE_AN_ANIMATION && now - last < RECENT_MS / 2;
}

function awaitsAnswer(): boolean {
  if (action?.hasAskedForDownload && performance.now() - action.start < DOWNLOAD_MS) return true;
  return hasTimers(SIGNAL.askPendingLater);
}

/** `resting`: all that is left is further off, or may never come. `active`: the limit ran out. */
export type Calm = "done" | "resting" | "active";

/** Outlasts a wait, since the next one may be the first to find that the transition has ended. */
let wasInTransition = false;

/** Waits for the timers and transitions that the action set off. */
export async function quiet(limitMs: number): Promise<Calm> {
  const end = performance.now() + limitMs;
  for (await idle(); ; await idle()) {
    const isInTransition = hasTransitionsLeft(ANIMATION_MS.brief) || isAnimatedByScript();
    if (isInTransition || hasTimers(SIGNAL.askPending)) {
      wasInTransition ||= isInTransition;
      if (performance.now() > end) return "active";
      await (isInTransition ? nextFrames(1) : pause(4));
    } else if (wasInTransition) {
      // The page hears that a transition has ended only with the next frame.
      wasInTransition = false;
      await nextFrames(1);
    } else {
      wasInTransition = hasTransitionsLeft(ANIMATION_MS.slow);
      return wasInTransition || awaitsAnswer() ? "resting" : "done";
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
