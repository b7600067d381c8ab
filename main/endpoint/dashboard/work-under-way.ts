import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { AT_WORK_MS } from "../../browsers/chats";
import { Work } from "../../contract/dashboard/updates";
import { WORKFLOWS_AGENT } from "../../store/tables/agents";
import type { DashboardParts } from "./topics/topic";

const isRecent = (at: number): boolean => Math.abs(Date.now() - at) < AT_WORK_MS;

/** Chromium writes a download under this ending until it is whole. One that a crash left behind is not recent. */
function hasGrowingDownload(folder: string): boolean {
  const partial = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".crdownload")) : [];
  return partial.some((name) => isRecent(statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0));
}

/** What a restart would interrupt now, if anything. What the person can end comes first. */
export function workUnderWay(parts: DashboardParts): Work | undefined {
  const { pipeline, recorder, workflows, unattended, assistant, ownership, store } = parts;
  const { all, groups, signingIn } = pipeline.holds.state();
  const held = groups.map(({ kind }) => kind);
  // An agent thinks between its calls. Of workflows and the assistant, we know when they have finished.
  const ours = [WORKFLOWS_AGENT.id, store.settings.get().assistantAgentId];
  const isUnderWay: Record<Work, () => boolean> = {
    request: () => pipeline.approvals.list().length + pipeline.feedback.list().length > 0,
    "take-over": () => all === "taken" || held.includes("taken"),
    "sign-in": () => signingIn,
    recording: () => recorder.current !== undefined,
    workflow: () =>
      workflows.running().length > 0 ||
      unattended.batches.list().some(({ state }) => ["running", "pausing", "held"].includes(state)),
    assistant: () => assistant.isWorking,
    "paused-agent": () => held.includes("paused") || (all === "paused" && ownership.list().some(({ owner }) => owner)),
    agent: () => pipeline.isBusy || [...pipeline.lastCallAt].some(([id, at]) => !ours.includes(id) && isRecent(at)),
    download: () => hasGrowingDownload(store.downloads.folder),
  };
  return Work.options.find((work) => isUnderWay[work]());
}
