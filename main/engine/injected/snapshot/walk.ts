// One pass over the drawn tree that decides what a person sees. How each kind of element reads is in the writers.

import type { ControlPart } from "../../../contract/actions/lines";
import { renderVerbatim } from "../../../contract/actions/render-lines";
import { oneLine } from "../../../contract/text";
import { lineOf, shadowOf } from "../dom-tree";
import { isMarkedAsRow } from "../identity/repeats";
import { updateListeners } from "../listeners";
import { embeddedPdf } from "../pdfs";
import { shorten } from "../secrets/shorten";
import { Legibility } from "../visibility/legibility";
import { boxOf, Sight } from "../visibility/sight";
import { buildLines } from "./build-lines";
import { GeneratedContentIndex } from "./generated-content-rules";
import { InlineText } from "./inline-text";
import { type Control, LineBuffer, type Scope } from "./line-buffer";
import { Labels } from "./names";
import { controlRole } from "./roles";
import { isRestyledCell, isTableRow, placeCell, startRow } from "./table-columns";
import { type Box, ROOT_CONTEXT, type Visit, type WalkContext, type Walker, type WalkOptions } from "./walk-context";
import { writeIfClickable } from "./write-clickable";
import { writeControl, writeLabel } from "./write-controls";
import { EditorIndex, writeEditor } from "./write-editor";
import { isLaterPart } from "./write-row";
import { writeStructure } from "./write-structure";

const SKIPPED = new Set("script style template noscript head title desc defs datalist".split(" "));
const CELL_ROLES = /^(cell|gridcell|columnheader|rowheader)$/;
const HOST_TAGS = /^(div|span|section|article|aside|header|footer|main|nav|p)$/;
const { ELEMENT_NODE, TEXT_NODE } = Node;
const checkedHosts = new WeakSet<Element>();

class TreeWalk implements Walker {
  readonly buffer = new LineBuffer();
  readonly out = this.buffer.writer;
  readonly labels = new Labels();
  readonly #text: InlineText;
  readonly #editors = new EditorIndex();
  readonly #sight: Sight;
  context = ROOT_CONTEXT;
  #scope: Scope | undefined;

  constructor(
    readonly options: WalkOptions,
    private readonly legibility = new Legibility(),
    private readonly generatedContent = new GeneratedContentIndex(),
  ) {
    this.#text = new InlineText(this, legibility);
    this.#sight = new Sight(options.wanted !== undefined);
  }

  read(root: Element): LineBuffer {
    // An element's words are no more visible for being asked for alone.
    const outer = this.options.plain ? this.#sight.along(lineOf(root).slice(1)) : this.context;
    if (!outer) return this.buffer;
    this.context = outer;
    this.buffer.root = root;
    this.generatedContent.findIn(root);
    this.#editors.findIn(root);
    this.element(root);
    return this.buffer;
  }

  get hidesControls(): boolean {
    return this.context.unseen === "invisible" || this.context.unseen === "clipped";
  }

  writeText(text: string, scope: Scope): void {
    this.#text.write(text, scope);
  }

  addControl({ scope }: Visit, part: ControlPart, slot: number): Control {
    const control = { scope, role: part.role, name: "", address: "", isField: false, part, slot };
    this.buffer.controls.push(control);
    return control;
  }

  children(visit: Visit): void {
    const generates = this.generatedContent.has(visit.element);
    if (generates) this.#text.generated(visit, "::before");
    this.#childNodes(visit);
    if (generates) this.#text.generated(visit, "::after");
  }

  #childNodes(visit: Visit): void {
    const { element, tag } = visit;
    const shadow = shadowOf(element);
    const assigned = tag === "slot" ? (element as HTMLSlotElement).assignedNodes?.() : undefined;
    if (assigned?.length) {
      for (const node of assigned) this.#node(node, visit);
      return;
    }
    if (shadow) {
      this.buffer.shadowRoots.push(shadow);
      this.generatedContent.findIn(shadow);
      this.#editors.findIn(shadow);
    } else if (tag.includes("-")) this.#notePossibleHost(element);
    // Most elements hold only text, and asking for it whole spares the browser a wrapper for each node.
    if (!shadow && element.firstElementChild === null && tag !== "details") {
      const text = element.textContent;
      if (text) this.#text.node(element, text, visit);
      else if (HOST_TAGS.test(tag)) this.#notePossibleHost(element);
      return;
    }
    const closed = tag === "details" && !element.hasAttribute("open");
    for (let node = (shadow ?? element).firstChild; node; node = node.nextSibling) {
      if (!closed || node.nodeName === "SUMMARY") this.#node(node, visit);
    }
  }

  /** An element that takes up room with no content that we can see may have a closed shadow root. */
  #notePossibleHost(element: Element): void {
    if (checkedHosts.has(element)) return;
    checkedHosts.add(element);
    const { width, height } = element.getBoundingClientRect();
    if (width > 0 && height > 0) this.buffer.possibleHosts.push(element);
  }

  #node(node: Node, parent: Visit): void {
    const { nodeType } = node;
    if (nodeType === ELEMENT_NODE) this.element(node as Element);
    else if (nodeType === TEXT_NODE) this.#text.node(node, (node as Text).data, parent);
  }

  element(element: Element): void {
    const tag = element.localName;
    const box = SKIPPED.has(tag) ? undefined : boxOf(element, tag);
    if (!box) return;
    if (tag === "br") {
      this.out.break();
      return;
    }
    if (box.overflow !== "visible") this.buffer.clippers.push(element);
    const outer = this.context;
    const inner = this.#sight.within(box, outer);
    if (!inner) return;
    this.context = inner;
    if (tag === "object" || tag === "embed") this.#embedded(element);
    else this.#enter(box, outer);
    this.context = outer;
  }

  /** Of what a plugin draws, only a PDF can be read. */
  #embedded(element: Element): void {
    const pdf = this.context.unseen === "no" && embeddedPdf(element);
    if (pdf) this.out.writeLine(pdf);
  }

  unboxed(element: Element): void {
    const style = getComputedStyle(element);
    this.#enter(
      { element, tag: element.localName, style, display: "inline-block", overflow: "visible", position: "static" },
      this.context,
    );
  }

  showsValue(visit: Visit): boolean {
    return this.context.unseen === "no" && this.legibility.canReadValue(visit);
  }

  #enter({ element, tag, style, display, overflow, position }: Box, outer: WalkContext): void {
    const { buffer, out } = this;
    const hasAttributes = element.hasAttributes();
    const aria = hasAttributes ? element.getAttribute("role") : null;
    if (aria === "row" && isLaterPart(this, element)) return;
    const parent = this.#scope;
    const isRow = isMarkedAsRow(element, tag, aria, hasAttributes && display !== "inline");
    const scope: Scope = {
      element,
      parent,
      depth: parent ? parent.depth + 1 : 0,
      isRow,
      firstToken: out.position,
      endToken: 0,
      firstText: buffer.texts.length,
      endText: 0,
      firstValue: buffer.values.length,
      endValue: 0,
      lastColumn: 0,
      nextColumn: 0,
      isLegible: undefined,
      layer: undefined,
      likeness: undefined,
      whiteSpace: undefined,
    };
    this.#scope = scope;
    if (isRow && !this.context.inRow) this.context = { ...this.context, inRow: true };
    const visit = { element, tag, style, display, overflow, position, aria, hasAttributes, scope };
    const isInline = display === "inline" || display === "contents";
    const isBlock = isInline
      ? isTableRow(visit)
      : !display.startsWith("inline") && display !== "table-cell" && !display.startsWith("ruby");
    if (isBlock) out.break();
    else if (!isInline) out.space();
    // A link's parts may be laid out as cells.
    const isCell =
      (display === "table-cell" ? !outer.inControl || tag === "td" : isRestyledCell(visit)) ||
      (aria !== null && CELL_ROLES.test(aria));
    const columns = isCell ? placeCell(element, parent, hasAttributes) : 0;
    if (columns > 0 && outer.unseen === "no" && !outer.inButton) out.beginCell(columns);
    if (isCell || tag === "td" || tag === "th") this.options.cells?.push(scope);
    if (display === "table-row") startRow(scope);

    const role = this.hidesControls ? "" : controlRole(element, tag, aria, hasAttributes);
    const editor = this.hidesControls ? undefined : this.#editors.fieldOf(element, role);
    if (editor) writeEditor(this, visit, editor);
    else if (role) writeControl(this, visit, role);
    else if (tag === "label") writeLabel(this, visit);
    else writeIfClickable(this, visit, writeStructure);

    out.endPrefixes(scope.firstToken);
    if (isBlock) out.break();
    else if (!isInline) out.space();
    scope.endToken = out.position;
    scope.endText = buffer.texts.length;
    scope.endValue = buffer.values.length;
    this.#scope = parent;
  }
}

export function walk(root: Element, options: WalkOptions = {}): LineBuffer {
  updateListeners();
  return new TreeWalk(options).read(root);
}

/** Reads elements' words at one moment, so that what must be known of the whole page is found out only once. */
export function textReader(length: number): (element: Element) => string {
  updateListeners();
  const [legibility, generatedContent] = [new Legibility(), new GeneratedContentIndex()];
  return (element) => {
    const { writer } = new TreeWalk({ plain: true }, legibility, generatedContent).read(element);
    return shorten(oneLine(buildLines(writer.tokens).map(renderVerbatim).join(" ")), length);
  };
}

export function visibleText(element: Element, length: number): string {
  return textReader(length)(element);
}
