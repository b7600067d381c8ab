import type { UpdateState, updateRequests } from "../../../contract/dashboard/updates";
import type { AppUpdates, DashboardParts, Handlers, Publish } from "./topic";

export function updateStateOf({ updates }: DashboardParts): UpdateState {
  return updates?.state ?? { state: "no-feed", reason: "command" };
}

export function updatesTopic(parts: DashboardParts, publish: Publish): Handlers<typeof updateRequests> {
  parts.updates?.changed.on(() => publish("updates.changed", updateStateOf(parts)));
  function updates(): AppUpdates {
    if (!parts.updates) throw new Error("Only the desktop app updates itself.");
    return parts.updates;
  }
  return {
    "updates.get": () => updateStateOf(parts),
    async "updates.check"(): Promise<UpdateState> {
      await parts.updates?.check();
      return updateStateOf(parts);
    },
    "updates.restart": () => updates().restart(),
    "updates.cancelRestart": () => updates().cancelRestart(),
    "updates.openDownloadPage": () => updates().openDownloadPage(),
  };
}
