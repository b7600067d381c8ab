// Puts a PDF's cells into columns by their places. An empty cell leaves no trace, yet it tells a debit from a credit.
import { byStart, type Cell, gapBetween, type Span } from "./pdf-lines";

/** A table goes on after a subheading, or after wrapped text in its first column. */
const LINES_BETWEEN_ROWS = 3;
/** And after this many lines of footer on one page and of header on the next. */
const MARGIN_LINES = 8;
/** More than this are the scattered labels of a drawing. */
const MOST_COLUMNS = 40;

class Table {
  readonly #columns: Span[] = [];
  rowCount = 0;

  columnsUnder(cell: Span): Span[] {
    return this.#columns.filter((column) => gapBetween(column, cell) < 0);
  }

  /** At least half of the cells stand in columns that it has, and no two in the same. */
  fits(cells: Cell[]): boolean {
    const under = cells.map((cell) => this.columnsUnder(cell));
    const added = under.filter((columns) => columns.length === 0).length;
    const hasRoom = added <= cells.length / 2 && this.#columns.length + added <= MOST_COLUMNS;
    return hasRoom && new Set(under.flat()).size === under.flat().length;
  }

  /** Gives each cell's column. A cell that spans several stands in the first. */
  add(cells: Cell[]): Span[] {
    this.rowCount++;
    const columns = cells.map((cell) => {
      const [column = { start: cell.start, end: cell.end }, next] = this.columnsUnder(cell);
      if (!next)
        Object.assign(column, { start: Math.min(column.start, cell.start), end: Math.max(column.end, cell.end) });
      return column;
    });
    this.#columns.push(...columns.filter((column) => !this.#columns.includes(column)));
    this.#columns.sort(byStart);
    return columns;
  }

  rowOf(cells: Cell[], columns: Span[]): string[] {
    return this.#columns.map((column) =>
      cells.flatMap(({ text }, index) => (columns[index] === column ? text : [])).join(" "),
    );
  }
}

interface PlacedLine {
  cells: Cell[];
  table?: Table;
  columns: Span[];
}

/** `near` has the lines before it whose table it may continue. */
function place(cells: Cell[], near: PlacedLine[]): PlacedLine {
  if (cells.length > 1) {
    const table = near.findLast((line) => line.table?.fits(cells))?.table ?? new Table();
    return { cells, table, columns: table.add(cells) };
  }
  // A cell on its own belongs to a table as the rest of a wrapped text. In the first column it could be any text.
  const table = near.at(-1)?.table;
  const columns = cells.flatMap((cell) => table?.columnsUnder(cell) ?? []);
  const isWrapped = columns.length === 1 && !table?.rowOf(cells, columns)[0];
  return { cells, table: isWrapped ? table : undefined, columns };
}

function blockOf({ cells, table, columns }: PlacedLine): string | string[] {
  return table && table.rowCount > 1 ? table.rowOf(cells, columns) : cells.map(({ text }) => text).join(" ");
}

/** Each line of each page as a row, or as text if no other line shares its columns. */
export function withTables(pages: Cell[][][]): (string | string[])[][] {
  let before: PlacedLine[] = [];
  const placed = pages.map((page) => {
    const lines: PlacedLine[] = [];
    for (const cells of page) {
      const isPageTop = lines.length <= MARGIN_LINES;
      const near = [...(isPageTop ? before.slice(-MARGIN_LINES - 1) : []), ...lines.slice(-LINES_BETWEEN_ROWS - 1)];
      lines.push(place(cells, near));
    }
    before = lines;
    return lines;
  });
  return placed.map((lines) => lines.map(blockOf));
}
