import { z } from "zod";
import { RunProgress, RunSummary, Trace } from "../workflows/trace";
import { ParamValues, Plan, Rule, Workflow, WorkflowEntry, WorkflowVersion } from "../workflows/workflow";
import { Empty, Nothing, pageOf, paging } from "./shared";
import { Approves } from "./workflow-approvals";

const run = { id: z.string() };

export const PastRun = z.object({ id: z.number(), summary: RunSummary });
export type PastRun = z.infer<typeof PastRun>;

export const RunOutcome = z.object({ trace: Trace, tracePath: z.string() });
export type RunOutcome = z.infer<typeof RunOutcome>;

export const RecordRequest = z.object({
  group: z.string(),
  /** One life of the group, which need not be its latest. */
  taskId: z.int().optional(),
  name: z.string().default(""),
  /** The ids of the stretch's first and last log entries. By default, all since the group was last opened. */
  from: z.int().optional(),
  to: z.int().optional(),
  /** Leaves out what was logged before this time. */
  since: z.number().optional(),
  /** The parameters to keep, of those that an earlier draft offered. Secret ones are always kept. */
  params: z.array(z.string()).default([]),
});
export type RecordRequest = z.infer<typeof RecordRequest>;

export const Draft = z.object({
  workflow: Workflow,
  /** The group's recent log entries that can be steps, oldest first. */
  entries: z.array(z.object({ id: z.int(), label: z.string() })),
  from: z.int(),
  to: z.int(),
  /** The typed values, each of which can become a parameter. */
  offered: z.array(z.object({ name: z.string(), label: z.string(), value: z.string().optional() })),
  /** The proposed rules. The likeliest of them are in the workflow. */
  rules: z.array(Rule),
  /** What was left out, and why. */
  warnings: z.array(z.string()),
});
export type Draft = z.infer<typeof Draft>;

export const workflowRequests = {
  "workflows.list": { input: Empty, output: z.array(WorkflowEntry) },
  /** `json` is checked as a file is. `replace` is the version that this is an edit of. */
  "workflows.save": {
    input: z.object({ json: z.string(), replace: WorkflowVersion.optional() }),
    output: WorkflowEntry,
  },
  /** The text to edit, with its comments. */
  "workflows.source": { input: z.object({ key: z.string() }), output: WorkflowVersion.extend({ json: z.string() }) },
  "workflows.delete": { input: z.object({ key: z.string() }), output: Nothing },
  "workflows.record": { input: RecordRequest, output: Draft },
  "workflows.plan": { input: z.object({ goal: z.string(), params: ParamValues.default({}) }), output: Plan },
  "workflows.start": {
    input: z.object({
      plan: Plan,
      approves: Approves,
      screenshots: z.boolean().default(false),
      traceDir: z.string().optional(),
      /** A browser's id or name. */
      target: z.string().optional(),
    }),
    output: z.object(run),
  },
  /** Answers when more than `done` steps are done, when the run ends, or after a second. */
  "workflows.follow": {
    input: z.object({ ...run, done: z.int() }),
    output: z.object({ progress: RunProgress.optional(), outcome: RunOutcome.optional() }),
  },
  "workflows.cancel": { input: z.object(run), output: Nothing },
  "workflows.running": { input: Empty, output: z.array(RunProgress) },
  "workflows.history": { input: z.object({ ...paging, key: z.string().optional() }), output: pageOf(PastRun) },
  "workflows.trace": { input: z.object(run), output: RunOutcome.extend({ workflowKey: z.string().optional() }) },
  "workflows.forget": { input: z.object(run), output: Nothing },
  "workflows.picture": { input: z.object({ ...run, path: z.string() }), output: z.object({ dataUrl: z.string() }) },
  "workflows.csv": { input: z.object({ ...run, table: z.string() }), output: z.object({ csv: z.string() }) },
};

export const workflowEvents = {
  "workflows.changed": z.array(WorkflowEntry),
  "workflows.progress": z.array(RunProgress),
  "workflows.historyChanged": Empty,
};
