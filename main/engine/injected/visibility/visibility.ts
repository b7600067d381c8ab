// Whether a person could see an element, and what lies beyond its edges.

import { lineOf } from "../dom-tree";
import { imageOf } from "./image-maps";

export const CLEAR = "rgba(0, 0, 0, 0)";
export const SHOWN = { opacityProperty: true, visibilityProperty: true };

export function floats(position: string): boolean {
  return position === "absolute" || position === "fixed";
}

/** Transparent now, but about to fade in: either at once, or when it is scrolled to. */
export function isFadingIn(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.pointerEvents === "none") return false;
  if (element.getAnimations().some((animation) => animation.playState === "running")) return true;
  const fades = style.transitionDuration !== "0s" && /opacity|all/.test(style.transitionProperty);
  return fades && !floats(style.position) && element.getBoundingClientRect().top > innerHeight;
}

/** A line through an element runs through its content too, except for boxes that are laid out on their own. */
export function isStruck(style: CSSStyleDeclaration, display: string, position: string, isInStruck: boolean): boolean {
  if (style.textDecorationLine.includes("line-through")) return style.textDecorationColor !== CLEAR;
  return isInStruck && !display.startsWith("inline-") && !floats(position);
}

export function isWithin(inner: DOMRect, outer: DOMRect): boolean {
  return (
    inner.top >= outer.top && inner.bottom <= outer.bottom && inner.left >= outer.left && inner.right <= outer.right
  );
}

export function drawnText(element: Element): string {
  // biome-ignore lint/performance/useDomNodeTextContent: textContent has hidden text and no line breaks.
  return element instanceof HTMLElement ? element.innerText : element.textContent;
}

export function isVisible(element: Element): boolean {
  if (element instanceof HTMLAreaElement) return imageOf(element) !== undefined;
  if (!element.checkVisibility({ visibilityProperty: true })) {
    const style = getComputedStyle(element);
    return style.display === "contents" && [...element.children].some(isVisible);
  }
  const { width, height } = element.getBoundingClientRect();
  return (width > 0 && height > 0) || [...element.children].some(isVisible);
}

/** The directions in which a scrolling box has more, such as "above, below". */
export function moreBeyond(box: Element): string {
  const left = Math.abs(box.scrollLeft);
  const top = box.scrollTop < 0 ? box.scrollHeight - box.clientHeight + box.scrollTop : box.scrollTop;
  const directions = [
    top > 2 && "above",
    box.scrollHeight - box.clientHeight - top > 2 && "below",
    left > 2 && "left",
    box.scrollWidth - box.clientWidth - left > 2 && "right",
  ];
  return directions.filter(Boolean).join(", ");
}

/** The nearest box around the element, or itself, that can be scrolled in this direction. */
export function scrollerAlong(element: Element, axis: "x" | "y"): Element | undefined {
  return lineOf(element).find((box) => {
    const hasMore = axis === "x" ? box.scrollWidth > box.clientWidth + 1 : box.scrollHeight > box.clientHeight + 1;
    const overflow = hasMore ? getComputedStyle(box)[axis === "x" ? "overflowX" : "overflowY"] : "";
    return scrolls(box, overflow) || (axis === "y" && overflow === "hidden" && holdsSpacer(box));
  });
}

/** A virtual list that draws its own scroll bar hides its overflow, and gives one box the height of all its rows. */
function holdsSpacer({ firstElementChild: spacer, childElementCount, scrollHeight }: Element): boolean {
  const height = childElementCount === 1 && spacer instanceof HTMLElement && Number.parseFloat(spacer.style.height);
  return height !== false && Math.abs(height - scrollHeight) < 2;
}

export function scrolls(element: Element, overflow: string): boolean {
  if (!/auto|scroll/.test(overflow) || element === document.scrollingElement) return false;
  // The body's overflow belongs to the viewport unless the root has its own.
  if (element === document.body && getComputedStyle(document.documentElement).overflow === "visible") return false;
  return moreBeyond(element) !== "";
}
