import { stringify } from "csv-stringify/sync";

export type Cell = string | number | undefined;

const NEGATIVE_NUMBER = /^-\d+(\.\d+)?$/;

/**
 * CSV that Excel opens as it is. A cell that starts like a formula gets an apostrophe, and so stays text.
 * A part that `continues` a file has no byte order mark.
 */
export function toCsv(rows: readonly (readonly Cell[])[], { continues = false } = {}): string {
  return stringify(rows as Cell[][], {
    bom: !continues,
    record_delimiter: "windows",
    escape_formulas: true,
    // Some spreadsheets also split at these, and a lone line feed would end the row.
    quoted_match: /[;\t\r\n]/,
    cast: { string: (value) => (NEGATIVE_NUMBER.test(value) ? { value, escape_formulas: false } : value) },
  });
}
