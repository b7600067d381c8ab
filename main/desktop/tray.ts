import { Tray } from "electron";
import type { DashboardApi } from "../contract/dashboard";
import { describeUpdate } from "../contract/update-wording";
import { type Activity, watchActivity } from "./activity";
import { iconPath } from "./assets";
import { trayMenu } from "./menus";
import { showDashboard } from "./window";

const mac = process.platform === "darwin";

/** macOS colours an image whose name ends in Template to suit the menu bar. */
function trayIcon(state: Activity["state"]): string {
  return iconPath(`tray-${state}${mac ? "Template" : ""}`);
}

export async function showTray(dashboard: DashboardApi): Promise<void> {
  const tray = new Tray(trayIcon("idle"));
  // On macOS a click opens the menu.
  if (!mac) tray.on("click", showDashboard);
  let update = await dashboard.invoke("updates.get", {});
  let showMenu = (): void => {};
  dashboard.subscribe("updates.changed", (next) => {
    // The menu is not rebuilt for each percent of a download.
    const isNews = describeUpdate(next).headline !== describeUpdate(update).headline;
    update = next;
    if (isNews) showMenu();
  });
  await watchActivity(dashboard, (activity) => {
    tray.setImage(trayIcon(activity.state));
    tray.setToolTip(`Pilothouse: ${activity.summary}`);
    showMenu = () => tray.setContextMenu(trayMenu(dashboard, activity, update));
    showMenu();
  });
}
