import type { Unzipped } from "fflate";
import readWorkbook from "read-excel-file/universal";
import type { Block, Parsed } from "../parsed";
import { archiveOf } from "./archive";
import { hasDay, inFormat, isTime, makeCellsText } from "./shown-cells";

/** Excel stores 17 digits and shows 15, so 0.1 + 0.2 is 0.3. */
const SHOWN_DIGITS = 15;

function shownNumber(stored: string): string {
  return /^-?\d+$/.test(stored) ? stored : String(Number(Number(stored).toPrecision(SHOWN_DIGITS)));
}

function shownCell(value: unknown): string {
  if (!(value instanceof Date)) return String(value ?? "");
  const moment = new Date(Math.round(value.getTime() / 1000) * 1000).toISOString().slice(0, 19).replace("T", " ");
  return moment.replace(" 00:00:00", "");
}

/** The reader takes a time for a date, so a duration would lose its whole days, and it misses some dates. */
function shownMoment(stored: string, pattern: string | undefined, is1904: boolean): string | undefined {
  if (isTime(pattern)) return inFormat("[hh]:mm:ss", stored, is1904);
  return hasDay(pattern ?? "") ? inFormat("yyyy-mm-dd hh:mm:ss", stored, is1904).replace(" 00:00:00", "") : undefined;
}

export async function parseXlsx(parts: Unzipped): Promise<Parsed> {
  makeCellsText(parts, shownMoment);
  const sheets = await readWorkbook(archiveOf(parts).buffer, { trim: false, parseNumber: shownNumber });
  const blocks = sheets.flatMap(({ sheet, data }): Block[] => [
    { kind: "sheet", text: sheet },
    ...data.map((row) => row.map(shownCell)).filter((row) => row.some(Boolean)),
  ]);
  return { format: "XLSX", blocks };
}
