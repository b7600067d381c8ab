import { expect } from "vitest";
import type { DashboardApi } from "../../main/contract/dashboard";
import type { TestAgent } from "../support/host";

/** Ends the agent's work in a group, and drafts it once the log has it all. Calls are logged just after their replies. */
export async function draftAfter(ending: "release" | "close", agent: TestAgent, dashboard: DashboardApi, request) {
  const { group } = request;
  await agent.call(ending, { group });
  const lastLogged = async () => (await dashboard.invoke("log.list", { group })).items[0]?.tool;
  await expect.poll(lastLogged).toBe(`browser_${ending}`);
  return dashboard.invoke("workflows.record", request);
}
