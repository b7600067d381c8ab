import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { RequestOutput } from "../../../contract/dashboard";
import type { workflowRequests } from "../../../contract/dashboard/workflows";
import { nextOf } from "../../../contract/emitter";
import { ToolError } from "../../../contract/errors";
import { cellsOf, tablesOf } from "../../../contract/workflows/trace";
import { toCsv } from "../../../store/csv";
import { PERSON } from "../../../workflows/runner";
import { saveWorkflow, sourceOf } from "../../../workflows/saving";
import type { DashboardParts, Handlers, Publish } from "./topic";

const FOLLOW_MS = 1000;

export function workflowsTopic(
  { store, workflows, drafts }: DashboardParts,
  publish: Publish,
): Handlers<typeof workflowRequests> {
  store.workflows.changed.on(() => publish("workflows.changed", workflows.list()));
  store.runs.changed.on(() => publish("workflows.historyChanged", {}));
  workflows.progressed.on(() => publish("workflows.progress", workflows.running()));

  return {
    "workflows.list": () => workflows.list(),
    "workflows.save": ({ json, replace }) => saveWorkflow(store, json, replace),
    "workflows.source"({ key }): RequestOutput<"workflows.source"> {
      const entry = workflows.list().find((each) => each.key === key);
      if (!entry) throw new ToolError("not_found", "That workflow has been deleted.");
      return { key, version: entry.version, json: sourceOf(store, entry) };
    },
    "workflows.delete": ({ key }) => store.workflows.delete(key),
    "workflows.record": (request) => drafts.draft(request),
    "workflows.plan": ({ goal, params }) => workflows.plan(goal, params),
    "workflows.start": ({ plan, approves, ...options }) =>
      workflows.approvals.approveAhead(plan, approves, async () => {
        if (approves) workflows.checkTarget(options.target);
        return { id: (await workflows.start(plan, PERSON, options)).id };
      }),
    async "workflows.follow"({ id, done }): Promise<RequestOutput<"workflows.follow">> {
      if (workflows.progress(id)?.done === done) await nextOf([workflows.progressed], AbortSignal.timeout(FOLLOW_MS));
      const progress = workflows.progress(id);
      return progress ? { progress } : { outcome: await workflows.outcome(id) };
    },
    "workflows.cancel": ({ id }) => workflows.cancel(id),
    "workflows.running": () => workflows.running(),
    "workflows.history"(query): RequestOutput<"workflows.history"> {
      const { items, more } = store.runs.list(query);
      return { items: items.filter(({ summary }) => !workflows.progress(summary.id)), more };
    },
    "workflows.trace": async ({ id }) => ({
      ...(await workflows.outcome(id)),
      workflowKey: store.runs.workflowKeyOf(id),
    }),
    "workflows.forget": ({ id }) => workflows.forget(id),
    async "workflows.picture"({ id, path }): Promise<RequestOutput<"workflows.picture">> {
      const name = /\/(\d+\.jpg)$/.exec(path)?.[1] ?? "";
      const picture = await readFile(join(dirname(store.runs.pathOf(id)), id, name), "base64").catch(() => undefined);
      if (!picture) throw new ToolError("not_found", "That picture is gone.");
      return { dataUrl: `data:image/jpeg;base64,${picture}` };
    },
    async "workflows.csv"({ id, table }): Promise<RequestOutput<"workflows.csv">> {
      const found = tablesOf((await workflows.outcome(id)).trace.artifacts).find(([name]) => name === table);
      if (!found) throw new ToolError("not_found", "That run has no such table.");
      return { csv: toCsv(cellsOf(found[1])) };
    },
  };
}
