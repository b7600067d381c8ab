import { HIDDEN_PAINT_MS, pause, SCROLL_EVENT_MS } from "../../run/timeouts";
import { elementAt, isFrame, lineOf } from "../dom-tree";
import { type ElementHandle, elementOf, handleFor } from "../identity/handles";
import { moreBeyond, scrollerAlong, scrolls } from "../visibility/visibility";
import { nextFrames } from "../wait/motion";
import { beginAction } from "../wait/page-activity";

export interface ScrollRequest {
  deltaX?: number;
  deltaY?: number;
  to?: "top" | "bottom";
}

export interface ScrollPosition {
  top: number;
  left: number;
  /** The largest `top` there is. */
  end: number;
  more: string;
}

function isScroller(element: Element): boolean {
  return scrolls(element, getComputedStyle(element).overflow);
}

/** Many apps keep the document still and scroll a pane, which a wheel over the middle of the window would move. */
function scrollerFor(element: Element | undefined): Element {
  const root = document.scrollingElement ?? document.documentElement;
  if (element) return lineOf(element).find(isScroller) ?? root;
  const middle = elementAt(innerWidth / 2, innerHeight / 2);
  const pane = middle && lineOf(middle).find(isScroller);
  const isLocked = [root, document.body].some((it) => it && getComputedStyle(it).overflowY === "hidden");
  if (moreBeyond(root) && !(pane && isLocked)) return root;
  const area = (it: Element): number => it.clientWidth * it.clientHeight;
  return pane ?? [...document.querySelectorAll("*")].filter(isScroller).sort((a, b) => area(b) - area(a))[0] ?? root;
}

/** The frame that a scroll is meant for: the target itself, or one that fills a page which can hardly move. */
export function frameToScroll(handle: ElementHandle | null): ElementHandle | undefined {
  const element = handle ? elementOf(handle) : elementAt(innerWidth / 2, innerHeight / 2);
  if (!element || !isFrame(element)) return undefined;
  const { scrollHeight, clientHeight } = scrollerFor(element);
  return handle || scrollHeight < clientHeight * 1.1 ? handleFor(element) : undefined;
}

export function scrollPosition(handle: ElementHandle): ScrollPosition {
  const box = elementOf(handle);
  const [top, left] = [Math.round(box.scrollTop), Math.round(box.scrollLeft)];
  return { top, left, end: box.scrollHeight - box.clientHeight, more: moreBeyond(box) };
}

/** A hidden tab draws no frames, and so gets no scroll event. */
function scrollEvent(box: Element): Promise<unknown> {
  const target = box === document.scrollingElement ? document : box;
  const fired = new Promise((resolve) => target.addEventListener("scroll", resolve, { once: true }));
  return Promise.race([fired, pause(document.hidden ? HIDDEN_PAINT_MS : SCROLL_EVENT_MS)]);
}

/** With no distance, brings the target into view, or goes down by most of a screen. */
export async function scroll(
  handle: ElementHandle | null,
  { deltaX, deltaY, to }: ScrollRequest,
): Promise<{ moved: boolean; box: ElementHandle }> {
  const element = handle ? elementOf(handle) : undefined;
  // A grid scrolls sideways in one box, and up and down in another around it.
  const axis = to || deltaY ? "y" : deltaX ? "x" : undefined;
  const box = (element && axis && scrollerAlong(element, axis)) || scrollerFor(element);
  const [top, left] = [box.scrollTop, box.scrollLeft];
  const behavior = "instant";
  beginAction();
  if (to) box.scrollTo({ top: to === "top" ? -box.scrollHeight : box.scrollHeight, behavior });
  else if (deltaX !== undefined || deltaY !== undefined) box.scrollBy({ left: deltaX, top: deltaY, behavior });
  else if (element && element !== box) element.scrollIntoView({ block: "center", behavior });
  else box.scrollBy({ top: box.clientHeight * 0.9, behavior });
  const moved = box.scrollTop !== top || box.scrollLeft !== left;
  // Scroll events and intersection observers, which fill virtual lists, run with frames.
  if (moved) await scrollEvent(box).then(() => nextFrames(1));
  return { moved, box: handleFor(box) };
}
