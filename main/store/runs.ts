import { z } from "zod";
import type { PastRun } from "../contract/dashboard/workflows";
import { ToolError } from "../contract/errors";
import { RunSummary } from "../contract/trace";
import { type Database, type Page, toPage } from "./database";
import { Emitter } from "./emitter";

const Row = z.object({
  id: z.number(),
  summary: z.string().transform((json) => RunSummary.parse(JSON.parse(json))),
});

/** The history of workflow runs: a summary of each, and where its trace is. */
export class RunHistory {
  readonly changed = new Emitter();

  constructor(private readonly database: Database) {}

  add(summary: RunSummary, agentId: string, path: string): void {
    this.database
      .prepare("INSERT INTO runs (runId, taskId, agentId, path, summary) VALUES (?, ?, ?, ?, ?)")
      .run([summary.id, summary.task_id, agentId, path, JSON.stringify(summary)]);
  }

  update(summary: RunSummary): void {
    this.database.prepare("UPDATE runs SET summary = ? WHERE runId = ?").run([JSON.stringify(summary), summary.id]);
  }

  list({ before, limit, taskId }: { before?: number; limit: number; taskId?: string }): Page<PastRun> {
    const rows = this.database
      .prepare("SELECT id, summary FROM runs WHERE id < ?1 AND (?2 IS NULL OR taskId = ?2) ORDER BY id DESC LIMIT ?3")
      .all([before ?? Number.MAX_SAFE_INTEGER, taskId ?? null, limit + 1]);
    return toPage(rows, limit, Row);
  }

  /** With `agentId`, another agent's run is not found. */
  pathOf(runId: string, agentId?: string): string {
    const row = this.database.prepare("SELECT path, agentId FROM runs WHERE runId = ?").get([runId]);
    const run = z.object({ path: z.string(), agentId: z.string() }).optional().parse(row);
    if (run && run.agentId === (agentId ?? run.agentId)) return run.path;
    throw new ToolError("not_found", "there is no such run; it may have been deleted");
  }

  delete(runId: string): void {
    this.database.prepare("DELETE FROM runs WHERE runId = ?").run([runId]);
    this.changed.emit();
  }
}
