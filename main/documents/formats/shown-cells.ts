// A workbook's cells as a spreadsheet shows them. The reader knows no number formats, so each cell is first made text.
import { strFromU8, strToU8, type Unzipped } from "fflate";
import { format } from "numfmt";
import readWorkbook from "read-excel-file/universal";
import { NOT_CALCULATED, type Sheet } from "../parsed";
import { archiveOf, xmlParts } from "./archive";

/** 14 and 22 follow the settings of the computer that shows them, and the others in Asian files do, so they are ISO. */
const BUILT_IN: Record<string, string> = {
  ...{ 1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?", 13: "# ??/??" },
  ...{ 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss" },
  ...{ 22: "yyyy-mm-dd h:mm", 32: "h:mm", 33: "h:mm:ss", 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0" },
  ...{ 37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)", 39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;(#,##0.00)" },
  ...Object.fromEntries([14, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58].map((id) => [id, "yyyy-mm-dd"])),
};
/** From Excel's first day to that of workbooks from old Macs. */
const DAYS_TO_1904 = 1462;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };
/** Where a narrow column would show 1.23457E+11, all the digits are meant. */
const GENERAL = new Intl.NumberFormat("en", { useGrouping: false, maximumSignificantDigits: 15 });

/** Its groups are the name's prefix, the attributes and the content. */
const element = (name: string): RegExp =>
  new RegExp(String.raw`<(\w+:|)${name}(\s[^>]*?)?(?:/>|>(.*?)</\1${name}>)`, "gs");
const [ROW, CELL, VALUE] = [element("row"), element("c"), new RegExp(element("v").source, "s")];
/** Each is asked for once for each cell. */
const attributePatterns = new Map<string, RegExp>();

function attribute(attributes: string | undefined, name: string): string | undefined {
  if (!attributePatterns.has(name)) attributePatterns.set(name, new RegExp(`\\s${name}=(["'])(.*?)\\1`));
  const value = attributePatterns.get(name)?.exec(attributes ?? "")?.[2];
  return value?.replace(/&(#?)(\w+);/g, (whole, isCode: string, code: string) =>
    isCode ? String.fromCodePoint(Number(`0${code}`)) : (ENTITIES[code] ?? whole),
  );
}

export const asXml = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const attributesOf = (xml: string, name: string): string[] =>
  Array.from(xml.matchAll(element(name)), (it) => it[2] ?? "");
const isSet = (flag: string | undefined): boolean => flag === "1" || flag === "true";

/** The number format of each style. */
function patternsOf(styles: string): (string | undefined)[] {
  const inside = (name: string): string => element(name).exec(styles)?.[3] ?? "";
  const own = attributesOf(inside("numFmts"), "numFmt");
  const patterns = new Map(own.map((each) => [attribute(each, "numFmtId"), attribute(each, "formatCode")]));
  return attributesOf(inside("cellXfs"), "xf").map((style) => {
    const id = attribute(style, "numFmtId") ?? "0";
    return patterns.get(id) ?? BUILT_IN[id];
  });
}

const codesIn = (pattern: string): string => pattern.replace(/".*?"|\[(?![hms]+\]).*?\]|\\./gi, "");
export const hasDay = (pattern: string): boolean => /[dy]|mmm/i.test(codesIn(pattern));

/** A time of day or a duration, as against a date. */
export const isTime = (pattern = ""): boolean => /h|:s/i.test(codesIn(pattern)) && !hasDay(pattern);

/** The text for a number with this format, or nothing if the cell is to stay as it is. */
type ShowNumber = (stored: string, pattern: string | undefined, is1904: boolean) => string | undefined;

function shownNumber(stored: string, pattern: string | undefined, is1904: boolean): string {
  const isPlain = !pattern || /^(general|@|0)$/i.test(pattern);
  if (isPlain && /^-?\d+$/.test(stored)) return stored;
  if (!pattern || /^(general|@)$/i.test(pattern)) return GENERAL.format(Number(stored));
  return inFormat(pattern, stored, is1904);
}

export function inFormat(pattern: string, stored: string, is1904: boolean): string {
  return format(pattern, Number(stored) + (is1904 && hasDay(pattern) ? DAYS_TO_1904 : 0), { nbsp: false }).trim();
}

function asText(sheet: string, patterns: (string | undefined)[], is1904: boolean, show: ShowNumber): string {
  return sheet.replace(CELL, (cell, prefix: string, attributes = "", content = "") => {
    const type = attribute(attributes, "t") ?? "n";
    const stored = VALUE.exec(content)?.[3];
    const isUncalculated = /<(\w+:)?f[\s/>]/.test(content) && (type === "str" ? stored === undefined : !stored);
    let shown: string | undefined;
    if (isUncalculated) shown = NOT_CALCULATED;
    else if (!stored || !/^[nbe]$/.test(type)) return cell;
    else if (type === "n") shown = show(stored, patterns[Number(attribute(attributes, "s") ?? 0)], is1904);
    else shown = type === "b" ? String(stored === "1").toUpperCase() : stored;
    if (shown === undefined) return cell;
    const place = /\sr=(["']).*?\1/.exec(attributes)?.[0] ?? "";
    return `<${prefix}c${place} t="str"><${prefix}v>${asXml(shown)}</${prefix}v></${prefix}c>`;
  });
}

/** A hidden row gets a first cell that no text in a workbook can equal. */
const HIDDEN_ROW = "\uf8ff hidden row";

function markHiddenRows(sheet: string): string {
  return sheet.replace(ROW, (row, prefix: string, attributes = "", content = "") => {
    if (!isSet(attribute(attributes, "hidden")) || !/<(\w+:)?(v|is)>/.test(content)) return row;
    const cell = `<${prefix}c r="A${attribute(attributes, "r")}" t="str"><${prefix}v>${HIDDEN_ROW}</${prefix}v></${prefix}c>`;
    return `<${prefix}row${attributes}>${cell}</${prefix}row>`;
  });
}

const textIn = (parts: Unzipped, name: string): string => strFromU8(parts[name] ?? new Uint8Array());

function changeSheets(parts: Unzipped, change: (sheet: string) => string): void {
  for (const name of Object.keys(parts).filter((part) => /^xl\/worksheets\/[^/]+$/.test(part)))
    parts[name] = strToU8(change(textIn(parts, name)));
}

/** Changes `parts`. Errors and formulas with no result become text too, since the reader takes them for empty cells. */
export function makeCellsText(parts: Unzipped, show: ShowNumber): void {
  const patterns = patternsOf(textIn(parts, "xl/styles.xml"));
  const is1904 = isSet(attribute(attributesOf(textIn(parts, "xl/workbook.xml"), "workbookPr")[0], "date1904"));
  changeSheets(parts, (sheet) => asText(sheet, patterns, is1904, show));
}

export async function shownSheets(bytes: Uint8Array): Promise<Sheet[] | undefined> {
  const parts = xmlParts(bytes);
  const workbook = textIn(parts, "xl/workbook.xml");
  if (!workbook) return undefined;
  changeSheets(parts, markHiddenRows);
  makeCellsText(parts, shownNumber);
  const hidden = attributesOf(workbook, "sheet")
    .filter((sheet) => /hidden/i.test(attribute(sheet, "state") ?? ""))
    .map((sheet) => attribute(sheet, "name"));
  const sheets = await readWorkbook(archiveOf(parts).buffer, { trim: false });
  const textOfCell = (cell: unknown): string =>
    cell instanceof Date ? cell.toISOString().replace(/T00:00:00\.000Z|\.000Z/, "") : String(cell ?? "");
  return sheets
    .filter(({ sheet }) => !hidden.includes(sheet))
    .map(({ sheet: name, data }) => ({
      name,
      rows: data.flatMap((cells, index) =>
        cells[0] !== HIDDEN_ROW && cells.some(Boolean) ? { number: index + 1, cells: cells.map(textOfCell) } : [],
      ),
      hiddenRows: data.filter(([first]) => first === HIDDEN_ROW).length,
    }));
}
