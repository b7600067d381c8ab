// Where the texts of two inline elements touch in the markup, but do not read as one word or number.
import { isBesideSecret } from "../secrets/split-secrets";
import { punctuationAt } from "./generated-content";
import type { Scope } from "./line-buffer";

export interface Boundary {
  gap?: string;
  isRaised?: boolean;
}

const ENDS_WORD = /[\p{L}\p{N}]$/u;
const STARTS_WORD = /^([\p{L}\p{N}\p{Sc}]|[-−+]\d)/u;
const NARROWEST_GAP = 4;

/** The elements that end, and those that begin, between two texts. */
function edgesBetween(before: Scope, after: Scope): [Element[], Element[]] {
  const [ended, begun]: [Element[], Element[]] = [[], []];
  let [left, right]: (Scope | undefined)[] = [before, after];
  while (left && right && left !== right) {
    if (left.depth >= right.depth) {
      ended.push(left.element);
      left = left.parent;
    } else {
      begun.push(right.element);
      right = right.parent;
    }
  }
  return [ended, begun];
}

function isRaised(element: Element): boolean {
  if (element.localName === "sup") return true;
  const { verticalAlign, fontSize } = getComputedStyle(element);
  if (!verticalAlign.endsWith("top") || !element.parentElement) return verticalAlign === "super";
  return Number.parseFloat(fontSize) < Number.parseFloat(getComputedStyle(element.parentElement).fontSize);
}

function spacingAt(elements: Element[], side: "start" | "end"): number {
  let room = 0;
  // A search's highlight is padded, and lies in the middle of a word.
  for (const element of elements.filter(({ localName }) => localName !== "mark")) {
    const style = getComputedStyle(element);
    for (const kind of ["margin", "padding"])
      room += Number.parseFloat(style.getPropertyValue(`${kind}-inline-${side}`)) || 0;
  }
  return room;
}

/** What stands between a text and the one before it, when the markup has no white space there. */
export function boundaryBetween(tail: string, before: Scope, text: string, after: Scope): Boundary {
  if (before === after || !STARTS_WORD.test(text) || !ENDS_WORD.test(tail.slice(-2))) return {};
  const [ended, begun] = edgesBetween(before, after);
  const punctuation = [
    ...ended.map((element) => punctuationAt(element, "::after")),
    ...begun.toReversed().map((element) => punctuationAt(element, "::before")),
  ].join("");
  if (punctuation && !isBesideSecret(after.element)) return { gap: punctuation };
  if (/\d/.test(tail.slice(-1)) && /^[-−+]?\d/.test(text)) {
    if (ended.some(isRaised)) return { gap: " " };
    if (begun.some(isRaised)) return { isRaised: true };
  }
  return spacingAt(ended, "end") + spacingAt(begun, "start") >= NARROWEST_GAP ? { gap: " " } : {};
}
