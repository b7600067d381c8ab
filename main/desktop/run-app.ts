import path from "node:path";
import { app, shell } from "electron";
import { z } from "zod";
import { DEFAULT_PORT } from "../contract/address";
import { type Host, startHost } from "../host";
import { prepareHostProcess, QUIT_SIGNALS } from "../host-process";
import { dataFolder, makePrivateFolder } from "../store/files/data-folder";
import { isAlreadyRunning } from "../store/files/host-lock";
import { registerScheme, serveDashboard } from "./app-protocol";
import { ASSETS_DIR } from "./assets";
import { connectWindow } from "./ipc";
import { systemKeychain } from "./keychain";
import { lockDown } from "./lockdown";
import { HIDDEN, startedAtLogin } from "./login-item";
import { installAppMenu } from "./menus";
import { announceRequests } from "./notifications";
import { announceRestart, startWatchdog, wasRestarted } from "./restart-after-crash";
import { nameSaveDialogs } from "./save-dialog";
import { showStartFailure } from "./start-failure";
import { systemFetch } from "./system-fetch";
import { showTray } from "./tray";
import { createUpdates, installIfReady, startUpdates } from "./updates/app-updates";
import type { Updates } from "./updates/updates";
import { showDashboard } from "./window";

function chosenPort(): number {
  if (!app.commandLine.hasSwitch("port")) return DEFAULT_PORT;
  const port = z.string().min(1).transform(Number).pipe(z.int().min(0).max(65_535));
  const { data } = port.safeParse(app.commandLine.getSwitchValue("port"));
  if (data === undefined) throw new Error("The port must be a number up to 65535, written as --port=4518.");
  return data;
}

/** Undefined when the host cannot start and the person gives up. */
async function startWithRetry(home: string, updates: Updates): Promise<Host | undefined> {
  const port = chosenPort();
  const browserPath = app.commandLine.getSwitchValue("browser") || undefined;
  for (;;) {
    try {
      return await startHost({
        home,
        port,
        browserPath,
        headless: false,
        assetsDir: ASSETS_DIR,
        keychain: systemKeychain,
        showInFolder: (path) => shell.showItemInFolder(path),
        fetch: systemFetch,
        updates,
      });
    } catch (error) {
      // The person has started another host meanwhile.
      if (wasRestarted() && isAlreadyRunning(error)) return undefined;
      if ((await showStartFailure(error, ["Try Again", "Quit"])) === "Quit") return undefined;
    }
  }
}

/** Delays the exit until the browser has saved its profile, the log is written and any update is installed. */
function closeOnQuit(host: Host, updates: Updates): void {
  app.on("will-quit", (event) => event.preventDefault());
  app.once("will-quit", async () => {
    await host.close().catch(console.error);
    await installIfReady(updates, host.port).catch(console.error);
    app.exit();
  });
}

export async function runApp(): Promise<void> {
  prepareHostProcess("desktop");
  // Electron would show an error dialog, and no agent would be served until the person closed it.
  process.on("uncaughtException", (error) => console.error(error));
  const home = dataFolder();
  // Electron keeps its single-instance lock here too, which makes it one instance for each data folder.
  app.setPath("userData", makePrivateFolder(path.join(home, "desktop")));
  if (!app.requestSingleInstanceLock()) {
    console.log("Pilothouse is already running; its window has been opened.");
    return app.exit();
  }

  // Windows shows notifications only under the id that the installer registered.
  if (process.platform === "win32") app.setAppUserModelId("app.pilothouse.desktop");
  registerScheme();
  // Without a listener, Electron would quit with its last window.
  app.on("window-all-closed", () => {});
  await app.whenReady();
  // Electron's own handlers are lost once a library listens for these, as one does while it writes a file.
  for (const signal of QUIT_SIGNALS) process.on(signal, () => app.quit());
  lockDown();
  serveDashboard();
  nameSaveDialogs();

  const updates = createUpdates();
  const host = await startWithRetry(home, updates);
  if (!host) return app.exit(1);
  closeOnQuit(host, updates);
  startWatchdog(home, host.port);
  connectWindow(host.dashboard);
  installAppMenu(host.dashboard);
  announceRequests(host.dashboard);
  await startUpdates(updates, host);
  await showTray(host.dashboard);
  app.on("second-instance", (_event, args) => args.includes(`--${HIDDEN}`) || showDashboard());
  app.on("activate", showDashboard);
  if (wasRestarted()) announceRestart();
  else if (!startedAtLogin()) showDashboard();
}
