import type { ControlPart } from "../../../contract/actions/lines";
import type { RecordSeen } from "../identity/record-seen";
import type { Layer } from "../visibility/layers";
import type { Likeness } from "../visibility/likeness";
import { TokenWriter } from "./token-writer";

/** An element, and the stretches of the buffer's tokens, texts and values that came from it. */
export interface Scope {
  element: Element;
  parent: Scope | undefined;
  depth: number;
  isRow: boolean;
  firstToken: number;
  endToken: number;
  firstText: number;
  endText: number;
  firstValue: number;
  endValue: number;
  /** In a row: the column of its last cell, and the first column past that cell. */
  lastColumn: number;
  nextColumn: number;
  /** By column, how many more rows a cell covers: in a table's section from its next row on, and in a row from itself. */
  rowsSpanned?: number[];
  spannedFromAbove?: number[];
  /** Whether its own text can be told from the background. Kept, since a paragraph has many text nodes. */
  isLegible: boolean | undefined;
  /** Looked up when a text needs them. */
  layer: Layer | undefined;
  likeness: Likeness | undefined;
  whiteSpace: string | undefined;
  /** In a numbered list. */
  nextNumber?: number;
  /** Worked out on demand, when it is a record or a list of records. */
  texts?: string[];
  record?: RecordSeen;
  peers?: string[][];
}

/** An element that gets a ref. */
export interface Control {
  scope: Scope;
  /** Empty for an element that is merely clickable, or that was asked for. */
  role: string;
  name: string;
  /** Where a link leads. */
  address: string;
  isField: boolean;
  /** A frame, dialog or region. It belongs to no record: it stays the same thing whatever stands around it. */
  isContainer?: true;
  /** It only holds other content, and would be no control had it not been asked for. */
  isMereWrapper?: boolean;
  /** How it appears in the lines, and the position of that among the tokens. */
  part: ControlPart;
  slot: number;
  /** The repeated box around it that tells it from controls that read alike. */
  card?: Scope;
  /** The last control before it that reads alike. */
  twin?: Control;
}

/** A table row's tokens. The first is spare, for what parts it from the text before it. */
export interface RowStretch {
  start: number;
  end: number;
}

/** All that one walk over the page, or a part of it, found. */
export class LineBuffer {
  readonly writer = new TokenWriter();
  readonly controls: Control[] = [];
  /** The rows so far that are in no other finished row. */
  readonly rows: RowStretch[] = [];
  /** The element at which the walk began. */
  root: Element | undefined;
  /** Visible texts and field values in reading order, from which records are cut. */
  readonly texts: string[] = [];
  readonly values: string[] = [];
  /** Elements that may hide a closed shadow root that the probe did not see being made. */
  readonly possibleHosts: Element[] = [];
  readonly shadowRoots: ShadowRoot[] = [];
  /** Boxes that cut their content off, and so can be scrolled. */
  readonly clippers: Element[] = [];
  readonly modals: Scope[] = [];
  asksToSignIn = false;
  /** Fixed boxes: empty ones that dim the page, and those that say something. */
  readonly backdrops: Scope[] = [];
  readonly panels: Scope[] = [];
  /** Spinners, progress bars and parts marked busy. */
  readonly busySigns: Element[] = [];
}
