import { app } from "electron";
import { ownAppImage } from "../clients/app-image";
import { hasAutostart, setAutostart } from "./linux-autostart";

export const HIDDEN = "hidden";

/** An AppImage is mounted somewhere new at each start. */
export const ownProgram = (): string => ownAppImage() ?? process.execPath;

/** Starts this same app again, in the tray and with no window. */
function loginCommand(): { path: string; args: string[] } {
  const kept = ["port", "browser"]
    .filter((name) => app.commandLine.hasSwitch(name))
    .map((name) => `--${name}=${app.commandLine.getSwitchValue(name)}`);
  // Run from its source, the program is plain Electron and needs the app's folder.
  const folder = process.defaultApp ? [app.getAppPath()] : [];
  return { path: ownProgram(), args: [...folder, ...kept, `--${HIDDEN}`] };
}

/** Whether the app starts at login, after changing that if `wanted` is given. */
export async function startsAtLogin(wanted?: boolean): Promise<boolean> {
  const { path, args } = loginCommand();
  if (process.platform === "linux") {
    if (wanted !== undefined) await setAutostart(wanted ? [path, ...args] : undefined);
    return hasAutostart();
  }
  if (wanted !== undefined) app.setLoginItemSettings({ openAtLogin: wanted, path, args });
  return app.getLoginItemSettings({ path, args }).openAtLogin;
}

/** macOS passes no arguments to a login item. */
export function startedAtLogin(): boolean {
  return app.commandLine.hasSwitch(HIDDEN) || app.getLoginItemSettings().wasOpenedAtLogin;
}
