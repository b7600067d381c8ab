// Writes a table's row as one line, with any table in its cells kept from passing for its own columns.
import { type GridRow, gridAround, gridRowsOf, NUMBERED_ROW } from "../grid-rows";
import { isVisible } from "../visibility/visibility";
import type { LineBuffer, RowStretch } from "./line-buffer";
import { BREAK, HEADER_ROW, isBlank, type Token } from "./tokens";
import type { Visit, Walker } from "./walk-context";

/** Up to this length, what is in a row is read as one line. */
export const LONGEST_ROW = 600;

const startsCell = (token: Token): boolean => typeof token === "object" && token.kind === "nextCell";
const saysSomething = (token: Token): boolean => !isBlank(token) && !startsCell(token) && token !== HEADER_ROW;

/** Makes inner rows plain text. A bar in a cell's text gets a backslash when it is rendered. */
function foldIntoCells(tokens: Token[], rows: RowStretch[]): void {
  const followsRow = rows.map(
    ({ start }, index) => index > 0 && !tokens.slice(rows[index - 1]?.end, start).some(startsCell),
  );
  for (const [index, { start, end }] of rows.entries()) {
    const own = tokens.slice(start, end);
    // A row by itself has no columns to keep to, and is often a layout, such as an icon beside a label.
    const isAlone = !followsRow[index] && !followsRow[index + 1];
    const [first, last] = isAlone ? [own.findIndex(saysSomething), own.findLastIndex(saysSomething)] : [0, own.length];
    for (const [at, token] of own.entries()) {
      if (token === HEADER_ROW) tokens[start + at] = "";
      else if (typeof token === "object" && token.kind === "nextCell")
        tokens[start + at] = at > first && at < last ? `${" |".repeat(token.columns)} ` : " ";
    }
    if (followsRow[index]) tokens[start] = " // ";
  }
}

function joinAroundTables({ out }: Walker, start: number, inner: RowStretch[]): void {
  const { tokens, position } = out;
  const starts = [start, ...inner.map(({ end }) => end)];
  const hasOwnCells = starts.some((from, index) => tokens.slice(from, inner[index]?.start).some(startsCell));
  // A row with a single cell only frames what is in it.
  if (!hasOwnCells) out.joinLines(start, position, LONGEST_ROW);
  else if (out.joinRow(start, position, LONGEST_ROW)) foldIntoCells(tokens, inner);
  else for (const row of inner) if (tokens.slice(row.start, row.end).some(startsCell)) tokens[row.start] = BREAK;
}

/** For each walk, the rows that it has put together, by their parts. Null for a row that is no grid's. */
const gridRowsByWalk = new WeakMap<LineBuffer, Map<Element, GridRow | null>>();

function gridRowOf({ buffer }: Walker, part: Element): GridRow | null | undefined {
  const known = gridRowsByWalk.get(buffer) ?? new Map<Element, GridRow | null>();
  gridRowsByWalk.set(buffer, known);
  const table = part.matches(NUMBERED_ROW) && !known.has(part) && gridAround(part);
  if (table) {
    // A part that is read by itself stays by itself.
    const isRead = (row: Element): boolean => gridAround(row) === table && buffer.root?.contains(row) === true;
    const parts = [...table.querySelectorAll(NUMBERED_ROW)].filter(isRead);
    const rows = gridRowsOf(parts.filter(isVisible));
    for (const each of parts) known.set(each, rows.get(each) ?? null);
  }
  return known.get(part);
}

/** The first part of a grid's row is given the cells of all. */
export function isLaterPart(walker: Walker, element: Element): boolean {
  return (gridRowOf(walker, element)?.parts[0] ?? element) !== element;
}

function writeCells(walker: Walker, visit: Visit): void {
  const row = visit.aria === "row" ? gridRowOf(walker, visit.element) : undefined;
  if (row) for (const cell of row.cells) walker.element(cell);
  else walker.children(visit);
}

export function writeRow(walker: Walker, visit: Visit): void {
  const { out, buffer, options } = walker;
  const last = visit.element.lastElementChild;
  const isHeader = last !== null && (last.localName === "th" || last.getAttribute("role") === "columnheader");
  const [start, written, earlierRows] = [out.prefix(""), out.written, buffer.rows.length];
  if (isHeader && !options.plain) out.prefix(HEADER_ROW);
  const content = out.position;
  writeCells(walker, visit);
  const inner = buffer.rows.splice(earlierRows);
  if (out.written === written) return void out.erase(start);
  if (inner.length > 0 && !walker.context.inControl) joinAroundTables(walker, content, inner);
  else out.joinRow(content, out.position, LONGEST_ROW);
  buffer.rows.push({ start, end: out.position });
}
