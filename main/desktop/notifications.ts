import { app, Notification } from "electron";
import type { DashboardApi } from "../contract/dashboard";
import type { Approval } from "../contract/dashboard/approvals";
import { iconPath } from "./assets";
import { dashboardWindow, showDashboard } from "./window";

function notify({ agentName, summary }: Approval): Notification | undefined {
  if (dashboardWindow()?.isFocused()) return undefined;
  dashboardWindow()?.flashFrame(true);
  if (!Notification.isSupported()) {
    if (!dashboardWindow()) showDashboard();
    return undefined;
  }
  // What an agent wrote goes in the title: Linux desktops read the body as markup.
  const notification = new Notification({
    title: `${agentName} wants to ${summary}`,
    body: "Open Pilothouse to allow or deny it.",
    icon: iconPath("window"),
  });
  notification.on("click", showDashboard);
  notification.show();
  return notification;
}

/** Tells the person of each request that waits for them, and takes the notice back once it no longer does. */
export function announceApprovals(dashboard: DashboardApi): void {
  const announced = new Map<string, Notification | undefined>();
  dashboard.subscribe("approvals.changed", (approvals) => {
    for (const [id, notification] of announced) {
      if (approvals.some((approval) => approval.id === id)) continue;
      notification?.close();
      announced.delete(id);
    }
    for (const approval of approvals) {
      if (!announced.has(approval.id)) announced.set(approval.id, notify(approval));
    }
    app.setBadgeCount(approvals.length);
    if (approvals.length === 0) dashboardWindow()?.flashFrame(false);
  });
}
