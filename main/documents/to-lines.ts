// A parsed document as the lines that a page is read as, so that searching, masking and cutting it are the same.
import type { Line } from "../contract/actions/lines";
import { withoutInvisible } from "../contract/invisible-characters";
import { oneLine } from "../contract/text";
import type { Block, Parsed } from "./parsed";

const ROWS_COMPARED = 10;

function isPage(block: Block): block is Extract<Block, { kind: "page" }> {
  return typeof block === "object" && "kind" in block && block.kind === "page";
}

function filledCells(block: Block | undefined): number {
  return Array.isArray(block) ? block.filter(Boolean).length : 0;
}

/** A title or a few notes may stand above a table's header, and fill fewer of its columns. */
function mayBeHeader(blocks: Block[], index: number): boolean {
  const widest = Math.max(...blocks.slice(index, index + ROWS_COMPARED).map(filledCells));
  return filledCells(blocks[index]) > widest / 2;
}

/** Keeps indents, but nothing that a reader could take for the start of another line. */
function shownText(text: string): string {
  return withoutInvisible(text)
    .replace(/[^\S \t]|\p{Cc}(?<!\t)/gu, " ")
    .trimEnd();
}

/** `pictureId` names the document to whoever makes pictures of its scanned pages. */
export function linesOf({ format, blocks, source }: Parsed, pictureId: number): Line[] {
  let hasHeader = false;
  const body = blocks.map((block, index): Line => {
    if (Array.isArray(block)) {
      // A PDF's table often goes on over a page without its header.
      const isRecord = format === "PDF" && block.some((cell) => /^[^\p{L}]*\d[^\p{L}]*$/u.test(cell));
      const isHeader = !hasHeader && !isRecord && mayBeHeader(blocks, index);
      hasHeader ||= isHeader;
      return { kind: "row", header: isHeader || undefined, cells: block.map((cell) => (cell ? [oneLine(cell)] : [])) };
    }
    hasHeader = false;
    if (typeof block === "string") return { kind: "text", parts: [shownText(block)] };
    if (isPage(block))
      return { kind: "page", number: block.number, pictureId: block.isPicture ? pictureId : undefined };
    const parts = [oneLine(block.text)];
    if (block.kind === "item") return { kind: "item", number: block.number, parts };
    return { kind: "heading", level: block.kind === "sheet" ? 1 : block.level, parts };
  });
  const pages = blocks.filter(isPage);
  const isTable = format === "CSV" || format === "XLSX";
  const head: Line = {
    kind: "document",
    format,
    pages: pages.length || undefined,
    rows: isTable ? blocks.filter(Array.isArray).length : undefined,
    scans: pages.filter(({ isPicture }) => isPicture).length || undefined,
    isGarbled: source?.includes("\ufffd") || undefined,
  };
  return [head, ...body];
}
