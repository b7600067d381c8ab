// Turns a sheet into each row's values. Whatever is wrong with any row is found here, before the first one runs.
import {
  MOST_ROWS,
  MOST_ROWS_FILE_BYTES,
  ROWS_FILE_TOO_LARGE,
  type RowsSource,
} from "../../contract/dashboard/batches";
import { PLACEHOLDERS } from "../../contract/dashboard/secrets";
import { messageOf } from "../../contract/errors";
import { counted, quote } from "../../contract/text";
import type { ParamValues, Plan } from "../../contract/workflows/workflow";
import { NOT_CALCULATED, type Sheet } from "../../documents/parsed";
import type { Parser } from "../../documents/parser";
import { checkValues } from "../check-values";
import { checkScriptValues } from "../script-values";
import { type Column, findHeadings, type Headings, listOf, matchColumns, refuse } from "./match-columns";

const MOST_PROBLEMS = 3;
const FORMULA_ERROR = /^#(N\/A|(REF|VALUE|DIV\/0|NUM|NULL|SPILL|CALC)!|NAME\?)$/;
/** What Excel writes into a CSV file for a long number. */
const SHORTENED_NUMBER = /^\d([.,]\d+)?E\+\d\d$/;

export interface FileRow {
  number: number;
  values: ParamValues;
}

export interface Rows {
  columns: Column[];
  rows: FileRow[];
  notes: string[];
}

export async function readSheets(parser: Parser, { plan, file }: RowsSource): Promise<Sheet[]> {
  if (Object.keys(plan.workflow.params).length === 0) refuse(`"${plan.workflow.name}" has no parameters to fill`);
  const bytes = Buffer.from(file.base64, "base64");
  if (bytes.length > MOST_ROWS_FILE_BYTES) refuse(ROWS_FILE_TOO_LARGE);
  const sheets = (await parser.sheets(bytes)).filter(({ rows }) => rows.length > 0);
  return sheets.length > 0 ? sheets : refuse("it is empty");
}

export function chooseSheet(sheets: Sheet[], { plan, file }: RowsSource): Headings {
  const wanted = file.sheet?.trim().toLowerCase();
  const named = sheets.filter(({ name }) => !wanted || !name || name.toLowerCase() === wanted);
  const [best, next] = named
    .map((sheet) => findHeadings(sheet, plan.workflow))
    .sort((a, b) => b.params.length - a.params.length);
  const names = listOf(sheets.map(({ name }) => name));
  if (!best) refuse(`it has no sheet ${quote(file.sheet ?? "")}, only ${names}`);
  if (best.params.length > 0 && best.params.length === next?.params.length)
    refuse(`several of its sheets fit. Choose one of ${names}`);
  return best;
}

function problemWith(value: string, { isSecret }: Column, isCsv: boolean): string | undefined {
  if (value === NOT_CALCULATED) return "is a formula with no saved result; open the file in a spreadsheet and save it";
  if (FORMULA_ERROR.test(value)) return `is the error ${value}`;
  if (value.includes("\ufffd")) return 'has letters that cannot be read; save the file as "CSV UTF-8" or as XLSX';
  if (isCsv && SHORTENED_NUMBER.test(value))
    return "is a long number that lost its digits when the file was saved; save the workbook as XLSX";
  if (!isSecret && value.search(PLACEHOLDERS) >= 0) return "names a stored secret, as only a secret parameter may";
  return undefined;
}

function textOf(cell: string, { isSecret }: Column): string {
  // Exports write ="00123" so that Excel keeps the zeros.
  const text = cell.replace(/^="([^"]*)"$/, "$1").replace(/\r\n?/g, "\n");
  return isSecret ? text : text.trim().normalize();
}

export function rowsOf({ sheet, position }: Headings, plan: Plan): Rows {
  const { delimiter, hiddenRows } = sheet;
  const headings = sheet.rows[position]?.cells ?? [];
  if (headings.join().includes("\ufffd")) refuse('its headings cannot be read. Save it as "CSV UTF-8" or as XLSX');
  const columns = matchColumns(headings, plan);
  const body = sheet.rows.slice(position + 1);
  if (body.length > MOST_ROWS) refuse(`it has ${body.length} rows, and the most is ${MOST_ROWS}. Split it`);
  const problems: string[] = [];
  const checkedBlanks = new Set<string>();
  const rows = body.flatMap(({ number, cells: split }): FileRow[] => {
    // A list of one column has no delimiter, so what was taken for one belongs to the text.
    const cells = delimiter && headings.length === 1 ? [split.join(delimiter)] : split;
    const values = Object.fromEntries(columns.map((each) => [each.param, textOf(cells[each.index] ?? "", each)]));
    const blanks = columns.filter(({ param }) => !values[param]?.trim());
    if (blanks.length === columns.length) return [];
    if (delimiter && cells.slice(headings.length).some((cell) => cell.trim()))
      problems.push(`row ${number} has more cells than there are headings; put text with "${delimiter}" in quotes`);
    for (const column of columns) {
      const problem = problemWith(values[column.param] ?? "", column, Boolean(delimiter));
      if (problem) problems.push(`${quote(column.heading)} in row ${number} ${problem}`);
    }
    const pattern = blanks.map(({ param }) => param).join();
    try {
      if (!checkedBlanks.has(pattern)) checkValues(plan.workflow, { ...plan.params, ...values });
      else checkScriptValues(plan.workflow, values);
      checkedBlanks.add(pattern);
    } catch (error) {
      problems.push(`in row ${number}, ${messageOf(error)}`);
    }
    return [{ number, values }];
  });
  const more =
    problems.length > MOST_PROBLEMS ? `. And ${counted(problems.length - MOST_PROBLEMS, "more problem")}` : "";
  if (problems.length > 0) refuse(problems.slice(0, MOST_PROBLEMS).join(". Also, ") + more);
  if (rows.length === 0) refuse("it has no rows below its headings");

  const defaults = Object.entries(plan.workflow.params).filter(
    ([name]) => !Object.hasOwn(plan.params, name) && !columns.some(({ param }) => param === name),
  );
  const doubles = rows.length - new Set(rows.map(({ values }) => JSON.stringify(values))).size;
  const notes = [
    ...defaults.map(([name, param]) => `No column gives "${name}", so every row uses ${quote(param.default ?? "")}.`),
    hiddenRows > 0 && `Left out: ${counted(hiddenRows, "row")} that the sheet hides.`,
    body.length > rows.length && `Left out: ${counted(body.length - rows.length, "row")} with no value to use.`,
    doubles > 0 && `Each row is run, also ${counted(doubles, "row")} with the same values as an earlier one.`,
  ];
  return { columns, rows, notes: notes.flatMap((note) => note || []) };
}
