// Whether a person could see an element, and what lies beyond its edges.

export const SHOWN = { opacityProperty: true, visibilityProperty: true };

/** Transparent now, but about to fade in: either at once, or when it is scrolled to. */
export function isFadingIn(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.pointerEvents === "none") return false;
  if (element.getAnimations().some((animation) => animation.playState === "running")) return true;
  const fades = style.transitionDuration !== "0s" && /opacity|all/.test(style.transitionProperty);
  return fades && !/absolute|fixed/.test(style.position) && element.getBoundingClientRect().top > innerHeight;
}

/** Squeezed to nothing, clipped away, or parked where no scrolling reaches. */
export function isTuckedAway(
  element: Element,
  style: CSSStyleDeclaration,
  overflow: string,
  position: string,
): boolean {
  if (style.transform.startsWith("matrix(0, 0, 0, 0") || /^inset\((50|100)%\)$/.test(style.clipPath)) {
    return element.getAnimations().length === 0;
  }
  const clips = overflow !== "visible";
  const floats = position === "absolute" || position === "fixed";
  if (!clips && !floats) return false;
  if (element === document.body || element === document.documentElement) return false;
  const box = element.getBoundingClientRect();
  if (clips && (box.width <= 1 || box.height <= 1)) return true;
  if (!floats) return false;
  if (/^rect\(([01]px,? ?){4}\)$/.test(style.clip)) return true;
  if (box.width === 0 || box.height === 0) return false;
  if (position === "fixed")
    return box.right <= 0 || box.bottom <= 0 || box.left >= innerWidth || box.top >= innerHeight;
  // Rows of a virtual list are also above the viewport, but not above their container.
  if (!(element instanceof HTMLElement) || style.direction === "rtl") return false;
  const before = (offset: number, size: number, edge: number): boolean => offset + size <= 0 && edge <= 0;
  return (
    before(element.offsetLeft, box.width, box.right + scrollX) ||
    before(element.offsetTop, box.height, box.bottom + scrollY)
  );
}

/** Text with no size or no colour. Gradient text has no colour either, but is painted by a background. */
export function isInkless(style: CSSStyleDeclaration, colour: string): boolean {
  if (style.fontSize === "0px") return true;
  return colour === "rgba(0, 0, 0, 0)" && style.backgroundClip !== "text" && style.textShadow === "none";
}

export function drawnText(element: Element): string {
  // biome-ignore lint/performance/useDomNodeTextContent: textContent has hidden text and no line breaks.
  return element instanceof HTMLElement ? element.innerText : element.textContent;
}

export function isVisible(element: Element): boolean {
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

export function scrolls(element: Element, overflow: string): boolean {
  if (!/auto|scroll/.test(overflow) || element === document.scrollingElement) return false;
  // The body's overflow belongs to the viewport unless the root has its own.
  if (element === document.body && getComputedStyle(document.documentElement).overflow === "visible") return false;
  return moreBeyond(element) !== "";
}

/** A dimmed sheet over the whole viewport makes a modal, whatever its markup says. */
export function isBackdrop(element: Element, style: CSSStyleDeclaration): boolean {
  if (!/^rgba\(.*, 0\.\d+\)$|\/ 0\.\d+\)$/.test(style.backgroundColor) || style.pointerEvents === "none") return false;
  const { width, height } = element.getBoundingClientRect();
  return width >= innerWidth * 0.95 && height >= innerHeight * 0.95;
}
