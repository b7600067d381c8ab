import type { settingsRequests } from "../../contract/dashboard/settings";
import type { DashboardParts, Handlers, Publish } from "./topic";

export function settingsTopic(
  { store: { settings } }: DashboardParts,
  publish: Publish,
): Handlers<typeof settingsRequests> {
  settings.changed.on((current) => publish("settings.changed", current));
  return {
    "settings.get": () => settings.get(),
    "settings.update": (changes) => settings.update(changes),
  };
}
