import type { DashboardApi } from "./dashboard";

/** The one IPC channel: requests go up it and events come down it. */
export const IPC_CHANNEL = "pilothouse";

/** The one request that the desktop app answers itself, because it takes a native dialog. */
export const CHOOSE_FOLDER = "desktop.chooseFolder";

/** A failure travels as a value, since Electron rewrites the message of a thrown error. */
export type IpcReply = { output: unknown } | { error: string };

/** What the preload script puts at `window.pilothouse`. */
export interface DesktopApi extends DashboardApi {
  /** Undefined when the person cancels. */
  chooseFolder(): Promise<string | undefined>;
}
