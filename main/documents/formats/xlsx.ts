import type { Unzipped } from "fflate";
import { format } from "numfmt";
import readWorkbook from "read-excel-file/universal";
import type { Block, Parsed } from "../parsed";
import { archiveOf } from "./archive";
import { DAYS_TO_1904, hasDay, isTime, makeCellsText } from "./shown-cells";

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
  if (isTime(pattern)) return format("[hh]:mm:ss", Number(stored));
  if (!hasDay(pattern ?? "")) return undefined;
  return format("yyyy-mm-dd hh:mm:ss", Number(stored) + (is1904 ? DAYS_TO_1904 : 0), { nbsp: false }).replace(
    " 00:00:00",
    "",
  );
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
