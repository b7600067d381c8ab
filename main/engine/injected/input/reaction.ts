// How the page has answered the keys that a field got since it was given the focus.
import { oneLine } from "../../../contract/text";
import { REACTION_MS } from "../../run/timeouts";
import { isAncestorOf, lineOf } from "../dom-tree";
import { type ElementHandle, elementOf } from "../identity/handles";
import { listensToKeys } from "../listeners";
import { floats, isVisible } from "../visibility/visibility";

const MOST_NOTED = 200;
const NEAR_PX = 60;
const TAG_BOX_DEPTH = 3;
const MESSAGE = "[role=alert],[role=status],output";
const REMOVER = "a,button,[role=button]";
const CHOICES = "li,a[href],[role=option],[role=listbox]";

/** The elements outside the field that were added, shown, or given new text. */
let changed = new Set<Element>();
let keys: KeyboardEvent[] = [];
let stopWatching = (): void => {};

export function watchReaction(field: Element): void {
  stopWatching();
  [changed, keys] = [new Set(), []];
  const observer = new MutationObserver((records) => {
    for (const { target, addedNodes } of records) {
      for (const node of addedNodes.length > 0 ? addedNodes : [target]) {
        const element = node instanceof Element ? node : node.parentElement;
        if (element && changed.size < MOST_NOTED && !field.contains(element)) changed.add(element);
      }
    }
  });
  const options = { subtree: true, childList: true, characterData: true, attributeFilter: ["hidden", "style"] };
  for (const root of new Set([document, field.getRootNode()])) observer.observe(root, options);
  const noteKey = (event: KeyboardEvent): void => void keys.push(event);
  addEventListener("keydown", noteKey, true);
  const timer = setTimeout(() => stopWatching(), REACTION_MS);
  stopWatching = () => {
    observer.disconnect();
    removeEventListener("keydown", noteKey, true);
    clearTimeout(timer);
  };
}

/** A guess: something that floats, or that offers choices, has come up right by the field. */
export function mayShowSuggestions(field: Element): boolean {
  const own = field.getBoundingClientRect();
  const isBeside = (element: Element): boolean => {
    const { top, bottom, left, right } = element.getBoundingClientRect();
    return top < own.bottom + NEAR_PX && bottom > own.top - NEAR_PX && left < own.right && right > own.left;
  };
  const isPopup = (at: Element): boolean => floats(getComputedStyle(at).position) && !isAncestorOf(at, field);
  return [...changed].some((element) => {
    if (isAncestorOf(element, field) || !element.textContent.trim() || !isVisible(element)) return false;
    const popup = lineOf(element).findLast(isPopup);
    return (popup || element.matches(`${CHOICES},:has(${CHOICES})`)) && isBeside(popup ?? element);
  });
}

/** The page has written the text somewhere else, as a terminal does on its command line. */
export function wasEchoed(text: string): boolean {
  const words = oneLine(text);
  return words !== "" && [...changed].some((element) => oneLine(element.textContent).includes(words));
}

/** Each item has come up as a text of its own, in the field's box and before the field, where no message about it stands. */
export function becameTags(handle: ElementHandle, items: string[]): boolean {
  const field = elementOf(handle);
  const box = lineOf(field)
    .slice(0, TAG_BOX_DEPTH + 1)
    .at(-1);
  const isTag = (element: Element): boolean =>
    element.compareDocumentPosition(field) === Node.DOCUMENT_POSITION_FOLLOWING &&
    box?.contains(element) === true &&
    !element.closest(MESSAGE) &&
    isVisible(element);
  const wordsOf = (node: Node): string =>
    Array.from(node.childNodes, (child) => {
      if (child instanceof Element) return child.matches(REMOVER) ? "" : wordsOf(child);
      return child instanceof Text ? child.data : "";
    }).join("");
  // A tag may end in its separator, or in a sign to remove it.
  const bare = (text: string): string => oneLine(text).replace(/[\s,;×✕✖]+$/, "");
  const labels = [...changed].filter(isTag).map((tag) => bare(wordsOf(tag)));
  return items.every((item) => labels.includes(bare(item)));
}

/** Whether anything shows that the keys were heard. A canvas shows nothing to a script. */
export function wereKeysHeard(handle: ElementHandle): boolean {
  const element = elementOf(handle);
  const hasOwnEars = listensToKeys(element) || element.matches("canvas,:has(canvas)");
  return hasOwnEars || changed.size > 0 || keys.some(({ defaultPrevented }) => defaultPrevented);
}
