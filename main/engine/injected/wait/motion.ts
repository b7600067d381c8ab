// Whether an element is still moving, learned without waiting for frames where that can be avoided.

import { HIDDEN_PAINT_MS, PAINT_MS, pause, RECENT_MOTION_MS } from "../../run/timeouts";
import { lineOf } from "../dom-tree";

/** `borderLeftColor` names a side too, and fields fade it whenever they gain or lose the focus. */
export const GEOMETRY =
  /^(?!.*(color|radius)$).*(transform|translate|scale|rotate|left|right|top|bottom|inset|margin|width|height|padding|grid|flex)/i;

/** A timer and not a time, so that after a stall the page's own overdue timer has its turn first. */
let recentMotion: ReturnType<typeof setTimeout> | undefined;
/** How often scripts have written `style`, and when last. */
export const styleWrites = { count: 0, last: Number.NEGATIVE_INFINITY };

/** Scripts animate by writing `style` or by scrolling. While they do neither, nothing needs sampling. */
export function watchScriptedMotion(): void {
  const markMotion = (): void => {
    clearTimeout(recentMotion);
    recentMotion = setTimeout(() => {
      recentMotion = undefined;
    }, RECENT_MOTION_MS);
  };
  const onStyle = (): void => {
    markMotion();
    styleWrites.count++;
    styleWrites.last = performance.now();
  };
  new MutationObserver(onStyle).observe(document, { subtree: true, attributeFilter: ["style"] });
  addEventListener("scroll", markMotion, { capture: true, passive: true });
}

export async function nextFrames(count: number): Promise<void> {
  const limitMs = document.hidden || window !== top ? HIDDEN_PAINT_MS : PAINT_MS;
  for (let frame = 0; frame < count; frame++) await Promise.race([new Promise(requestAnimationFrame), pause(limitMs)]);
}

export function animates(animation: Animation, properties: RegExp): boolean {
  const { effect } = animation;
  if (animation.playState !== "running" || !(effect instanceof KeyframeEffect)) return false;
  return effect.getKeyframes().some((frame) => Object.keys(frame).some((name) => properties.test(name)));
}

function mayBeMoving(element: Element): boolean {
  if (recentMotion !== undefined) return true;
  const own = lineOf(element).flatMap((ancestor) => ancestor.getAnimations());
  // An animation elsewhere may push the element aside. An endless one is a spinner or the like.
  const finite = document.getAnimations().filter((it) => Number.isFinite(it.effect?.getComputedTiming().endTime));
  return [...own, ...finite].some((animation) => animates(animation, GEOMETRY));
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
