import type { OwnedGroup } from "../../../browsers/claims";
import { withdrawn } from "../../../browsers/withdrawals";
import type { Group, groupRequests } from "../../../contract/dashboard/groups";
import { asToolError, ToolError } from "../../../contract/errors";
import { destinationOf } from "../../../pipeline/call";
import { runAsPerson } from "../as-person";
import type { DashboardParts, Handlers, Publish } from "./topic";

/** A page that keeps changing its title must not flood the dashboard. */
const PUBLISH_EVERY_MS = 50;

export function groupsTopic(parts: DashboardParts, publish: Publish): Handlers<typeof groupRequests> {
  const { ownership, pipeline, store } = parts;
  const list = (): Group[] =>
    ownership.list().map(({ state, target, owner }) => {
      const agent = owner && store.agents.get(owner.agentId);
      const tabs = pipeline.masker.maskAll(state.tabs);
      const holder = agent && { agentId: agent.id, name: agent.name };
      return {
        ...state,
        refs: undefined,
        tabs,
        target: target.id,
        owner: holder,
        isWaiting: owner?.isAway || undefined,
      };
    });

  let timer: NodeJS.Timeout | undefined;
  const publishSoon = (): void => {
    if (timer) return;
    timer = setTimeout(() => {
      timer = undefined;
      publish("groups.changed", list());
    }, PUBLISH_EVERY_MS).unref();
  };
  ownership.changed.on(publishSoon);
  store.agents.changed.on(publishSoon);
  ownership.withdrawn.on((withdrawal) =>
    pipeline.stop((call) => destinationOf(call).group === withdrawal.group, withdrawn("cancelled", withdrawal)),
  );

  function openGroup(name: string): OwnedGroup {
    const found = ownership.find(name);
    if (!found) throw new ToolError("no_group", "That group is already closed.");
    return found;
  }

  return {
    "groups.list": list,
    async "groups.show"({ group, tabId }): Promise<void> {
      const { tabIds, lostTabIds = [] } = openGroup(group).state;
      if (tabId !== undefined && lostTabIds.length > 0) {
        // Any action reopens the tabs, which then have new ids.
        await runAsPerson(openGroup(group), "activate", {});
        tabId = openGroup(group).state.tabIds[tabIds.indexOf(tabId)];
      }
      await runAsPerson(openGroup(group), "activate", { tabId });
    },
    async "groups.close"({ group, tabId, discard }): Promise<{ hasUnsavedChanges: boolean }> {
      const found = openGroup(group);
      if (tabId === undefined) void ownership.withdraw(group, "closed");
      try {
        await runAsPerson(found, "close", { tabId, discard: discard || tabId === undefined });
      } catch (error) {
        if (asToolError(error).code === "unsaved_changes") return { hasUnsavedChanges: true };
        throw error;
      }
      ownership.forgetIfGone(group);
      return { hasUnsavedChanges: false };
    },
    "groups.assign"({ group, agentId }): void {
      const found = openGroup(group);
      if (!store.agents.get(agentId)) throw new ToolError("not_found", "That agent is no longer paired.");
      void ownership.withdraw(group, "reassigned");
      ownership.give(agentId, group, found.target);
    },
    "groups.release": ({ group }) => ownership.withdraw(group, "released"),
  };
}
