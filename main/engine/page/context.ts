import { isFadingIn } from "./sight";

/** What an element passes down to its content. */
export interface Context {
  /** Controls in a transparent row still count, since hovering shows them. */
  unseen: "no" | "invisible" | "clipped" | "transparent";
  /** The text is already part of a field's name. */
  muted: boolean;
  /** The text names a button, and so says nothing of the record. */
  inButton: boolean;
  inControl: boolean;
  inRow: boolean;
  pointerCursor: boolean;
  /** A list or table that listens on behalf of its rows. */
  delegates: boolean;
}

export const OUTERMOST: Context = {
  unseen: "no",
  muted: false,
  inButton: false,
  inControl: false,
  inRow: false,
  pointerCursor: false,
  delegates: false,
};

/** Styled checkboxes, selects and file pickers are transparent fields laid over a picture of one. */
const LAID_OVER = "select,input[type=checkbox],input[type=radio],input[type=file],input[type=range]";

/** How an element that failed the quick test of visibility changes the context; nothing if it is out altogether. */
export function dimmed(
  element: Element,
  style: CSSStyleDeclaration,
  { unseen, inRow }: Context,
  isSearching: boolean,
): Partial<Context> | undefined {
  if (style.display !== "contents" && !element.checkVisibility()) return undefined;
  if (unseen === "clipped") return style.visibility === "visible" && style.opacity !== "0" ? {} : undefined;
  if (style.visibility !== "visible") return { unseen: "invisible" };
  if (style.opacity !== "0") return { unseen: unseen === "invisible" ? "no" : unseen };
  if (isFadingIn(element, style) || element.matches(LAID_OVER)) return {};
  return inRow || isSearching ? { unseen: "transparent" } : undefined;
}
