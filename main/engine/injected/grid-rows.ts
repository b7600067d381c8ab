// A data grid draws a row in parts, one for each pinned side, and its cells in any order. ARIA's numbers put them together.
import { groupBy } from "./group-by";

export const TABLE = "table,[role=table],[role=grid],[role=treegrid]";

/** From 1. Undefined unless each cell has a number of its own. */
export function columnNumbersOf(cells: Element[]): number[] | undefined {
  const numbers = cells.map(({ ariaColIndex }) => Number.parseInt(ariaColIndex ?? "", 10));
  return numbers.length > 0 && new Set(numbers.filter(Number.isInteger)).size === cells.length ? numbers : undefined;
}

export function inColumnOrder(cells: Element[]): Element[] {
  return columnNumbersOf(cells) ? cells.toSorted((a, b) => Number(a.ariaColIndex) - Number(b.ariaColIndex)) : cells;
}

/** Groups the parts of each row. They have its number and lie side by side, which no two whole rows do. */
export function inParts(rows: Element[]): Element[][] {
  const tables = new Map<Element | null, number>();
  const keyOf = (row: Element): unknown => {
    if (row.ariaRowIndex === null) return row;
    const table = row.closest(TABLE);
    if (!tables.has(table)) tables.set(table, tables.size);
    return `${tables.get(table)} ${row.ariaRowIndex} ${Math.round(row.getBoundingClientRect().top)}`;
  };
  return [...groupBy(rows, keyOf).values()];
}
