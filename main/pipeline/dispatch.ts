import type { Target } from "../browsers/targets";
import { ToolError } from "../contract/errors";
import { siteOf } from "../contract/sites";
import { pngSize } from "../store/images";
import type { ToolContext } from "../tools/tool";
import { approve } from "./approve";
import { type Call, firstRefOf, type PipelineParts, placeOf } from "./call";

/** Takes a call to its browser and tab: ownership, then approval, then the tab's queue, then the tool. */
export async function dispatch(call: Call, parts: PipelineParts): Promise<unknown> {
  const { caller, tool, signal } = call;
  const { ownership, queue } = parts;
  const { group, tabId, target: wanted } = placeOf(call);
  const run = (target: () => Target): Promise<unknown> => {
    signal.throwIfAborted();
    return tool.run(call.args, contextOf(call, parts, target));
  };

  if (tool.group === "own" || group === undefined) {
    await approve(call, parts);
    return run(() => parts.targets.pick(wanted, caller.agentId));
  }
  if (tool.group === "create") {
    return ownership.claimToOpen(caller, group, wanted, async (target) => {
      await approve(call, parts);
      return run(() => target);
    });
  }

  const target = ownership.claim(caller, group);
  // A call sent along with the `open` before it means that new tab.
  if (tabId === undefined && tool.queue !== "skip") await ownership.opensDone(group);
  const ref = firstRefOf(call);
  call.tab = ownership.tab(group, tabId ?? (ref ? target.executor.tabOfRef?.(group, ref) : undefined));
  await approve(call, parts);

  const lane = `${target.id}/${call.tab?.tabId ?? group}`;
  const waits = call.approvedSite !== undefined || queue.isBusy(lane);
  // Another tab may have become the active one by then.
  if (waits && call.tab && tool.queue !== "skip") call.args = { ...call.args, tabId: call.tab.tabId };
  const runInTurn = (): Promise<unknown> => {
    if (waits) checkNothingChanged(call, parts, group);
    return run(() => target);
  };
  return tool.queue === "skip" ? runInTurn() : queue[tool.queue ?? "hold"](lane, signal, runInTurn);
}

function checkNothingChanged(call: Call, { ownership }: PipelineParts, group: string): void {
  if (!ownership.owns(call.caller, group)) {
    throw new ToolError(
      "cancelled",
      `the group "${group}" was closed or released while this call waited; nothing was done`,
    );
  }
  call.tab = ownership.tab(group, call.tab?.tabId) ?? call.tab;
  if (call.approvedSite !== undefined && call.tab && siteOf(call.tab.url) !== call.approvedSite) {
    throw new ToolError("denied", "the tab went to another site than the person approved; nothing was done");
  }
}

function contextOf(call: Call, parts: PipelineParts, target: () => Target): ToolContext {
  const { caller, agent, signal } = call;
  const { store, targets, ownership, masker } = parts;
  return {
    store,
    targets,
    ownership,
    caller,
    agent,
    signal,
    act: (name, params) => target().executor.run(name, params, { signal, executor: caller.executor }),
    keepScreenshot(base64): void {
      const { group = "", tabId } = placeOf(call);
      const tab = ownership.tab(group, tabId);
      call.screenshotId = store.gallery.add(base64, {
        at: Date.now(),
        agentId: agent.id,
        agentName: agent.name,
        ...masker.maskAll({ group, url: tab?.url ?? "", title: tab?.title ?? "" }),
        ...pngSize(base64),
      });
    },
  };
}
