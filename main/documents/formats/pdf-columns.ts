// The columns of one table in a PDF, learned from where its cells stand.
import { byStart, type Cell, gapBetween, type Span } from "./pdf-lines";

/** More than this are the scattered labels of a drawing. */
const MOST_COLUMNS = 40;
/** In points. */
const ALIGNED_WITHIN = 1;

interface Column extends Span {
  /** By the number of the row. */
  texts: Map<number, string>;
  lastCell: Span;
}

function isAligned(a: Span, b: Span): boolean {
  const [left, right] = [a.start - b.start, a.end - b.end];
  return [left, right, (left + right) / 2].some((offset) => Math.abs(offset) < ALIGNED_WITHIN);
}

function shareRow([column, ...others]: Column[]): boolean {
  for (const row of column?.texts.keys() ?? []) if (others.some(({ texts }) => texts.has(row))) return true;
  return others.length > 1 && shareRow(others);
}

function isBareHeader(column: Column | undefined): column is Column {
  return column?.texts.size === 1 && /\p{L}/u.test(column.texts.get(0) ?? "");
}

export class Table {
  #columns: Column[] = [];
  #rowCount = 0;
  /** Rows of several cells. */
  fullRows = 0;

  #columnsUnder(cell: Span): Column[] {
    return this.#columns.filter((column) => gapBetween(column, cell) < 0);
  }

  /** No two of the cells stand in the same column, and at least half stand in one, unless only a header is known. */
  fits(cells: Cell[]): boolean {
    const under = cells.map((cell) => this.#columnsUnder(cell));
    const added = under.filter((columns) => columns.length === 0).length;
    const isBelowHeader = this.fullRows === 1 && cells.length > 2 && cells.length <= this.#columns.length;
    const hasRoom = (isBelowHeader || added <= cells.length / 2) && this.#columns.length + added <= MOST_COLUMNS;
    return hasRoom && new Set(under.flat()).size === under.flat().length;
  }

  /** Most of the cells share an edge or their middle with the cell above, which another table's would not. */
  linesUpWith(cells: Cell[]): boolean {
    const aligned = cells.filter((cell) => this.#columnsUnder(cell).some(({ lastCell }) => isAligned(lastCell, cell)));
    return aligned.length > cells.length / 2;
  }

  /** The rest of a wrapped cell. In the first column it could be any text. */
  takesAlone(cell: Cell): boolean {
    const [column, next] = this.#columnsUnder(cell);
    return column !== undefined && !next && column !== this.#columns[0];
  }

  /** Gives the row's number. */
  add(cells: Cell[]): number {
    const row = this.#rowCount++;
    if (cells.length > 1) this.fullRows++;
    for (const [cell, under] of cells.map((each) => [each, this.#columnsUnder(each)] as const)) {
      // A cell that spans several columns stands in the first.
      const spanned = under.length > 1 && shareRow(under) ? under[0] : undefined;
      if (spanned) spanned.texts.set(row, cell.text);
      else this.#merge([...under, { ...cell, texts: new Map([[row, cell.text]]), lastCell: cell }]);
    }
    return row;
  }

  /** A header may be aligned otherwise than its values. One with values on both sides is left until that is clear. */
  joinHeaders(): void {
    const pairs = this.#columns.map((column, index) => {
      const neighbours = column.texts.has(0) ? [] : [this.#columns[index - 1], this.#columns[index + 1]];
      return [column, ...neighbours.filter(isBareHeader)];
    });
    const pair = pairs.find(({ length }) => length === 2);
    if (!pair) return;
    this.#merge(pair);
    this.joinHeaders();
  }

  cellsOf(row: number): string[] {
    return this.#columns.map(({ texts }) => texts.get(row) ?? "");
  }

  #merge([column, ...others]: Column[]): void {
    if (!column) return;
    for (const { start, end, texts, lastCell } of others) {
      Object.assign(column, { start: Math.min(column.start, start), end: Math.max(column.end, end), lastCell });
      for (const [row, text] of texts) column.texts.set(row, text);
    }
    this.#columns = [...new Set([...this.#columns, column])].filter((each) => !others.includes(each)).sort(byStart);
  }
}
