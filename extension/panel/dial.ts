// Points the renderer's connection at the panel's socket. It must load before anything of the renderer.
import { PANEL_SOCKET_PATH } from "../../main/contract/dashboard/assistant";
import { loadSettings } from "../background/settings";

window.pilothouseDial = async () => {
  const { pairing, id } = await loadSettings();
  return pairing && { url: new URL(PANEL_SOCKET_PATH, pairing.bridgeUrl).href, code: id, session: pairing.token };
};

// A new pairing has another token, and perhaps another port.
chrome.storage.local.onChanged.addListener(({ settings }) => {
  const pairingOf = (value: unknown): string => JSON.stringify((value as { pairing?: unknown } | undefined)?.pairing);
  if (settings && pairingOf(settings.oldValue) !== pairingOf(settings.newValue)) location.reload();
});
