// `pilothouse run --each`: a workflow once for each row of a file.
import type { BigIntStats } from "node:fs";
import { access, constants, open, readFile, stat, writeFile } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import {
  type Batch,
  type BatchRow,
  describeCounts,
  isUnderWay,
  MOST_ROWS,
  MOST_ROWS_FILE_BYTES,
  ROW_STATE_WORDS,
  ROWS_FILE_TOO_LARGE,
  type RowsPreview,
  type RowsSource,
  rowsEnded,
} from "../../contract/dashboard/batches";
import { isInUse } from "../../contract/errors";
import { counted, oneLine, shorten } from "../../contract/text";
import { type PlanOptions, planFor } from "./planning";
import { ApprovalPrompts, type Session, type SessionOptions, withSession } from "./session";
import { localTime, print, printJson, showProgress, tell } from "./terminal";

export interface EachOptions extends PlanOptions, SessionOptions {
  each?: string;
  json?: boolean;
  sheet?: string;
  atOnce?: number;
  results?: string;
  again?: boolean;
  retry?: number[];
  keepGoing?: boolean;
}

const WIDEST_CELL = 40;
const AGAIN = "--again runs every row anew.";

async function readRowsFile(path: string, sheet?: string): Promise<RowsSource["file"]> {
  const file = await stat(path).catch(() => undefined);
  const problem = file?.isFile() ? file.size > MOST_ROWS_FILE_BYTES && ROWS_FILE_TOO_LARGE : "there is no such file";
  if (problem) throw new Error(`${path} cannot be used: ${problem}.`);
  return { name: basename(path), base64: await readFile(path, "base64"), sheet };
}

async function checkResultsPath(path: string, rowsPath: string): Promise<void> {
  if (!/\.(csv|xlsx)$/i.test(path)) throw new Error("The name after --results must end in .csv or .xlsx.");
  // On Windows, the ids of two files can round to one number.
  const facts = (file: string): Promise<BigIntStats> => stat(file, { bigint: true });
  const [existing, rows] = await Promise.all([facts(path).catch(() => undefined), facts(rowsPath)]);
  if (existing?.ino === rows.ino && existing.dev === rows.dev)
    throw new Error("The results would overwrite the rows. Give --results another name.");
  try {
    // Only opening it shows that Excel has the last run's results open.
    if (existing) await (await open(path, "r+")).close();
    else await access(dirname(resolve(path)), constants.W_OK);
  } catch (error) {
    if (isInUse(error)) throw error;
    throw new Error(`The results cannot be written to ${path}. Check that its folder exists and can be written to.`);
  }
}

/** Throws if the rows cannot be run. */
function notesOn({ problem, notes, earlier }: RowsPreview, again: boolean): string[] {
  if (problem) {
    const option = /sheets fit/.test(problem)
      ? "--sheet NAME"
      : /one value for all rows\.$/.test(problem) && "--param NAME=VALUE";
    throw new Error(option ? `${problem.slice(0, -1)}, with ${option}.` : problem);
  }
  if (!earlier || again) return notes;
  const ran = `${counted(earlier.rows, "row")} of ${earlier.fileName} ran before (${localTime(earlier.at)})`;
  if (earlier.conflict) throw new Error(`${ran}, ${earlier.conflict}, so nothing was run now. ${AGAIN}`);
  return [...notes, `${ran} and will not be repeated.${earlier.isUnfinishedAnew ? "" : ` ${AGAIN}`}`];
}

async function follow({ ask, interrupted }: Session, started: Batch): Promise<Batch> {
  const stop = (): void => void ask("batches.stop", { id: started.id, now: true }).catch(() => {});
  if (interrupted.aborted) stop();
  interrupted.addEventListener("abort", stop);
  const prompts = new ApprovalPrompts(ask);
  let [batch, shown] = [started, ""];
  while (isUnderWay(batch)) {
    const news = await ask("batches.follow", { id: batch.id }).catch((error: unknown) => {
      const message = "Pilothouse went away. Run the same command again to go on; no row will be repeated.";
      throw new Error(message, { cause: error });
    });
    batch = news.batch;
    const ended = describeCounts({ ...batch, counts: { ...batch.counts, running: 0, waiting: 0 } });
    const line = `[${rowsEnded(batch)}/${batch.total}] ${batch.state === "held" ? "paused in Pilothouse" : ended}`;
    if (!(await prompts.update((group) => news.groups.includes(group))) && line !== shown) showProgress(line);
    shown = line;
  }
  prompts.close();
  return batch;
}

function tableLines({ columns }: Batch, rows: BatchRow[]): string[] {
  const extracted = [...new Set(rows.flatMap(({ extracts }) => Object.keys(extracts)))];
  const fit = (cells: string[]): string[] => cells.map((cell) => shorten(oneLine(cell), WIDEST_CELL));
  const table = [
    ["Row", ...fit(columns), "Result", ...extracted],
    ...rows.map(({ number, cells, state, extracts, reason = "" }) => [
      String(number),
      ...fit([...cells, ROW_STATE_WORDS[state], ...extracted.map((name) => extracts[name] ?? "")]),
      oneLine(reason),
    ]),
  ];
  const widths = table[0]?.map((_, at) => Math.max(...table.map((cells) => cells[at]?.length ?? 0))) ?? [];
  return table.map((cells) =>
    cells
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}

function summaryLines(batch: Batch, rows: BatchRow[]): string[] {
  const { name, total, counts, reason } = batch;
  const unsure = rows.filter(({ state }) => state === "unsure").map(({ number }) => number);
  return [
    `${name}, ${counted(total, "row")}: ${describeCounts(batch)}.`,
    counts.waiting > 0 && `${reason ?? ""} The same command goes on from here.`.trim(),
    counts.failed > 0 && "A row that failed did nothing at the site, and the same command tries it again.",
    unsure.length > 0 &&
      `A row that may have been done is never repeated unasked. Check the site, and name those to run again, as in --retry ${unsure.slice(0, 10).join(",")}`,
  ].flatMap((line) => line || []);
}

export async function runEach(goal: string, path: string, options: EachOptions): Promise<boolean> {
  const source = { plan: await planFor(goal, options), file: await readRowsFile(path, options.sheet) };
  const { results, atOnce, retry, screenshots, target, traceDir } = options;
  if (results) await checkResultsPath(results, path);
  return withSession(options, async (session) => {
    const preview = await session.ask("batches.preview", source);
    // Typed again after a crash, a command with --again goes on like any other.
    const again = Boolean(options.again && !preview.earlier?.isUnfinishedAnew);
    for (const note of notesOn(preview, again)) tell(note);
    const started = await session.ask("batches.start", {
      ...source,
      ...{ atOnce, again, retry, screenshots, target },
      approves: options.approve,
      keepsGoing: options.keepGoing,
      traceDir: traceDir && resolve(traceDir),
      isFollowed: true,
    });
    await session.tellApproval(source.plan);
    const batch = await follow(session, started);
    showProgress("");
    const rows = await session.ask("batches.rows", { id: batch.id, limit: MOST_ROWS });
    const success = batch.counts.verified === batch.total;
    const { name, total, counts, reason, columns } = batch;
    const ran_before = again ? 0 : (preview.earlier?.rows ?? 0);
    const listed = rows.map(({ number, cells, state, runId, ...rest }) => {
      const values = Object.fromEntries(columns.map((heading, at) => [heading, cells[at]]));
      return { row: number, values, status: state, ...rest, run: runId };
    });
    if (options.json) printJson({ success, name, total, counts, ran_before, reason, rows: listed });
    else {
      const begun = rows.filter(({ state }) => state !== "waiting");
      print([...(begun.length > 0 ? tableLines(batch, begun) : []), ...summaryLines(batch, rows)]);
    }
    if (results) {
      const format = /\.csv$/i.test(results) ? "csv" : "xlsx";
      await writeFile(results, (await session.ask("batches.results", { id: batch.id, format })).base64, "base64");
      tell(`Results: ${resolve(results)}`);
    }
    return success;
  });
}
