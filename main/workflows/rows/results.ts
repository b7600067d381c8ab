import { type BatchRow, ROW_STATE_WORDS } from "../../contract/dashboard/batches";
import { redact } from "../../contract/secrets/redact";
import { HIDDEN } from "../../contract/tools/hidden";
import type { ParamValues } from "../../contract/workflows/workflow";
import type { BatchRecord, StoredRow } from "../../store/tables/batches";
import type { BatchKey } from "./batch-key";

export function shownCells(columns: BatchRecord["columns"], values: ParamValues | undefined): string[] {
  return columns.map(({ param, isSecret, isHidden }) =>
    isSecret || isHidden || !values ? HIDDEN : redact(values[param] ?? ""),
  );
}

export function shownRow({ columns }: BatchRecord, key: BatchKey | undefined, row: StoredRow): BatchRow {
  return { number: row.number, state: row.state, ...row.result, cells: shownCells(columns, key?.open(row.sealed)) };
}

/** A line for each row of the file: its values, what became of it, and what it extracted. */
export function resultsTable({ columns }: BatchRecord, rows: BatchRow[]): string[][] {
  const extracted = [...new Set(rows.flatMap(({ extracts }) => Object.keys(extracts)))];
  return [
    ["Row", ...columns.map(({ heading }) => heading), "Result", ...extracted, "Reason", "Run"],
    ...rows.map(({ number, cells, state, extracts, reason = "", runId = "" }) => [
      String(number),
      ...cells,
      ROW_STATE_WORDS[state],
      ...extracted.map((name) => (Object.hasOwn(extracts, name) && extracts[name]) || ""),
      reason,
      runId,
    ]),
  ];
}
