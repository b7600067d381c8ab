import { ToolError } from "../../contract/errors";
import type { Parsed } from "../parsed";
import { archiveOf, xmlParts } from "./archive";

export async function parseOffice(bytes: Uint8Array, name: string): Promise<Parsed> {
  const parts = xmlParts(bytes);
  const names = Object.keys(parts);
  if (names.includes("xl/workbook.xml")) return (await import("./xlsx")).parseXlsx(parts);
  if (names.some((part) => part.startsWith("word/"))) return (await import("./docx")).parseDocx(archiveOf(parts));
  if (/\.(xlsx|docx)$/i.test(name)) throw new ToolError("failed", "it is damaged (its main part is missing)");
  throw new ToolError("unsupported", "it is an archive, and neither XLSX nor DOCX");
}
