import { app, Menu, type MenuItemConstructorOptions } from "electron";
import type { DashboardApi } from "../contract/dashboard";
import type { UpdateState } from "../contract/dashboard/updates";
import { describeUpdate } from "../contract/update-wording";
import type { Activity } from "./activity";
import { iconPath } from "./assets";
import { showDashboard, showDashboardAt } from "./window";

const SEPARATOR: MenuItemConstructorOptions = { type: "separator" };

function launchItem(dashboard: DashboardApi): MenuItemConstructorOptions {
  // The dashboard says why a launch failed, and what to do.
  return { label: "Launch Browser", click: () => void dashboard.invoke("browser.launch", {}).catch(showDashboard) };
}

function pauseItem(dashboard: DashboardApi): MenuItemConstructorOptions {
  const click = (): void => void dashboard.invoke("holds.set", { kind: "paused" }).catch(showDashboard);
  return { label: "Pause All Agents", click };
}

function resumeItem(dashboard: DashboardApi): MenuItemConstructorOptions {
  return { label: "Resume All Agents", click: () => void dashboard.invoke("holds.lift", {}).catch(showDashboard) };
}

function updateActions(dashboard: DashboardApi, { state }: UpdateState): MenuItemConstructorOptions[] {
  // Settings says what a check found, and what a restart waits for.
  const showSettings = (): void => showDashboardAt("settings");
  function check(): void {
    showSettings();
    dashboard.invoke("updates.check", {}).catch(console.error);
  }
  async function restart(): Promise<void> {
    await dashboard.invoke("updates.restart", {}).catch(console.error);
    if ((await dashboard.invoke("updates.get", {})).state !== "restarting") showSettings();
  }
  const download = (): void => void dashboard.invoke("updates.openDownloadPage", {}).catch(showSettings);
  const cancel = (): void => void dashboard.invoke("updates.cancelRestart", {}).catch(showSettings);
  if (state === "ready") return [{ label: "Restart to Update", click: restart }];
  if (state === "waiting") return [{ label: "Cancel the Restart", click: cancel }];
  if (state === "manual") return [{ label: "Open the Download Page", click: download }];
  return ["unchecked", "current", "failed"].includes(state) ? [{ label: "Check for Updates", click: check }] : [];
}

export function trayMenu(dashboard: DashboardApi, { summary, browser, allHeld }: Activity, update: UpdateState): Menu {
  return Menu.buildFromTemplate([
    // A single ampersand in an agent's name would mark an access key.
    { label: summary.replaceAll("&", "&&"), enabled: false },
    SEPARATOR,
    { label: "Open Pilothouse", click: showDashboard },
    browser === "stopped" ? launchItem(dashboard) : { label: `Browser is ${browser}`, enabled: false },
    allHeld ? resumeItem(dashboard) : pauseItem(dashboard),
    SEPARATOR,
    { label: `Pilothouse ${app.getVersion()}`, enabled: false },
    { label: describeUpdate(update).headline, enabled: false },
    ...updateActions(dashboard, update),
    SEPARATOR,
    { label: "Quit Pilothouse", click: () => app.quit() },
  ]);
}

export function installAppMenu(dashboard: DashboardApi): void {
  const mac = process.platform === "darwin";
  const quit: MenuItemConstructorOptions[] = [{ role: "quit", label: "Quit Pilothouse", accelerator: "Ctrl+Q" }];
  const shared: MenuItemConstructorOptions[] = [
    {
      label: "&File",
      submenu: [
        { label: "Open Dashboard", accelerator: "CmdOrCtrl+N", click: showDashboard, visible: mac },
        { ...launchItem(dashboard), accelerator: "CmdOrCtrl+Shift+B" },
        { ...pauseItem(dashboard), accelerator: "CmdOrCtrl+Shift+P" },
        SEPARATOR,
        { role: "close" },
        ...(mac ? [] : quit),
      ],
    },
    { role: "editMenu" },
    {
      label: "&View",
      submenu: [
        { role: "resetZoom" },
        { role: "zoomIn" },
        { role: "zoomOut" },
        SEPARATOR,
        { role: "togglefullscreen" },
      ],
    },
  ];
  app.setAboutPanelOptions({
    applicationName: "Pilothouse",
    applicationVersion: app.getVersion(),
    iconPath: iconPath("window"),
  });
  Menu.setApplicationMenu(
    Menu.buildFromTemplate(
      mac
        ? [{ role: "appMenu" }, ...shared, { role: "windowMenu" }]
        : [...shared, { label: "&Help", submenu: [{ role: "about" }] }],
    ),
  );
}
