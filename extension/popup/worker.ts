import { createStore } from "../../renderer/design/store";
import type { PopupInput, PopupOutput, PopupRequestName, PopupState } from "../popup-api";

export const popupState = createStore<PopupState | undefined>(undefined);

/** Connecting also starts a worker that was stopped. */
export function followWorker(): void {
  const port = chrome.runtime.connect({ name: "popup" });
  port.onMessage.addListener(popupState.set);
  port.onDisconnect.addListener(() => setTimeout(followWorker, 500));
}

export async function ask<Name extends PopupRequestName>(
  name: Name,
  input: PopupInput<Name>,
): Promise<PopupOutput<Name>> {
  const { value, error } = await chrome.runtime.sendMessage({ name, input });
  if (error) throw new Error(error);
  return value;
}
