// A batch runs one workflow once for each row of a spreadsheet.
import { z } from "zod";
import { Plan } from "../workflows/workflow";
import { Empty, Nothing } from "./shared";
import { Approves } from "./workflow-approvals";

export const MOST_AT_ONCE = 8;
export const MOST_ROWS = 10_000;
/** In base64 it still fits one request. */
export const MOST_ROWS_FILE_BYTES = 2_500_000;
export const ROWS_FILE_TOO_LARGE = `it is larger than ${MOST_ROWS_FILE_BYTES / 1e6} MB; split it into smaller files`;
export const MOST_FAILURES_IN_A_ROW = 10;

/** A `failed` row did nothing at the site, and is tried again. An `unsure` one may have happened, and is not. */
export const RowState = z.enum(["waiting", "running", "verified", "unverified", "failed", "unsure"]);
export type RowState = z.infer<typeof RowState>;

export const ROW_STATE_WORDS: Record<RowState, string> = {
  waiting: "Not run",
  running: "Running",
  verified: "Verified",
  unverified: "Unverified",
  failed: "Failed",
  unsure: "May have been done",
};

export const RowResult = z.object({
  runId: z.string().optional(),
  reason: z.string().optional(),
  /** Each extract as one cell. */
  extracts: z.record(z.string(), z.string()).default({}),
});
export type RowResult = z.infer<typeof RowResult>;

export const BatchRow = RowResult.extend({
  /** As the spreadsheet numbers it. */
  number: z.int(),
  state: RowState,
  /** In the order of the batch's `columns`, with secrets hidden. */
  cells: z.array(z.string()),
});
export type BatchRow = z.infer<typeof BatchRow>;

export const Batch = z.object({
  id: z.string(),
  workflowKey: z.string().optional(),
  name: z.string(),
  fileName: z.string(),
  columns: z.array(z.string()),
  state: z.enum(["running", "pausing", "held", "stopped", "finished", "superseded"]),
  /** Why it stopped. */
  reason: z.string().optional(),
  total: z.int(),
  counts: z.record(RowState, z.int()),
  updatedAt: z.number(),
});
export type Batch = z.infer<typeof Batch>;

export function isUnderWay({ state }: Batch): boolean {
  return state === "running" || state === "pausing" || state === "held";
}

export function rowsEnded({ total, counts }: Batch): number {
  return total - counts.waiting - counts.running;
}

export function describeCounts({ counts }: Batch): string {
  const states = (["verified", "unverified", "failed", "unsure", "running", "waiting"] as const).filter(
    (state) => counts[state] > 0,
  );
  return states.map((state) => `${counts[state]} ${ROW_STATE_WORDS[state].toLowerCase()}`).join(", ");
}

export const BatchOptions = z.object({
  atOnce: z.int().min(1).max(MOST_AT_ONCE).default(1),
  /** Goes on however many rows fail in a row. */
  keepsGoing: z.boolean().default(false),
  screenshots: z.boolean().default(false),
  target: z.string().optional(),
  traceDir: z.string().optional(),
  /** A command follows it and reports on it. Such a batch gives no notice, and does not resume by itself. */
  isFollowed: z.boolean().default(false),
});
export type BatchOptions = z.infer<typeof BatchOptions>;

/** The plan's values are for the parameters that have no column. */
export const RowsSource = z.object({
  plan: Plan,
  file: z.object({ name: z.string(), base64: z.string(), sheet: z.string().optional() }),
});
export type RowsSource = z.infer<typeof RowsSource>;

export const BatchRequest = z.object({
  ...RowsSource.shape,
  ...BatchOptions.shape,
  approves: Approves,
  /** Runs the rows that were run before, too. */
  again: z.boolean().default(false),
  /** The numbers of rows that may have been done, and that the person wants run again. */
  retry: z.array(z.int()).default([]),
});
export type BatchRequest = z.infer<typeof BatchRequest>;

/** What a start would do. With a `problem`, it would be refused. */
export const RowsPreview = z.object({
  problem: z.string().optional(),
  sheets: z.array(z.string()),
  sheet: z.string().optional(),
  /** The parameters that a column gives, with that column's heading. */
  columns: z.array(z.object({ param: z.string(), heading: z.string() })),
  total: z.int(),
  first: z.array(z.object({ number: z.int(), cells: z.array(z.string()) })),
  /** What is left out, and what all rows share. */
  notes: z.array(z.string()),
  /** The rows that an earlier batch has run, or may have. */
  earlier: z
    .object({
      rows: z.int(),
      fileName: z.string(),
      at: z.number(),
      conflict: z.string().optional(),
      /** It was itself begun with `again`, and has not come to its end. */
      isUnfinishedAnew: z.boolean(),
    })
    .optional(),
});
export type RowsPreview = z.infer<typeof RowsPreview>;

const batch = { id: z.string() };

export const batchRequests = {
  "batches.list": { input: Empty, output: z.array(Batch) },
  "batches.preview": { input: RowsSource, output: RowsPreview },
  /** Goes on with the earlier batch of these rows, if there is one. */
  "batches.start": { input: BatchRequest, output: Batch },
  /** Answers at the next change, or after a second. `groups` are those of the rows under way. */
  "batches.follow": { input: z.object(batch), output: z.object({ batch: Batch, groups: z.array(z.string()) }) },
  /** Without `now`, the rows under way finish first. */
  "batches.stop": { input: z.object({ ...batch, now: z.boolean() }), output: Nothing },
  /** With `only`, it runs just these rows, whatever became of them. */
  "batches.resume": { input: z.object({ ...batch, only: z.array(z.int()).optional() }), output: Nothing },
  "batches.delete": { input: z.object(batch), output: Nothing },
  "batches.rows": {
    input: z.object({
      ...batch,
      states: z.array(RowState).optional(),
      offset: z.int().min(0).default(0),
      limit: z.int().min(1).max(MOST_ROWS).default(100),
    }),
    output: z.array(BatchRow),
  },
  "batches.results": {
    input: z.object({ ...batch, format: z.enum(["csv", "xlsx"]) }),
    output: z.object({ base64: z.string() }),
  },
};

export const batchEvents = { "batches.changed": z.array(Batch) };
