// Joins `Updates` to Electron and to the host.
import { existsSync } from "node:fs";
import path from "node:path";
import { app, shell } from "electron";
import type { NoFeed } from "../../contract/dashboard/updates";
import type { Host } from "../../host";
import { ASSETS_DIR } from "../assets";
import { HIDDEN } from "../login-item";
import { notify } from "../notify";
import { dashboardWindow, showDashboardAt } from "../window";
import { announceUpdates } from "./announce";
import { leaveInstallNote, resumeAfterInstall } from "./install-note";
import { Updates } from "./updates";

/** electron-builder writes it, if the build names a feed. */
const FEED_CONFIG = path.join(process.resourcesPath, "app-update.yml");

/** Noted before quitting, since the window has gone by the time that an update is installed. */
let hadWindow = false;

function whyNoFeed(): NoFeed | undefined {
  if (!app.isPackaged) return "source";
  return existsSync(FEED_CONFIG) ? undefined : "build";
}

/** Call it before the command line is read. */
export function createUpdates(): Updates {
  return new Updates({
    noFeed: whyNoFeed(),
    failedVersion: resumeAfterInstall(),
    loadUpdater() {
      const { FeedUpdater }: typeof import("./feed-updater") = require(path.join(ASSETS_DIR, "updater.cjs"));
      return new FeedUpdater(FEED_CONFIG);
    },
    openPage: (url) => shell.openExternal(url),
    quit(): void {
      hadWindow = dashboardWindow() !== undefined;
      app.quit();
    },
  });
}

export async function startUpdates(updates: Updates, { dashboard, workUnderWay }: Host): Promise<void> {
  updates.start(workUnderWay);
  dashboard.subscribe("settings.changed", ({ checksForUpdates }) => updates.setOn(checksForUpdates));
  updates.setOn((await dashboard.invoke("settings.get", {})).checksForUpdates);
  let takeBack = (): void => {};
  const announce = announceUpdates({
    state: () => updates.state,
    isAtWork: () => workUnderWay() !== undefined,
    notify(title, body): void {
      takeBack();
      // A window that is in use shows the news itself.
      if (dashboardWindow()?.isFocused()) return;
      takeBack = notify({ title, body, onClick: () => showDashboardAt("settings") });
    },
  });
  updates.changed.on(announce);
}

/** For when the host has closed. */
export async function installIfReady(updates: Updates, port: number): Promise<void> {
  const release = updates.downloaded;
  if (!release) return;
  const browser = app.commandLine.getSwitchValue("browser");
  const switches = { port: String(port), ...(browser && { browser }), ...(!hadWindow && { [HIDDEN]: "" }) };
  try {
    leaveInstallNote(release.version, updates.state.state === "restarting" ? switches : {});
  } finally {
    await updates.install();
  }
}
