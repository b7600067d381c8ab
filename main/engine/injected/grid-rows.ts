// A data grid draws a row in parts, one for each pinned side, and its cells in any order. ARIA's numbers put them together.
import { lineOf, shadowOf } from "./dom-tree";
import { groupBy } from "./group-by";
import { Sight } from "./visibility/sight";
import { isVisible } from "./visibility/visibility";

export const TABLE = "table,[role=table],[role=grid],[role=treegrid]";
export const NUMBERED_ROW = "[role=row][aria-rowindex]";

/** A grid may lay each of its pinned sides out as a table. */
export const gridAround = (row: Element): Element | null =>
  row.closest(`:is(${TABLE}):not([role=presentation],[role=none])`);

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

/** A pinned cell may be a copy that lies over its original. Two that differ are of two rows. */
function joined(parts: Element[]): GridRow[] {
  const all = parts.flatMap((part) => [...part.children].filter(isNumbered));
  const cells: Element[] = [];
  for (const copies of groupBy(all, columnOf).values()) {
    const shown = copies.length > 1 ? copies.filter(isVisible) : copies;
    const isInOnePart = new Set(copies.map(({ parentElement }) => parentElement)).size < copies.length;
    if (isInOnePart || new Set(shown.map(({ textContent }) => textContent)).size > 1) return [];
    cells.push(...shown.slice(-1));
  }
  return cells.length > 0 ? [{ parts, cells: cells.sort((a, b) => columnOf(a) - columnOf(b)) }] : [];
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
