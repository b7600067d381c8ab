import { app, Menu, type MenuItemConstructorOptions } from "electron";
import type { DashboardApi } from "../contract/dashboard";
import type { Activity } from "./activity";
import { iconPath } from "./assets";
import { showDashboard } from "./window";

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

export function trayMenu(dashboard: DashboardApi, { summary, browser, allHeld }: Activity): Menu {
  return Menu.buildFromTemplate([
    // A single ampersand in an agent's name would mark an access key.
    { label: summary.replaceAll("&", "&&"), enabled: false },
    SEPARATOR,
    { label: "Open Pilothouse", click: showDashboard },
    browser === "stopped" ? launchItem(dashboard) : { label: `Browser is ${browser}`, enabled: false },
    allHeld ? resumeItem(dashboard) : pauseItem(dashboard),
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
