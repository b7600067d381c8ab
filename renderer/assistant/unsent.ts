import { useSyncExternalStore } from "react";
import type { UnsentMessage } from "../../main/contract/dashboard/assistant-files";
import { createStore } from "../design/store";
import { connection, host } from "../host/connection";

export interface Unsent extends Omit<UnsentMessage, "fileNames"> {
  files?: File[];
  /** The names of the files that it had before a reload. */
  lostFiles?: string[] | undefined;
}

const WINDOW_KEY = "pilothouse.window";

/** The desktop app has one window, which may be closed and opened again. */
const windowId = window.pilothouse ? "desktop" : (sessionStorage.getItem(WINDOW_KEY) ?? crypto.randomUUID());
sessionStorage.setItem(WINDOW_KEY, windowId);

/** A message may hold a password, and a browser writes its storage to disk. So the host's memory keeps these over a reload. */
const unsent = createStore<Record<string, Unsent>>({});

async function restore(): Promise<void> {
  const held = Object.entries(await host.invoke("assistant.unsent", { window: windowId }));
  const restored = held.map(([key, { fileNames, ...message }]) => [key, { ...message, lostFiles: fileNames }]);
  unsent.set({ ...Object.fromEntries(restored), ...unsent.get() });
}

function hold(): void {
  const messages = Object.entries(unsent.get()).map(([key, { files = [], lostFiles = [], ...message }]) => [
    key,
    { ...message, fileNames: [...lostFiles, ...files.map(({ name }) => name)] },
  ]);
  // The next change tries again, and the window has the message meanwhile.
  host.invoke("assistant.holdUnsent", { window: windowId, messages: Object.fromEntries(messages) }).catch(() => {});
}

let restoring: Promise<unknown> | undefined;
function onConnection(): void {
  if (connection.get() !== "ready") return;
  // A host that has restarted holds nothing.
  restoring ??= restore()
    .catch(() => {})
    .then(() => unsent.subscribe(hold));
  void restoring.then(() => Object.keys(unsent.get()).length > 0 && hold());
}
connection.subscribe(onConnection);
onConnection();

/** `key` is the conversation's id, or before there is one, names the place where it is begun. */
export function useUnsent(key: string): Unsent {
  return useSyncExternalStore(unsent.subscribe, unsent.get)[key] ?? {};
}

export function changeUnsent(key: string, changes: Unsent): void {
  unsent.set({ ...unsent.get(), [key]: { ...unsent.get()[key], ...changes } });
}

export function forgetUnsent(key: string): void {
  const { [key]: _, ...others } = unsent.get();
  unsent.set(others);
}
