// Which of a PDF's lines are rows of which table. An empty cell leaves no trace, yet it tells a debit from a credit.
import { Table } from "./pdf-columns";
import type { Cell } from "./pdf-lines";

/** A table goes on after a note, or after a page's footer and the next one's header, which may have cells too. */
const TABLES_KEPT_OPEN = 6;
/** A subheading or the rest of a wrapped header may stand between a header and the first row. */
const LINES_BELOW_HEADER = 3;

interface PlacedLine {
  cells: Cell[];
  table?: Table | undefined;
  row?: number | undefined;
}

/** `open` has the latest table first. */
function tableFor(cells: Cell[], before: PlacedLine[], open: Table[]): Table | undefined {
  const last = before.at(-1)?.table;
  const [cell, next] = cells;
  if (cell && !next) return last?.takesAlone(cell) ? last : undefined;
  const isNear = (table: Table): boolean =>
    table === last || (table.fullRows === 1 && before.slice(-LINES_BELOW_HEADER - 1).some((it) => it.table === table));
  const fitting = open.filter((table) => table.fits(cells));
  return fitting.find((table) => table.linesUpWith(cells)) ?? fitting.find(isNear) ?? new Table();
}

function blockOf({ cells, table, row = 0 }: PlacedLine): string | string[] {
  return table && table.fullRows > 1 ? table.cellsOf(row) : cells.map(({ text }) => text).join(" ");
}

/** Each line of each page as a row, or as text if no other line shares its columns. */
export function withTables(pages: Cell[][][]): (string | string[])[][] {
  let open: Table[] = [];
  const placed = pages.map((page) => {
    const lines: PlacedLine[] = [];
    for (const cells of page) {
      const table = tableFor(cells, lines, open);
      if (table) open = [...new Set([table, ...open])].slice(0, TABLES_KEPT_OPEN);
      lines.push({ cells, table, row: table?.add(cells) });
    }
    return lines;
  });
  for (const table of new Set(placed.flat().map((line) => line.table))) table?.joinHeaders();
  return placed.map((lines) => lines.map(blockOf));
}
