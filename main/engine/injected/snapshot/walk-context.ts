// What the walk shares with the code that writes each kind of element.
import type { ControlPart } from "../../../contract/actions/lines";
import type { Control, LineBuffer, Scope } from "./line-buffer";
import type { Labels } from "./names";
import type { TokenWriter } from "./token-writer";

export interface WalkOptions {
  /** Only the words: no controls, headings or bullets. */
  plain?: boolean;
  /** Among those words, `[x]` stands for a ticked box or radio button. */
  marksTicks?: boolean;
  /** Pictures and icons are named among those words. */
  namesPictures?: boolean;
  /** Elements to treat as controls, whatever they are. */
  wanted?: ReadonlySet<Element>;
  /** Gains each element whose own text is read. */
  read?: Set<Element>;
  /** Gains each cell of a table. */
  cells?: Scope[];
}

/** An element, with the styles that were already looked up for it. */
export interface Box {
  element: Element;
  tag: string;
  style: CSSStyleDeclaration;
  display: string;
  overflow: string;
  position: string;
}

/** The element that is being read. */
export interface Visit extends Box {
  aria: string | null;
  hasAttributes: boolean;
  scope: Scope;
}

/** What an element passes down to its content. */
export interface WalkContext {
  /** Why its text cannot be seen. The controls of a transparent row are still listed, since hovering shows them. */
  unseen: "no" | "invisible" | "clipped" | "transparent";
  /** The outermost box that is too small to show the content, which a positioned descendant may still escape. */
  clippedBy: Element | undefined;
  /** Invisible only until the pointer is over its row. */
  awaitsHover: boolean;
  /** In a box that is fixed within the viewport, so that no scrolling shows what lies outside that. */
  pinned: boolean;
  struck: boolean;
  /** The text names a button, and so says nothing of the record. */
  inButton: boolean;
  inControl: boolean;
  /** Inside a rich editor, whose blocks get refs. */
  inEditor: boolean;
  /** The nearest element that may get a ref without having a role. */
  clickable: Element | undefined;
  inRow: boolean;
  pointerCursor: boolean;
  /** Inside a list or table that listens for clicks on behalf of its rows. */
  delegates: boolean;
  /** Any other element that listens on behalf of its children. */
  plainList: Element | undefined;
}

export interface Walker {
  readonly options: WalkOptions;
  readonly buffer: LineBuffer;
  readonly out: TokenWriter;
  readonly labels: Labels;
  context: WalkContext;
  /** Whether controls are left out here, as text is wherever the context is `unseen`. */
  readonly hidesControls: boolean;
  /** Lists the element as a control, whose part is at position `slot` of the tokens. */
  addControl(visit: Visit, part: ControlPart, slot: number): Control;
  children(visit: Visit): void;
  element(element: Element): void;
  /** Reads an element that is seen though it has no box, such as an image map's area. */
  unboxed(element: Element): void;
  /** Whether a person could read the value that the field shows. */
  showsValue(visit: Visit): boolean;
  /** Writes words that stand for the element, such as a picture's. */
  writeText(text: string, scope: Scope): void;
}

export const ROOT_CONTEXT: WalkContext = {
  unseen: "no",
  clippedBy: undefined,
  awaitsHover: false,
  pinned: false,
  struck: false,
  inButton: false,
  inControl: false,
  inEditor: false,
  clickable: undefined,
  inRow: false,
  pointerCursor: false,
  delegates: false,
  plainList: undefined,
};
