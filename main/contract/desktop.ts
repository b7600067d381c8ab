import type { DashboardApi } from "./dashboard";

/** The one IPC channel: requests go up it and events come down it. */
export const IPC_CHANNEL = "pilothouse";

/** The requests that the desktop app answers itself, because they take the operating system. */
export const CHOOSE_FOLDER = "desktop.chooseFolder";
export const STARTS_AT_LOGIN = "desktop.startsAtLogin";

/** A failure travels as a value, since Electron rewrites the message of a thrown error. */
export type IpcReply = { output: unknown } | { error: string };

/** What the preload script puts at `window.pilothouse`. */
export interface DesktopApi extends DashboardApi {
  /** Undefined when the person cancels. */
  chooseFolder(): Promise<string | undefined>;
  /** Changes the setting if `wanted` is given, and answers with what the system then says. */
  startsAtLogin(wanted?: boolean): Promise<boolean>;
}
