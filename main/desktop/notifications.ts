import { app, Notification } from "electron";
import type { DashboardApi } from "../contract/dashboard";
import { iconPath } from "./assets";
import { dashboardWindow, showDashboard } from "./window";

interface Waiting {
  id: string;
  title: string;
}

function notify({ title }: Waiting): Notification | undefined {
  if (dashboardWindow()?.isFocused()) return undefined;
  dashboardWindow()?.flashFrame(true);
  if (!Notification.isSupported()) {
    if (!dashboardWindow()) showDashboard();
    return undefined;
  }
  // What an agent wrote goes in the title: Linux desktops read the body as markup.
  const notification = new Notification({
    title,
    body: "Open Pilothouse to answer.",
    icon: iconPath("window"),
  });
  notification.on("click", showDashboard);
  notification.show();
  return notification;
}

/** Tells the person of each request that waits for them, and takes the notice back once it no longer does. */
export function announceRequests(dashboard: DashboardApi): void {
  const announced = new Map<string, Notification | undefined>();
  let approvals: Waiting[] = [];
  let questions: Waiting[] = [];

  function update(): void {
    const waiting = [...approvals, ...questions];
    for (const [id, notification] of announced) {
      if (waiting.some((request) => request.id === id)) continue;
      notification?.close();
      announced.delete(id);
    }
    for (const request of waiting) {
      if (!announced.has(request.id)) announced.set(request.id, notify(request));
    }
    app.setBadgeCount(waiting.length);
    if (waiting.length === 0) dashboardWindow()?.flashFrame(false);
  }

  dashboard.subscribe("approvals.changed", (list) => {
    approvals = list.map(({ id, agentName, summary }) => ({ id, title: `${agentName} wants to ${summary}` }));
    update();
  });
  dashboard.subscribe("feedback.changed", (list) => {
    questions = list.map(({ id, agentName, prompt }) => ({ id, title: `${agentName} asks: ${prompt}` }));
    update();
  });
}
