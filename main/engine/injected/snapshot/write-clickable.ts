import type { ControlPart } from "../../../contract/actions/lines";
import { isPlainList } from "../identity/repeats";
import { listensToPointer } from "../listeners";
import { addState } from "./control-state";
import { guessName } from "./name-guesses";
import { ariaName, contentName } from "./names";
import { isBlank, type Token } from "./tokens";
import type { Visit, Walker } from "./walk-context";
import { isEditableBlock } from "./write-editor";

const LIST_TAGS = /^(ul|ol|table|tbody)$/;
const TABLE_PARTS = /^(tr|td|th|row|gridcell|columnheader|rowheader)$/;
const TABLE_STATES = "[aria-expanded],[aria-level],[aria-selected=true],[aria-sort$=scending]";
/** Such as a separator that listens for the pointer's passing. */
const THINNEST_TARGET = 6;
const LONGEST_LABEL = 40;

function isWordless(token: Token): boolean {
  return isBlank(token) || (typeof token !== "string" && token.kind === "control" && !token.wraps);
}

/** Gives a ref to what is clickable without a role: by a listener, a pointer cursor, or because it can be dragged. */
export function writeIfClickable(
  walker: Walker,
  visit: Visit,
  writeContent: (walker: Walker, visit: Visit) => void,
): void {
  const { element, tag, hasAttributes, scope } = visit;
  const { out, buffer, context: outer, options } = walker;
  const wanted = options.wanted?.has(element) || (outer.inEditor && isEditableBlock(element));
  if (!wanted && (options.plain || outer.inControl || walker.hidesControls || tag === "html" || tag === "body")) {
    writeContent(walker, visit);
    return;
  }
  const pointerCursor = visit.style.cursor === "pointer";
  const draggable = hasAttributes && element.getAttribute("draggable") === "true";
  const looksClickable = (pointerCursor && !outer.pointerCursor) || draggable;
  // A label listens only to pass the click on.
  const listens = tag !== "label" && listensToPointer(element, hasAttributes);
  const isList = listens && LIST_TAGS.test(tag);
  const isDelegated =
    (outer.delegates && (tag === "li" || (tag === "tr" && element.querySelector("td") !== null))) ||
    (outer.plainList !== undefined && outer.plainList === scope.parent?.element);
  const plainList = listens && !isList && isPlainList(element, looksClickable || scope.isRow) ? element : undefined;
  const focusable = hasAttributes && element.hasAttribute("tabindex") && (element as HTMLElement).tabIndex >= 0;
  if (pointerCursor !== outer.pointerCursor || isList || plainList) {
    walker.context = {
      ...outer,
      pointerCursor,
      delegates: outer.delegates || isList,
      plainList: plainList ?? outer.plainList,
    };
  }
  const hasState = hasAttributes && TABLE_PARTS.test(visit.aria ?? tag) && element.matches(TABLE_STATES);
  const isKept = wanted || hasState;
  const takesInput = looksClickable || listens || isDelegated || focusable;
  if (!(isKept || takesInput)) {
    writeContent(walker, visit);
    walker.context = outer;
    return;
  }
  const slot = out.prefix("");
  const [controlsBefore, written] = [buffer.controls.length, out.written];
  walker.context = { ...walker.context, clickable: element };
  writeContent(walker, visit);
  walker.context = outer;
  const inner = buffer.controls[controlsBefore];
  // A frame, dialog or scrolling box has its ref already, and a listener around controls is there for their sake.
  if (inner?.scope === scope || (inner && !isKept && !looksClickable && !(listens && scope.isRow))) return;
  const isWrapper =
    inner &&
    buffer.controls.length === controlsBefore + 1 &&
    inner.scope.firstText === scope.firstText &&
    inner.scope.endText === buffer.texts.length;
  const holdsOnlyControls = inner && !scope.isRow && out.tokens.slice(slot).every(isWordless);
  if ((isWrapper || holdsOnlyControls) && !isKept && !draggable) return;
  const part: ControlPart = { kind: "control", role: "" };
  if (draggable) part.draggable = true;
  if (out.written > written) {
    part.wraps = true;
    // The second line of a short label would read as the page's own text.
    if (!inner && !outer.inEditor && element.querySelector("br")) out.joinLines(slot + 1, out.position, LONGEST_LABEL);
  } else {
    const { width, height } = element.getBoundingClientRect();
    const least = looksClickable || visit.style.cursor !== "auto" ? 0 : THINNEST_TARGET;
    if (!wanted && Math.min(width, height) <= least) return;
    const name = ariaName(element) || contentName(element, "");
    part.tag = tag;
    part.name = name || guessName(element);
    if (part.name !== name) part.guessed = true;
    out.write(" ");
  }
  if (hasAttributes) addState(part, element);
  out.tokens[slot] = part;
  const isPressed = hasState || outer.inEditor || (inner ? looksClickable : takesInput);
  walker.addControl(visit, part, slot).isMereWrapper = part.wraps && !isPressed;
}
