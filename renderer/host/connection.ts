import { useSyncExternalStore } from "react";
import type { DashboardApi } from "../../main/contract/dashboard";
import type { DesktopApi } from "../../main/contract/desktop";
import { createStore, type Store } from "../design/store";
import { paced } from "./paced";
import { type ConnectionState, connectSocket, type Dial } from "./socket";

declare global {
  interface Window {
    pilothouse?: DesktopApi;
    /** Set by the extension's side panel. */
    pilothouseDial?: Dial;
  }
}

const desktop = window.pilothouse;

export const connection: Store<ConnectionState> = createStore<ConnectionState>(desktop ? "ready" : "connecting");

/** The only place that knows which transport is in use. */
export const host: DashboardApi = paced(desktop ?? connectSocket(connection.set, window.pilothouseDial));

/** The system's folder picker, where there is one. */
export const chooseFolder: DesktopApi["chooseFolder"] | undefined = desktop?.chooseFolder;

/** Only the desktop app can start at login. */
export const startsAtLogin: DesktopApi["startsAtLogin"] | undefined = desktop?.startsAtLogin;

export function useConnection(): ConnectionState {
  return useSyncExternalStore(connection.subscribe, connection.get);
}
