// A host that dies in the middle of a run cannot close the run's group, so the next host does.
import type { OwnedGroup } from "../browsers/claims";
import type { Ownership } from "../browsers/ownership";
import type { Store } from "../store/store";
import { WORKFLOWS_AGENT } from "../store/tables/agents";
import { readTraceFile } from "./documents";

const CLOSE_MS = 15_000;

async function isLeftover({ state, owner }: OwnedGroup, { runs }: Store): Promise<boolean> {
  const runId = runs.idOfGroup(state.name);
  if (!runId) return false;
  if (owner?.agentId === WORKFLOWS_AGENT.id) return true;
  // An agent may have kept a finished run's tabs, to go on in them.
  const trace = await readTraceFile(runs.pathOf(runId)).catch(() => undefined);
  return trace?.rest !== undefined;
}

/** Call it before any run starts. A group in a browser that is not connected is closed once it is. */
export async function closeLeftoverGroups(ownership: Ownership, store: Store): Promise<void> {
  for (const group of ownership.all()) {
    if (!(await isLeftover(group, store))) continue;
    const { target, state } = group;
    const close = (): Promise<unknown> =>
      target.executor
        .run("close", { group: state.name, discard: true }, { signal: AbortSignal.timeout(CLOSE_MS) })
        .then(() => ownership.forgetIfGone(state.name), console.error);
    if (target.isConnected) await close();
    else {
      const stopWaiting = ownership.changed.on(() => {
        if (!target.isConnected) return;
        stopWaiting();
        void close();
      });
    }
  }
}
