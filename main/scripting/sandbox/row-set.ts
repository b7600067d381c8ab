// Puts together the rows that were drawn in several views of one list or grid.
import type { DrawnRows } from "../../contract/actions/script-actions";

export type Row = DrawnRows["drawn"][number];

export const inPageOrder = (a: Row, b: Row): number => Number(b.isHeader) - Number(a.isHeader) || a.top - b.top;

/** Two rows may read the same, so a row is known by its number, or else by its text and its place. */
export class RowSet {
  readonly all: Row[] = [];
  readonly #alike = new Map<string, Row[]>();

  add(rows: Row[]): void {
    for (const [place, row] of rows.entries()) {
      // Another view of a grid's row has other cells. Headers come first, in the same order each time.
      const likeness = row.columns ? row.isHeader && place : row.cells;
      const key = JSON.stringify([row.index, row.columns && row.index !== undefined ? row.isHeader : likeness]);
      const alike = this.#alike.get(key) ?? [];
      // A header that stays in view moves with each scroll.
      const hasNoPlace = row.isHeader || row.index !== undefined;
      const known = alike.find(({ top }) => hasNoPlace || Math.abs(top - row.top) < row.height / 2);
      if (known) addCells(known, row);
      else {
        this.#alike.set(key, alike);
        alike.push(row);
        this.all.push(row);
      }
    }
  }
}

function addCells(known: Row, { cells, columns = [] }: Row): void {
  for (const [at, column] of columns.entries()) {
    if (known.columns?.includes(column)) continue;
    known.columns?.push(column);
    known.cells.push(cells[at] ?? "");
  }
}

/** A grid's rows are in no order in its document, and the numbers of its hidden columns are left out. */
export function tableOf(rows: Row[]): string[][] {
  const numbers = [...new Set(rows.flatMap(({ columns = [] }) => columns))].sort((a, b) => a - b);
  return (numbers.length > 0 ? rows.toSorted(inPageOrder) : rows).map(({ cells, columns }) =>
    columns ? numbers.map((number) => cells[columns.indexOf(number)] ?? "") : cells,
  );
}
