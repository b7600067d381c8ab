// Keeps each cell in its column: a place that another cell spans reads as an empty cell.
import type { Scope } from "./line-buffer";
import type { Visit } from "./walk-context";

/** Layout tables ask for spans such as 100 to mean "all". */
const WIDEST_SPAN = 30;
/** With these, a `tr` still has its cells side by side. As a block it is a card on a narrow screen. */
const ROW_LAYOUTS = /^(flex|grid|contents)$/;

export function isTableRow({ tag, aria, display }: Visit): boolean {
  return display === "table-row" || aria === "row" || (tag === "tr" && ROW_LAYOUTS.test(display));
}

export function isRestyledCell({ tag, element: { parentElement: row } }: Visit): boolean {
  return (tag === "td" || tag === "th") && row !== null && ROW_LAYOUTS.test(getComputedStyle(row).display);
}

export function startRow(row: Scope): void {
  const section = row.parent;
  if (!section?.rowsSpanned) return;
  row.spannedFromAbove = section.rowsSpanned;
  section.rowsSpanned = section.rowsSpanned.map((rows) => rows - 1);
}

/** Gives a cell its place in the row, and says how many columns on from the last cell that is. */
export function placeCell(cell: Element, row: Scope | undefined, hasAttributes: boolean): number {
  if (!row) return 0;
  const isFirst = row.nextColumn === 0;
  let column = row.nextColumn;
  while ((row.spannedFromAbove?.[column] ?? 0) > 0) column++;
  const columns = column - row.lastColumn;
  row.lastColumn = column;
  row.nextColumn = column + 1;
  if (hasAttributes && cell instanceof HTMLTableCellElement) {
    row.nextColumn = column + Math.min(cell.colSpan, WIDEST_SPAN);
    if (cell.rowSpan !== 1 && row.parent) {
      row.parent.rowsSpanned ??= [];
      for (let at = column; at < row.nextColumn; at++)
        row.parent.rowsSpanned[at] = (cell.rowSpan || Number.POSITIVE_INFINITY) - 1;
    }
  }
  // A row made of other elements may start with something that is no cell.
  const followsOther =
    isFirst &&
    columns === 0 &&
    !(cell instanceof HTMLTableCellElement) &&
    cell.previousElementSibling?.ariaColIndex === null &&
    cell.previousElementSibling.checkVisibility();
  return followsOther ? 1 : columns;
}
