// A data grid draws a row in parts, one for each pinned side, and its cells in any order. ARIA's numbers put them together.
import { lineOf, shadowOf } from "./dom-tree";
import { groupBy } from "./group-by";
import { Sight } from "./visibility/sight";

export const TABLE = "table,[role=table],[role=grid],[role=treegrid]";
/** A `tr` holds its whole row in order, whatever numbers it has. */
export const NUMBERED_ROW = "[role=row][aria-rowindex]:not(tr)";

export interface GridRow {
  parts: Element[];
  /** In the order of their columns. */
  cells: Element[];
}

export const columnOf = (cell: Element): number => Number(cell.ariaColIndex);

const isNumbered = (node: Node): boolean => node instanceof Element && columnOf(node) >= 1;

/** Anything else in it would be lost among the cells. An empty box may hold the place of undrawn ones. */
function hasOnlyCells(row: Element): boolean {
  const isFiller = (node: Node): boolean =>
    node instanceof Element ? node.matches("div:empty,span:empty") : !(node instanceof Text && node.data.trim());
  return !shadowOf(row) && [...row.childNodes].every((node) => isNumbered(node) || isFiller(node));
}

function joined(parts: Element[]): GridRow[] {
  const cells = parts
    .flatMap((part) => [...part.children].filter(isNumbered))
    .sort((a, b) => columnOf(a) - columnOf(b));
  return cells.length > 0 && new Set(cells.map(columnOf)).size === cells.length ? [{ parts, cells }] : [];
}

/** Of one grid's rows, those that are numbered throughout, by each of their parts. Parts lie side by side, in plain sight. */
export function gridRowsOf(rows: Element[]): Map<Element, GridRow> {
  const sight = new Sight(false);
  const isSeen = (part: Element): boolean => sight.along(lineOf(part))?.unseen === "no";
  const numbered = rows.filter((row) => row.matches(NUMBERED_ROW) && hasOnlyCells(row));
  const placeOf = (row: Element): string => `${row.ariaRowIndex} ${Math.round(row.getBoundingClientRect().top)}`;
  const found = [...groupBy(numbered, placeOf).values()].flatMap((parts) => {
    const whole = parts.length > 1 ? joined(parts.filter(isSeen)) : [];
    return [...whole, ...parts.flatMap((part) => (whole[0]?.parts.includes(part) ? [] : joined([part])))];
  });
  return new Map(found.flatMap((row) => row.parts.map((part) => [part, row])));
}
