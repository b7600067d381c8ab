// The text that ::before and ::after draw.
import { foldSpace } from "../../../contract/text";
import { isErased, SMALLEST_TEXT } from "../visibility/clipping";
import { CLEAR, floats } from "../visibility/visibility";

export type Pseudo = "::before" | "::after";

export interface Generated {
  text: string;
  /** A badge, tooltip or tick, which comes and goes while its element stays the same thing. */
  isBadge: boolean;
}

const TOKENS = /attr\(([\w-]+)[^)]*\)|[\w-]+\((?:"(?:\\.|[^"\\])*"|[^)])*\)|"((?:\\.|[^"\\])*)"|\//g;
const ICON_FONT = /^[^,]*(icon|icomoon|awesome|glyph|symbols|fontello)/i;
const WORDS = /[\p{L}\p{N}\p{Sc}%]/u;
const TICK = /[×✓-✘]/;
const SIGN = /^[-+−]$/;
const MOST_PARTS = 3;

function unescaped(text: string): string {
  return text.replace(/\\(?:([\da-f]{1,6}) ?|(.))/gi, (_, code?: string, character = "") =>
    code ? String.fromCodePoint(Number.parseInt(code, 16)) : character,
  );
}

function drawnBy(element: Element, style: CSSStyleDeclaration): string {
  const { content } = style;
  if (content === "none") return "";
  let text = "";
  for (const [token, attribute, literal] of content.matchAll(TOKENS)) {
    // What follows a slash is for screen readers.
    if (token === "/") break;
    text += attribute ? (element.getAttribute(attribute) ?? "") : unescaped(literal ?? "");
  }
  text = foldSpace(text.replace(/\p{Co}/gu, ""));
  return text.trim() && style.display !== "none" && !ICON_FONT.test(style.fontFamily) ? text : "";
}

/** A diff's sign has a cell of its own, or stands before code. Before other words it is a bullet. */
function marksLine(element: Element, text: string, { whiteSpace, fontFamily }: CSSStyleDeclaration): boolean {
  return (
    SIGN.test(text.trim()) && (!element.textContent.trim() || whiteSpace.startsWith("pre") || /mono/i.test(fontFamily))
  );
}

/** All that the pseudo-element adds to the line of its element, punctuation too. */
export function drawnInLine(element: Element, pseudo: Pseudo): string {
  const style = getComputedStyle(element, pseudo);
  const text = drawnBy(element, style);
  if (!text || style.visibility !== "visible" || style.color === CLEAR || floats(style.position)) return "";
  const isPlaceholder = element.matches(":read-write") && !element.textContent.trim();
  return isPlaceholder || isUnreadable(style) ? "" : text;
}

/** Such as the bar between two links, or the point before a price's cents. A snapshot has no other use for these. */
export function punctuationAt(element: Element, pseudo: Pseudo): string {
  const text = drawnInLine(element, pseudo);
  return text && !generatedAt(element, pseudo, "visible") ? text : "";
}

function isUnreadable(style: CSSStyleDeclaration): boolean {
  const isSqueezed = style.overflow !== "visible" && /^[01]px$/.test(style.height);
  const isTiny = Number.parseFloat(style.fontSize) < SMALLEST_TEXT;
  return style.opacity === "0" || isSqueezed || isTiny || /^-\d{3}/.test(style.textIndent) || isErased(style);
}

/** `visibility` is the element's own, which is hidden while its row waits for the pointer. */
export function generatedAt(element: Element, pseudo: Pseudo, visibility: string): Generated | undefined {
  const style = getComputedStyle(element, pseudo);
  const text = drawnBy(element, style);
  if (!text) return undefined;
  const isSign = SIGN.test(text) && (pseudo === "::before" ? /^\p{Sc}?\d/u : /\d$/).test(element.textContent.trim());
  const isWords = isSign || WORDS.test(text);
  if (!isWords && !TICK.test(text) && !marksLine(element, text, style)) return undefined;
  if (style.visibility !== visibility || isUnreadable(style)) return undefined;
  const room = pseudo === "::before" ? style.marginInlineEnd : style.marginInlineStart;
  const standsApart = style.display !== "inline" || Number.parseFloat(room) > 0;
  return { text: standsApart ? ` ${text} ` : text, isBadge: !isWords || floats(style.position) };
}

/** For a control that shows no other words. A floating text of some length is a tooltip, there only at times. */
export function generatedName(control: Element): string {
  for (const element of [control, ...[...control.children].slice(0, MOST_PARTS)]) {
    for (const pseudo of ["::before", "::after"]) {
      const style = getComputedStyle(element, pseudo);
      const text = drawnBy(element, style).trim();
      if (text && (text.length === 1 || !floats(style.position))) return text;
    }
  }
  return "";
}
