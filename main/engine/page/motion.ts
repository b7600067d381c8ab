// Whether the page is still moving or working, learned without waiting for frames where that can be avoided.
import { SIGNAL } from "./signals";
import { lineOf } from "./tree";

const GEOMETRY = /transform|translate|scale|rotate|left|right|top|bottom|inset|margin|width|height|padding|grid|flex/i;
const APPEARANCE = /opacity|visibility|display|clip/i;
const RECENT_MS = 120;
const LONGEST_AWAITED_ANIMATION_MS = 600;

/** A timer and not a time, so that after a stall the page's own overdue timer has its turn first. */
let recentMotion: ReturnType<typeof setTimeout> | undefined;
/** Known by identity: the start time of a new animation can lie before the action that started it. */
let olderAnimations: WeakSet<Animation> | undefined;

/** Scripts animate by writing `style` or by scrolling. While they do neither, nothing needs sampling. */
export function watchScriptedMotion(): void {
  const note = (): void => {
    clearTimeout(recentMotion);
    recentMotion = setTimeout(() => {
      recentMotion = undefined;
    }, RECENT_MS);
  };
  new MutationObserver(note).observe(document, { subtree: true, attributeFilter: ["style"] });
  addEventListener("scroll", note, { capture: true, passive: true });
}

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** A hidden tab draws no frames, and a frame out of view may not, hence the limit. */
export async function nextFrames(count: number): Promise<void> {
  const limitMs = document.hidden || window !== top ? 100 : 400;
  for (let frame = 0; frame < count; frame++) await Promise.race([new Promise(requestAnimationFrame), pause(limitMs)]);
}

/** Resolves when the page has run the tasks that it has queued, however many turns its framework takes. */
function idle(): Promise<unknown> {
  const { scheduler } = globalThis as { scheduler?: { postTask(task: () => void, options: object): Promise<void> } };
  if (!scheduler) return pause(0);
  return Promise.race([scheduler.postTask(() => {}, { priority: "background" }), pause(100)]);
}

function animates(animation: Animation, properties: RegExp): boolean {
  const { effect } = animation;
  if (animation.playState !== "running" || !(effect instanceof KeyframeEffect)) return false;
  return effect.getKeyframes().some((frame) => Object.keys(frame).some((name) => properties.test(name)));
}

function mayBeMoving(element: Element): boolean {
  if (recentMotion !== undefined) return true;
  const own = lineOf(element).flatMap((ancestor) => ancestor.getAnimations());
  const pushing = document.getAnimations().filter((it) => Number.isFinite(it.effect?.getComputedTiming().endTime));
  return [...own, ...pushing].some((animation) => animates(animation, GEOMETRY));
}

/** Compares centres, so that a button that pulses in place counts as still. */
export async function isMoving(element: Element): Promise<boolean> {
  if (!mayBeMoving(element)) return false;
  const centre = (): [number, number] => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const [x, y] = centre();
  await nextFrames(3);
  const [laterX, laterY] = centre();
  return Math.hypot(laterX - x, laterY - y) > 0.5;
}

export function beginAction(): void {
  olderAnimations = new WeakSet(document.getAnimations());
  dispatchEvent(new Event(SIGNAL.watch));
}

function hasTimers(signal: string): boolean {
  return !dispatchEvent(new Event(signal, { cancelable: true }));
}

function hasTransitionsLeft(): boolean {
  if (!olderAnimations) return false;
  return document.getAnimations().some((animation) => {
    const isOurs = !olderAnimations?.has(animation);
    const isBrief = Number(animation.effect?.getComputedTiming().endTime) <= LONGEST_AWAITED_ANIMATION_MS;
    const target = animation.effect instanceof KeyframeEffect ? animation.effect.target : null;
    // Hover effects and ripples change nothing that an outline shows.
    if (!isOurs || !isBrief || !target?.textContent?.trim() || target.matches("a,button")) return false;
    return animates(animation, APPEARANCE) || animates(animation, GEOMETRY);
  });
}

/** `resting`: all that is left is a timer further off. `active`: the limit ran out. */
export type Calm = "done" | "resting" | "active";

/** Waits for the timers and transitions that the action set off. */
export async function quiet(limitMs: number): Promise<Calm> {
  const end = performance.now() + limitMs;
  let wasInTransition = false;
  for (await idle(); ; await idle()) {
    const isInTransition = hasTransitionsLeft();
    if (!isInTransition && !wasInTransition && !hasTimers(SIGNAL.askPending)) {
      return hasTimers(SIGNAL.askPendingLater) ? "resting" : "done";
    }
    if (performance.now() > end) return "active";
    // The page hears that a transition has ended only with the next frame.
    await (isInTransition || wasInTransition ? nextFrames(1) : pause(4));
    wasInTransition = isInTransition;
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
