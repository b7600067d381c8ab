import { CsvError, type Options, parse } from "csv-parse/sync";
import { ToolError } from "../../contract/errors";
import { MOST_LINES } from "../limits";
import type { Sheet } from "../parsed";

/** In a tie the earlier wins: a file of tabs or semicolons often has commas in every row, as decimal signs. */
const DELIMITERS = ["\t", ";", ",", "|"];
const SAMPLE_CHARACTERS = 20_000;
const AS_PEOPLE_SAVE: Options = {
  record_delimiter: ["\r\n", "\n", "\r"],
  relax_column_count: true,
  relax_quotes: true,
  skip_empty_lines: true,
};

/** How many rows of the sample this delimiter cuts into the commonest number of cells, above one. */
function agreement(sample: string, delimiter: string): number {
  const rowsByWidth = new Map<number, number>();
  for (const { length } of parse(sample, { ...AS_PEOPLE_SAVE, delimiter, skip_records_with_error: true }))
    if (length > 1) rowsByWidth.set(length, (rowsByWidth.get(length) ?? 0) + 1);
  return Math.max(0, ...rowsByWidth.values());
}

function likeliestDelimiter(text: string): string {
  const scores = DELIMITERS.map((delimiter) => agreement(text.slice(0, SAMPLE_CHARACTERS), delimiter));
  const best = Math.max(...scores);
  return (best > 0 && DELIMITERS[scores.indexOf(best)]) || ",";
}

/** Where the comma is the decimal sign, a sheet of one column is saved with no delimiter and no quotes. */
function isListOfDecimals([heading, ...body]: string[][], delimiter: string): boolean {
  return (
    delimiter === "," &&
    heading?.length === 1 &&
    body.every((cells) => /^\D{0,4}[\d. ]+(,\d+)?[^\d,]{0,4}$/.test(cells.join()))
  );
}

/** Cells stay as they were written, so no number or date is guessed at. */
export function rowsOf(text: string): string[][] {
  const { rows, delimiter } = parseCsv(text, { skip_records_with_empty_values: true });
  return isListOfDecimals(rows, delimiter) ? rows.map((cells) => [cells.join(delimiter)]) : rows;
}

export function sheetOf(text: string): Sheet {
  const { rows, delimiter } = parseCsv(text, { skip_empty_lines: false });
  const numbered = rows.flatMap((cells, index) =>
    cells.some((cell) => cell.trim()) ? { number: index + 1, cells } : [],
  );
  return { name: "", rows: numbered, hiddenRows: 0, delimiter };
}

function parseCsv(text: string, blankRows: Options): { rows: string[][]; delimiter: string } {
  // Excel's own way to name the delimiter.
  const named = /^"?sep=(.)"?[\r\n]/i.exec(text)?.[1];
  const delimiter = named ?? likeliestDelimiter(text);
  const options = { delimiter, from_line: named ? 2 : 1, to: MOST_LINES + 1 };
  try {
    return { rows: parse(text, { ...AS_PEOPLE_SAVE, ...options, ...blankRows }), delimiter };
  } catch (error) {
    if (!(error instanceof CsvError) || error.code !== "CSV_QUOTE_NOT_CLOSED") throw error;
    throw new ToolError("failed", `it is damaged (a quote in row ${Number(error.records) + 1} is never closed)`);
  }
}
