// Text in exactly the colour that lies behind it. Any doubt about what is painted there keeps the text.
import { holds, lineOf } from "./tree";

const CLEAR = "rgba(0, 0, 0, 0)";

function canvasColour(): string {
  const { colorScheme } = getComputedStyle(document.documentElement);
  const mayBeDark = colorScheme.includes("dark") || document.querySelector("meta[name=color-scheme]") !== null;
  return window === top && !mayBeDark ? "rgb(255, 255, 255)" : "";
}

function paintsMoreThanAColour(element: Element): boolean {
  const { backgroundImage, boxShadow, mixBlendMode, backdropFilter, borderImageSource } = getComputedStyle(element);
  const drawn = ["::before", "::after"].map((part) => getComputedStyle(element, part).content);
  const effects = [backgroundImage, backdropFilter, borderImageSource, ...drawn];
  return boxShadow.includes("inset") || mixBlendMode !== "normal" || effects.some((effect) => effect !== "none");
}

function hasOutline({ color, textShadow, webkitTextFillColor, webkitTextStrokeWidth }: CSSStyleDeclaration): boolean {
  return textShadow !== "none" || webkitTextFillColor !== color || webkitTextStrokeWidth !== "0px";
}

function overlaps(a: DOMRect, b: DOMRect): boolean {
  return a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
}

function isWithin(inner: DOMRect, outer: DOMRect): boolean {
  return (
    inner.top >= outer.top && inner.bottom <= outer.bottom && inner.left >= outer.left && inner.right <= outer.right
  );
}

/** Serves one walk. */
export class Camouflage {
  readonly #colours = new Map<Element | null, string>();
  #paintedBoxes: [Element, DOMRect][] | undefined;

  hides(element: Element, style: CSSStyleDeclaration, colour: string): boolean {
    if (colour !== this.#colourBehind(element) || !colour.startsWith("rgb(")) return false;
    if (!(element instanceof HTMLElement) || hasOutline(style)) return false;
    const box = element.getBoundingClientRect();
    if (box.height === 0) return false;
    for (const ancestor of lineOf(element)) {
      const { backgroundColor, position } = getComputedStyle(ancestor);
      if (paintsMoreThanAColour(ancestor)) return false;
      if (backgroundColor === CLEAR) {
        // Scrolling brings other things behind it.
        if (position === "fixed" || position === "sticky") return false;
      } else if (backgroundColor === colour && isWithin(box, ancestor.getBoundingClientRect())) break;
      else return false;
    }
    return !this.#painted().some(([other, area]) => overlaps(area, box) && !holds(other, element));
  }

  /** A quick guess, which `hides` checks. */
  #colourBehind(element: Element | null): string {
    let colour = this.#colours.get(element);
    if (colour === undefined) {
      colour = element ? getComputedStyle(element).backgroundColor : canvasColour();
      if (element && colour === CLEAR) colour = this.#colourBehind(element.parentElement);
      this.#colours.set(element, colour);
    }
    return colour;
  }

  #painted(): [Element, DOMRect][] {
    this.#paintedBoxes ??= Array.from(document.querySelectorAll("*"))
      .filter((element) => {
        if (element.shadowRoot || element.matches("img,video,canvas,svg,iframe,object,embed")) return true;
        const { backgroundColor, backgroundImage, position } = getComputedStyle(element);
        return backgroundColor !== CLEAR || backgroundImage !== "none" || position !== "static";
      })
      .map((element) => [element, element.getBoundingClientRect()]);
    return this.#paintedBoxes;
  }
}
