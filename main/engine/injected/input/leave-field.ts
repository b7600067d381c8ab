// The browser fires `change`, and many pages save a field, only when the focus leaves it.
import { focusedElement, isAncestorOf } from "../dom-tree";
import { type ElementHandle, elementOf } from "../identity/handles";
import { isVisible } from "../visibility/visibility";
import { hasShortTimers } from "../wait/page-activity";
import { mayShowSuggestions } from "./reaction";

const SEARCHES = "[role=combobox],[role=searchbox],[type=search],[list],[aria-autocomplete=list],[aria-expanded=true]";
const VALUE_FIELDS =
  "textarea,select,[contenteditable],input:not([type=checkbox],[type=radio],[type=submit],[type=button],[type=search])";

let left: { field: HTMLElement; range: Range | undefined } | undefined;

/** The only field of a form or page is for a message, a search or a new item, which leaving might send. */
export function isLoneField(field: Element): boolean {
  const group = field.closest("form,dialog,[role=dialog]") ?? (field.getRootNode() as ParentNode);
  return ![...group.querySelectorAll(VALUE_FIELDS)].some((other) => other !== field && isVisible(other));
}

/** Says whether the field had the focus. */
export function leaveField(handle: ElementHandle): boolean {
  const focused = focusedElement();
  if (!(focused instanceof HTMLElement) || focused === document.body || !isAncestorOf(focused, elementOf(handle)))
    return false;
  const selection = getSelection();
  const range = focused.isContentEditable && selection?.rangeCount ? selection.getRangeAt(0).cloneRange() : undefined;
  left = { field: focused, range };
  focused.blur();
  return true;
}

/** `unsettled` means that suggestions may still be on their way. */
export function leaveUnlessSuggesting(handle: ElementHandle): "left" | "suggesting" | "unsettled" {
  const field = elementOf(handle);
  left = undefined;
  if (field.matches(SEARCHES) || mayShowSuggestions(field)) return "suggesting";
  if (hasShortTimers()) return "unsettled";
  leaveField(handle);
  return "left";
}

/** So that Enter still goes to the field. */
export function returnToField(): void {
  if (left?.field.isConnected && focusedElement() === document.body) {
    left.field.focus({ preventScroll: true });
    if (left.range) getSelection()?.collapse(left.range.endContainer, left.range.endOffset);
  }
  left = undefined;
}

/** Leaves a field whose suggestions, calendar or list is open, which mostly closes that. */
export function leaveIfOpen(handle: ElementHandle): boolean {
  const field = elementOf(handle);
  return (field.ariaExpanded === "true" || mayShowSuggestions(field)) && leaveField(handle);
}
