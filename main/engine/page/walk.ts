// One pass over the drawn tree that decides what a person sees. How each kind of element reads is in the writers.
import { foldSpace, oneLine, shorten } from "../text";
import { updateListeners } from "./listeners";
import { Labels } from "./names";
import { controlRole } from "./roles";
import { type Control, type Scope, Sheet } from "./sheet";
import { isFadingIn, isInkless, isTuckedAway, SHOWN } from "./sight";
import { shadowOf } from "./tree";
import { writeControl, writeIfClickable, writeLabel } from "./write-controls";
import { writeStructure } from "./write-structure";

export interface WalkOptions {
  /** Only the words: no refs, roles or marks of structure. */
  plain?: boolean;
  /** Elements to treat as controls, whatever they are. */
  wanted?: ReadonlySet<Element>;
}

/** An element on its way into the outline. */
export interface Visit {
  element: Element;
  tag: string;
  style: CSSStyleDeclaration;
  display: string;
  overflow: string;
  position: string;
  aria: string | null;
  hasAttributes: boolean;
  scope: Scope;
}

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

const SKIPPED = new Set("script style template noscript head title desc defs datalist object embed".split(" "));
const ROW_ROLES = /^(row|listitem|article)$/;
const CELL_ROLES = /^(cell|gridcell|columnheader|rowheader)$/;
const ROW_CLASSES = /(^|[\s_-])(item|card|entry|record)(\s|$)/;
const HOST_TAGS = /^(div|span|section|article|aside|header|footer|main|nav|p)$/;
const checkedHosts = new WeakSet<Element>();

export class Walker {
  readonly sheet = new Sheet();
  readonly out = this.sheet.writer;
  readonly labels = new Labels();
  context: Context = {
    unseen: "no",
    muted: false,
    inButton: false,
    inControl: false,
    inRow: false,
    pointerCursor: false,
    delegates: false,
  };
  #scope: Scope | undefined;
  /** The current element or its parent has attributes. Bare text is not worth asking the colour of. */
  #isStyled = false;
  #hasAttributes = false;

  constructor(readonly options: WalkOptions) {}

  /** Not even controls count here. */
  get isBlind(): boolean {
    return this.context.unseen === "invisible" || this.context.unseen === "clipped";
  }

  /** Runs `write` with a changed context. */
  within(change: Partial<Context>, write: () => void): void {
    const outer = this.context;
    this.context = { ...outer, ...change };
    write();
    this.context = outer;
  }

  addControl({ scope }: Visit, role: string, slot: number): Control {
    const control = { scope, role, name: "", address: "", isField: false, slot };
    this.sheet.controls.push(control);
    return control;
  }

  children({ element, tag, style }: Visit): void {
    const shadow = shadowOf(element);
    const assigned = tag === "slot" ? (element as HTMLSlotElement).assignedNodes?.() : undefined;
    if (assigned?.length) {
      for (const node of assigned) this.#node(node, style);
      return;
    }
    if (shadow) this.sheet.shadowRoots.push(shadow);
    else if (tag.includes("-")) this.#suspect(element);
    // Most elements hold only text, and asking for it whole spares the browser a wrapper for each node.
    if (!shadow && element.childElementCount === 0 && tag !== "details") {
      const text = element.textContent;
      if (text) this.#words(text, style);
      else if (HOST_TAGS.test(tag)) this.#suspect(element);
      return;
    }
    const closed = tag === "details" && !element.hasAttribute("open");
    for (let node = (shadow ?? element).firstChild; node; node = node.nextSibling) {
      if (!closed || node.nodeName === "SUMMARY") this.#node(node, style);
    }
  }

  text(text: string): void {
    const { unseen, muted, inButton } = this.context;
    if (unseen !== "no") return;
    if (!inButton) this.sheet.texts.push(text.trim());
    if (!muted) this.out.write(text);
  }

  #suspect(element: Element): void {
    if (checkedHosts.has(element)) return;
    checkedHosts.add(element);
    const { width, height } = element.getBoundingClientRect();
    if (width > 0 && height > 0) this.sheet.possibleHosts.push(element);
  }

  #node(node: Node, parentStyle: CSSStyleDeclaration): void {
    if (node instanceof Element) this.element(node);
    else if (node instanceof Text) this.#words(node.data, parentStyle);
  }

  #words(data: string, parentStyle: CSSStyleDeclaration): void {
    const text = foldSpace(data);
    const keepsLines = text !== data && data.includes("\n") && /^(pre|break)/.test(parentStyle.whiteSpace);
    if (keepsLines && this.context.unseen === "no" && !this.context.muted) {
      if (text !== " ") this.sheet.texts.push(text.trim());
      this.out.writePreformatted(data);
    } else if (text === " ") this.out.space();
    else if (text && (this.context.inControl || !this.#isStyled || !isInkless(parentStyle))) this.text(text);
  }

  /** How an element that failed the quick test of visibility changes the context; nothing if it is out altogether. */
  #dimmed(element: Element, tag: string, style: CSSStyleDeclaration): Partial<Context> | undefined {
    const { unseen, inRow } = this.context;
    if (style.display !== "contents" && !element.checkVisibility()) return undefined;
    if (unseen === "clipped") return style.visibility === "visible" && style.opacity !== "0" ? {} : undefined;
    if (style.visibility !== "visible") return { unseen: "invisible" };
    if (style.opacity !== "0") return { unseen: unseen === "invisible" ? "no" : unseen };
    if (isFadingIn(element, style)) return {};
    // Styled checkboxes, selects and file pickers are transparent fields laid over a picture of one.
    if (
      tag === "select" ||
      element.matches("input[type=checkbox],input[type=radio],input[type=file],input[type=range]")
    )
      return {};
    return inRow || this.options.wanted ? { unseen: "transparent" } : undefined;
  }

  element(element: Element): void {
    const tag = element.localName;
    if (SKIPPED.has(tag)) return;
    const style = getComputedStyle(element);
    const { display } = style;
    const isPicker = tag === "input" && (element as HTMLInputElement).type === "file";
    if (display === "none" && !isPicker) return;
    if (tag === "br") {
      this.out.break();
      return;
    }
    const outer = this.context;
    if (!isPicker && !element.checkVisibility(SHOWN)) {
      const change = this.#dimmed(element, tag, style);
      if (!change) return;
      this.context = { ...outer, ...change };
    } else if (outer.unseen === "invisible" && !isPicker) this.context = { ...outer, unseen: "no" };

    const isBox = display !== "inline" && display !== "table-cell" && display !== "table-row" && display !== "contents";
    const overflow = isBox ? style.overflow : "visible";
    const position = isBox ? style.position : "static";
    if (overflow !== "visible") this.sheet.clippers.push(element);
    if (position === "fixed" && outer.unseen === "clipped") this.context = { ...this.context, unseen: "no" };
    // A styled slider is a picture around a real one that nobody sees.
    const isStyledOver = isPicker || (tag === "input" && (element as HTMLInputElement).type === "range");
    const isTucked = isBox && !isStyledOver && isTuckedAway(element, style, overflow, position);
    if (isTucked) this.context = { ...this.context, unseen: "clipped" };
    // What is tucked away may still hold a dialog or menu that is fixed to the viewport.
    const isOut = isTucked
      ? position === "fixed" || element.childElementCount === 0
      : isBox && style.contentVisibility === "hidden";
    if (!isOut) this.#enter(element, tag, style, display, overflow, position);
    this.context = outer;
  }

  #enter(
    element: Element,
    tag: string,
    style: CSSStyleDeclaration,
    display: string,
    overflow: string,
    position: string,
  ): void {
    const { sheet, out } = this;
    const hasAttributes = element.hasAttributes();
    const aria = hasAttributes ? element.getAttribute("role") : null;
    const parent = this.#scope;
    const isRow =
      tag === "tr" ||
      tag === "li" ||
      (aria !== null && ROW_ROLES.test(aria)) ||
      (hasAttributes && display !== "inline" && ROW_CLASSES.test(element.getAttribute("class") ?? ""));
    const scope: Scope = {
      element,
      parent,
      depth: parent ? parent.depth + 1 : 0,
      isRow,
      firstPart: out.position,
      endPart: 0,
      firstText: sheet.texts.length,
      endText: 0,
      firstValue: sheet.values.length,
      endValue: 0,
    };
    const [wasStyled, hadAttributes] = [this.#isStyled, this.#hasAttributes];
    this.#scope = scope;
    this.#isStyled = hasAttributes || hadAttributes;
    this.#hasAttributes = hasAttributes;
    if (isRow && !this.context.inRow) this.context = { ...this.context, inRow: true };
    const visit = { element, tag, style, display, overflow, position, aria, hasAttributes, scope };
    const isInline = display === "inline" || display === "contents";
    const isBlock =
      !isInline && !display.startsWith("inline") && display !== "table-cell" && !display.startsWith("ruby");
    if (isBlock) out.break();
    else if (!isInline) out.space();
    const isCell = display === "table-cell" || (aria !== null && CELL_ROLES.test(aria));
    if (isCell && this.context.unseen === "no" && !this.context.inButton && element.previousElementSibling)
      out.prefix(" | ");

    const role = this.isBlind ? "" : controlRole(element, tag, aria, hasAttributes);
    if (role) writeControl(this, visit, role);
    else if (tag === "label") writeLabel(this, visit);
    else writeIfClickable(this, visit, writeStructure);

    if (isBlock) out.break();
    else if (!isInline) out.space();
    scope.endPart = out.position;
    scope.endText = sheet.texts.length;
    scope.endValue = sheet.values.length;
    this.#scope = parent;
    this.#isStyled = wasStyled;
    this.#hasAttributes = hadAttributes;
  }
}

export function walk(root: Element, options: WalkOptions = {}): Sheet {
  updateListeners();
  const walker = new Walker(options);
  walker.element(root);
  return walker.sheet;
}

export function visibleText(element: Element, length: number): string {
  return shorten(oneLine(walk(element, { plain: true }).writer.parts.join("")), length);
}
