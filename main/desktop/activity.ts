import type { DashboardApi } from "../contract/dashboard";
import type { BrowserStatus } from "../contract/dashboard/status";

/** An agent thinks between its calls, so it counts as working for this long after one. */
const WORKING_MS = 5000;

export interface Activity {
  /** Names the tray's icon. */
  state: "idle" | "working" | "needs-you";
  summary: string;
  browser: BrowserStatus["state"];
}

/** Reports what the tray should show: once at the start, then on each change. */
export async function watchActivity(dashboard: DashboardApi, report: (activity: Activity) => void): Promise<void> {
  let browser = (await dashboard.invoke("status.get", {})).browser.state;
  let waiting = 0;
  let worker: string | undefined;
  let rest: NodeJS.Timeout | undefined;
  let reported = "";

  function current(): Activity {
    if (waiting > 0) {
      const summary = waiting === 1 ? "A request needs your answer" : `${waiting} requests need your answer`;
      return { state: "needs-you", summary, browser };
    }
    if (worker) return { state: "working", summary: `${worker} is working`, browser };
    return { state: "idle", summary: "No agent is working", browser };
  }

  function update(): void {
    const activity = current();
    if (JSON.stringify(activity) === reported) return;
    reported = JSON.stringify(activity);
    report(activity);
  }

  dashboard.subscribe("status.changed", (status) => {
    browser = status.browser.state;
    update();
  });
  dashboard.subscribe("approvals.changed", (approvals) => {
    waiting = approvals.length;
    update();
  });
  dashboard.subscribe("log.added", (entries) => {
    worker = entries.at(-1)?.agentName;
    clearTimeout(rest);
    rest = setTimeout(() => {
      worker = undefined;
      update();
    }, WORKING_MS).unref();
    update();
  });
  update();
}
