// Finds a sheet's headings, and the column of each parameter.
import { isPlaceholder } from "../../contract/dashboard/secrets";
import { ToolError } from "../../contract/errors";
import { quote } from "../../contract/text";
import type { Param, Plan, Workflow } from "../../contract/workflows/workflow";
import type { Sheet } from "../../documents/parsed";
import { holdsSecret } from "../secret-guesses";

/** A title and a date often stand above the headings. */
const MOST_ROWS_ABOVE = 10;

export interface Column {
  param: string;
  heading: string;
  isSecret: boolean;
  /** It is not shown, as it seems to hold passwords, whatever the workflow declares. */
  isHidden: boolean;
  index: number;
}

export interface Headings {
  sheet: Sheet;
  /** The index, among the sheet's rows, of the one with the headings. */
  position: number;
  /** The parameters that it names. */
  params: string[];
}

export function refuse(problem: string): never {
  throw new ToolError("bad_argument", problem);
}

export const listOf = (names: string[]): string => names.map((name) => quote(name, 40)).join(", ");

/** "E-Mail " is "email", and "Größe" is "grösse". */
function simplified(name: string): string {
  return name
    .normalize("NFKD")
    .toUpperCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** By the parameter's name, or else by its label, unless that is another parameter's name. */
function indexesFor(name: string, params: Workflow["params"], headings: string[]): number[] {
  const named = (wanted: string): number[] =>
    headings.flatMap((heading, index) => (wanted && simplified(heading) === wanted ? index : []));
  const label = simplified(params[name]?.label ?? "");
  const isLabelFree = !Object.keys(params).some((other) => simplified(other) === label);
  const byName = named(simplified(name));
  return byName.length > 0 || !isLabelFree ? byName : named(label);
}

export function findHeadings(sheet: Sheet, { params }: Workflow): Headings {
  const candidates = sheet.rows.slice(0, MOST_ROWS_ABOVE + 1).map(({ cells }, position) => ({
    sheet,
    position,
    params: Object.keys(params).filter((name) => indexesFor(name, params, cells).length > 0),
  }));
  return candidates.reduce((best, other) => (other.params.length > best.params.length ? other : best));
}

/** An address or a stored secret is how the workflow is set up. Any other default is what happened to be recorded. */
const isSetting = ({ default: value = "" }: Param): boolean =>
  isPlaceholder(value) || /^(https?:|\{\{pages)/.test(value);

/** Throws unless each parameter gets its value in one way that is beyond doubt. */
export function matchColumns(headings: string[], { workflow, params: given }: Plan): Column[] {
  const { params } = workflow;
  const columns = Object.entries(params).flatMap(([param, { secret = false }]): Column[] => {
    const [index, ...others] = indexesFor(param, params, headings);
    if (index === undefined) return [];
    const heading = headings[index]?.trim() ?? "";
    if (others.length > 0) {
      const all = listOf([index, ...others].map((each) => headings[each] ?? ""));
      refuse(`it has ${others.length + 1} columns for "${param}": ${all}. Remove or rename all but one`);
    }
    if (Object.hasOwn(given, param))
      refuse(`it has a column for "${param}", which is also given one value for all rows`);
    return [{ param, heading, isSecret: secret, isHidden: holdsSecret(workflow, param), index }];
  });
  const shared = columns.find(
    (column, position) => columns.findIndex(({ index }) => index === column.index) < position,
  );
  if (shared)
    refuse(`its column ${quote(shared.heading)} fits two parameters. Use their names: ${listOf(Object.keys(params))}`);
  if (columns.length === 0) {
    // The first row is not repeated here: in a file with no headings it is data, and may hold a password.
    refuse(`none of its columns is named after a parameter. Its first row should name ${listOf(Object.keys(params))}`);
  }
  const unused = headings.filter((heading, at) => heading.trim() && !columns.some(({ index }) => index === at));
  const missing = Object.entries(params).flatMap(([name, param]) => {
    if (Object.hasOwn(given, name) || columns.some((column) => column.param === name)) return [];
    // An unused column may be meant for it, and every row would then silently get the default.
    return param.default === undefined || (unused.length > 0 && !isSetting(param)) ? name : [];
  });
  if (missing.length > 0) {
    const others = unused.length > 0 ? ` Its other columns are ${listOf(unused.slice(0, 12))}.` : "";
    refuse(`it has no column for ${listOf(missing)}.${others} Add or rename a column, or give one value for all rows`);
  }
  return columns;
}
