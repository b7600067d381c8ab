import { useCallback } from "react";
import type { PastRun } from "../../main/contract/dashboard/workflows";
import type { Plan } from "../../main/contract/workflow";
import { host } from "../host/connection";
import { live, useHostEvent } from "../host/live";
import { type Pages, usePages } from "../host/use-pages";
import { goTo } from "../shell/route";

export const useWorkflows = live("workflows.changed", () => host.invoke("workflows.list", {}));
export const useRunning = live("workflows.progress", () => host.invoke("workflows.running", {}));

/** Of one workflow, or of all. */
export function useHistory(limit: number, taskId?: string): Pages<PastRun> {
  const history = usePages(
    useCallback((before?: number) => host.invoke("workflows.history", { taskId, before, limit }), [taskId, limit]),
  );
  useHostEvent("workflows.historyChanged", history.reload);
  return history;
}

export async function runAndShow(plan: Plan, screenshots: boolean): Promise<void> {
  const { id } = await host.invoke("workflows.start", { plan, screenshots });
  goTo("workflows", { run: id });
}

/** One after the other. Stopping one stops the rest. */
export async function runRepeatedly(plan: Plan, screenshots: boolean, times: number): Promise<void> {
  for (let run = 0; run < times; run++) {
    const { id } = await host.invoke("workflows.start", { plan, screenshots });
    const { trace } = await host.invoke("workflows.trace", { id });
    if (trace.status === "interrupted") return;
  }
}
