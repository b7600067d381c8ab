// Reading an agent's downloads and attached files, and saving a page among its downloads.
import { basename } from "node:path";
import type { z } from "zod";
import type { Notice } from "../contract/actions/effects";
import { renderPage } from "../contract/actions/render-document";
import { renderNotices } from "../contract/actions/render-effects";
import type { ActionResult } from "../contract/actions/results";
import type { FILE_CONTENT, FileContent } from "../contract/actions/script-actions";
import { ToolError } from "../contract/errors";
import { quote } from "../contract/text";
import { TOOLS, type ToolArgs } from "../contract/tools";
import { FILE_CURSOR, readsFile } from "../contract/tools/reading";
import { type Block, type Parsed, textOfBlock } from "../documents/parsed";
import { findLines } from "../engine/snapshot/find";
import { forReply } from "../engine/snapshot/fitting";
import type { Page } from "../engine/snapshot/pagination";
import { type Additions, implement, type ToolContext } from "./tool";

function asSnapshot({ lines, rest }: Page): ActionResult<"snapshot"> {
  return { notices: [], lines, rest: rest && { ...rest, cursor: FILE_CURSOR + rest.cursor } };
}

async function snapshotOfFile(
  { file = "", find, cursor, full, ref, selector }: ToolArgs<"browser_snapshot">,
  { caller, documents, searchable }: ToolContext,
): Promise<ActionResult<"snapshot">> {
  if (ref || selector) throw new ToolError("bad_argument", "a file has no refs or selectors", "narrow it with find");
  const pagination = documents.paginationOf(caller);
  if (cursor) return asSnapshot(pagination.next("file", cursor.slice(FILE_CURSOR.length)));
  const whole = (await documents.read(caller, file)).lines;
  const lines = find ? findLines(searchable(whole, find), find) : whole;
  return asSnapshot(full ? { lines } : pagination.first("file", forReply(lines)));
}

export const DOCUMENT_ADDITIONS: Additions = {
  browser_snapshot: {
    run: (args, context) => (readsFile(args) ? snapshotOfFile(args, context) : context.act("snapshot", args)),
  },
};

export const DOCUMENT_IMPLEMENTATIONS = {
  browser_save_pdf: implement(TOOLS.browser_save_pdf, {
    async run(args, { act, agent, documents, mask }) {
      const { base64, title } = await act("print_pdf", args);
      const name = mask(title).replace(/\.pdf$/i, "");
      const path = await documents.downloads.save(agent.id, name, "pdf", Buffer.from(base64, "base64"));
      const notice: Notice = { type: "download", name: basename(path), state: "saved", path };
      return { effects: { notices: [notice] } };
    },
    present: ({ effects }) => renderNotices(effects.notices).join("\n"),
  }),
};

function isSheet(block: Block): block is Extract<Block, { kind: "sheet" }> {
  return typeof block === "object" && "kind" in block && block.kind === "sheet";
}

/** One sheet of a workbook, or all of another document's tables. */
function rowsOf({ format, blocks }: Parsed, sheet: string | undefined): string[][] {
  if (!/^(CSV|XLSX|DOCX)$/.test(format))
    throw new ToolError("unsupported", `a ${format} file has no rows`, "use text()");
  if (format !== "XLSX") return blocks.filter(Array.isArray);
  const sheets = blocks.filter(isSheet);
  const chosen = sheets.find(({ text }) => text === sheet) ?? (sheet === undefined && sheets.length === 1 && sheets[0]);
  if (!chosen) {
    const problem = sheet === undefined ? "the workbook has several sheets" : `there is no sheet ${quote(sheet)}`;
    throw new ToolError(
      "bad_argument",
      problem,
      `pass {sheet}, one of ${sheets.map(({ text }) => quote(text)).join(", ")}`,
    );
  }
  const next = sheets[sheets.indexOf(chosen) + 1];
  return blocks.slice(blocks.indexOf(chosen), next && blocks.indexOf(next)).filter(Array.isArray);
}

/** For a script, which filters the whole of a file itself. */
export async function readFile(
  { file, as, sheet }: z.infer<typeof FILE_CONTENT>,
  { caller, documents }: ToolContext,
): Promise<FileContent> {
  const { parsed } = await documents.read(caller, file);
  const isGarbled = parsed.source?.includes("\ufffd");
  if (as === "rows") return { rows: rowsOf(parsed, sheet), isGarbled };
  const told = (block: Block): string =>
    typeof block === "object" && "isPicture" in block
      ? renderPage({ ...block, pictureId: Number(block.isPicture) })
      : textOfBlock(block);
  return { text: parsed.source ?? parsed.blocks.map(told).join("\n"), isGarbled };
}
