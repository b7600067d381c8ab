// Puts together the rows that were drawn in several views of one list or grid.
import type { DrawnRows } from "../../contract/actions/script-actions";

export type Row = DrawnRows["drawn"][number];

export const inPageOrder = (a: Row, b: Row): number => Number(b.isHeader) - Number(a.isHeader) || a.top - b.top;

const cellAt = ({ cells, columns = [] }: Row, column: number): string | undefined => cells[columns.indexOf(column)];

/** For two rows with one number or one text. A page may give the same number to others as it scrolls. */
function isSameRow(known: Row, row: Row): boolean {
  // A header that stays in view moves with each scroll.
  if (row.isHeader || Math.abs(known.top - row.top) < row.height / 2) return true;
  if (!row.columns) return row.index !== undefined;
  const shared = row.columns.filter((column) => cellAt(known, column) && cellAt(row, column));
  return shared.length > 0 && shared.every((column) => cellAt(known, column) === cellAt(row, column));
}

/** Two rows may read the same, so a row is known by its number, or else by its text and its place. */
export class RowSet {
  readonly all: Row[] = [];
  readonly #alike = new Map<string, Row[]>();

  add(rows: Row[]): void {
    for (const row of rows) {
      // Another view of a grid's row has other cells.
      const key = JSON.stringify([row.index, row.columns ? row.isHeader : row.cells]);
      const alike = this.#alike.get(key) ?? [];
      const known = alike.find((each) => isSameRow(each, row));
      if (known) addCells(known, row);
      else {
        this.#alike.set(key, [...alike, row]);
        this.all.push(row);
      }
    }
  }
}

/** A cell may be blank when it is first drawn. */
function addCells({ cells, columns = [] }: Row, view: Row): void {
  for (const column of view.columns ?? []) {
    const at = columns.includes(column) ? columns.indexOf(column) : columns.push(column) - 1;
    cells[at] ||= cellAt(view, column) ?? "";
  }
}

/** A grid's rows are in no order in its document, and the numbers of its hidden columns are left out. */
export function tableOf(rows: Row[]): string[][] {
  const numbers = [...new Set(rows.flatMap(({ columns = [] }) => columns))].sort((a, b) => a - b);
  return (numbers.length > 0 ? rows.toSorted(inPageOrder) : rows).map((row) =>
    row.columns ? numbers.map((number) => cellAt(row, number) ?? "") : row.cells,
  );
}
