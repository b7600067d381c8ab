// Guesses what a page has put in the place of a field that it hides, as editors and boxes of tags do.
import { lineOf } from "../dom-tree";
import { type ElementHandle, elementOf, handleFor, mentionOf } from "../identity/handles";
import type { Message } from "../message";
import { isVisible } from "../visibility/visibility";

const TAKES_TEXT = "textarea,input:is(:not([type]),[type=text],[type=search],[type=email]),[contenteditable],iframe";

/** The only visible thing that takes text in the box around the field. */
export function nameStandIn(handle: ElementHandle): Message | undefined {
  const field = elementOf(handle);
  const [, box] = lineOf(field);
  if (!box || !field.matches("textarea,input")) return undefined;
  const [only, other] = [...box.querySelectorAll(TAKES_TEXT)].filter((each) => each !== field && isVisible(each));
  return only && !other ? mentionOf(only) : undefined;
}

/** The body of a frame that is an editor. */
export function editableBody(): ElementHandle | undefined {
  return document.body?.isContentEditable ? handleFor(document.body) : undefined;
}
