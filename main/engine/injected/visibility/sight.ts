// What an element's styles and place mean for whether its content is seen.
import { lineOf } from "../dom-tree";
import { type Box, ROOT_CONTEXT, type WalkContext } from "../snapshot/walk-context";
import { clippingOf, escapes, isPinned } from "./clipping";
import { HoverActions, isPopup } from "./hover-actions";
import { isFadingIn, isStruck, SHOWN } from "./visibility";

/** Styled checkboxes, selects and file pickers are transparent fields laid over a picture of one. */
const STYLED_FIELDS =
  "select,input[type=checkbox],input[type=radio],input[type=file],input[type=range],input[role=combobox]";

function isBox(display: string): boolean {
  return display !== "inline" && display !== "table-cell" && display !== "table-row" && display !== "contents";
}

function isPicker(element: Element, tag: string): boolean {
  return tag === "input" && (element as HTMLInputElement).type === "file";
}

/** Undefined if the element is not displayed. */
export function boxOf(element: Element, tag: string): Box | undefined {
  const style = getComputedStyle(element);
  const { display } = style;
  if (display === "none" && !isPicker(element, tag)) return undefined;
  if (!isBox(display)) return { element, tag, style, display, overflow: "visible", position: "static" };
  // A shorthand costs several times as much to read.
  const overflow = style.overflowY === "visible" ? "visible" : style.overflow;
  return { element, tag, style, display, overflow, position: style.position };
}

/** Serves one walk. */
export class Sight {
  readonly #hoverActions = new HoverActions();

  /** `entersTransparent` keeps the controls of every transparent element, and not only those of a row. */
  constructor(private readonly entersTransparent: boolean) {}

  /** The context of the element's content. Undefined if nothing in it can be seen. */
  within(box: Box, outer: WalkContext): WalkContext | undefined {
    const { element, tag, style, display, position } = box;
    if (isPicker(element, tag)) return outer;
    let context: WalkContext | undefined = outer;
    if (!element.checkVisibility(SHOWN)) {
      const change = this.#ofHidden(box, outer);
      context = change && { ...outer, ...change };
    } else if (outer.unseen === "invisible" || outer.awaitsHover)
      context = { ...outer, unseen: "no", awaitsHover: false };
    if (context && isBox(display)) context = this.#ofBox(box, context);
    if (!context) return undefined;
    const struck = tag === "del" || isStruck(style, display, position, outer.struck);
    return struck === outer.struck ? context : { ...context, struck };
  }

  /** The context of the first element's content, where `line` goes from it outwards. */
  along(line: Element[]): WalkContext | undefined {
    return line.reduceRight<WalkContext | undefined>((outer, element) => {
      const box = outer && boxOf(element, element.localName);
      return box && this.within(box, outer);
    }, ROOT_CONTEXT);
  }

  #ofHidden(box: Box, outer: WalkContext): Partial<WalkContext> | undefined {
    const { element, style, display } = box;
    const { unseen, inRow, inControl, awaitsHover } = outer;
    if (display !== "contents" && !element.checkVisibility()) return undefined;
    if (unseen === "clipped") return style.visibility === "visible" && style.opacity !== "0" ? {} : undefined;
    const isRowAction = (): boolean => unseen === "no" && !inControl && this.#hoverActions.showsOnHover(element, style);
    if (style.visibility !== "visible") {
      if (awaitsHover && (inControl || !isPopup(element, style))) return {};
      return !awaitsHover && isRowAction()
        ? { unseen: "transparent", awaitsHover: true }
        : { unseen: "invisible", awaitsHover: false };
    }
    if (style.opacity !== "0") return { unseen: unseen === "invisible" ? "no" : unseen };
    const isClosed = element.closest("[inert]") !== null || (box.overflow !== "visible" && style.height === "0px");
    if (isClosed) return undefined;
    if (isFadingIn(element, style) || element.matches(STYLED_FIELDS)) return {};
    return inRow || this.entersTransparent || isRowAction() ? { unseen: "transparent" } : undefined;
  }

  #ofBox({ element, tag, style, overflow, position }: Box, outer: WalkContext): WalkContext | undefined {
    const hasEscaped = outer.unseen === "clipped" && escapes(element, position, outer.clippedBy);
    const context: WalkContext = hasEscaped ? { ...outer, unseen: "no" } : outer;
    // A styled slider or select is a picture around a real one that nobody sees.
    if (tag === "input" && element.matches("[type=range],[role=combobox]")) return context;
    const clipping = clippingOf(element, style, overflow, position, context.pinned);
    if (!clipping) {
      if (style.contentVisibility === "hidden") return undefined;
      const pinned = overflow === "visible" && (position === "fixed" ? isPinned(element) : context.pinned);
      return pinned === context.pinned ? context : { ...context, pinned };
    }
    // A row's buttons keep their room while they wait off the page.
    if (clipping === "shifted" && context.inRow && context.unseen === "no")
      return { ...context, unseen: "transparent" };
    // What is clipped away may still hold a dialog or menu that is fixed to the viewport.
    if (clipping === "erased" || position === "fixed" || element.childElementCount === 0) return undefined;
    const outermost = context.unseen === "no" ? element : context.clippedBy;
    return { ...context, unseen: "clipped", clippedBy: clipping === "squeezed" ? outermost : undefined };
  }
}

/** Parked off the page or clipped away, as in a closed drawer. A field may be so behind a picture or an editor. */
export function isPutAway(element: Element): boolean {
  if (element.matches(`textarea,${STYLED_FIELDS}`)) return false;
  const context = new Sight(true).along(lineOf(element));
  return !context || context.unseen === "clipped";
}
