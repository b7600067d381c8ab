import { type Json, openSocket } from "../support/bridge";

let lastTabId = 500;

/**
 * Speaks as opencode-browser's extension does: no limits, no events, no error codes, and `{ok: true}` for most things.
 * It has no pages. `script` answers an action in its place; a promise that never settles leaves a command hanging.
 */
export function originalExtension(pairing: { bridgeUrl: string; token: string }, id = "3f2a-install") {
  const groups = new Map<string, { tabId: number; url: string; title: string }[]>();
  const script: Record<string, (params: Json) => unknown> = {};

  function carryOut({ action, group, params }: Json) {
    if (script[action]) return script[action](params);
    const tabs = groups.get(group) ?? [];
    if (action === "open") {
      const tab = { tabId: ++lastTabId, url: params.url ?? "about:blank", title: "" };
      groups.set(group, [...tabs, tab]);
      return tab;
    }
    if (action === "navigate") return Object.assign(tabs.at(-1) ?? {}, { url: params.url });
    if (action === "close") return groups.delete(group) && { closed: tabs.map(({ tabId }) => tabId) };
    if (action === "get_text") return { text: `Text of ${tabs.at(-1)?.url}` };
    if (action !== "tabs") return { ok: true };
    const listed = [...groups].map(([name, tabs]) => {
      const tabIds = tabs.map(({ tabId }) => tabId);
      return { name, tabIds, activeTabId: tabIds.at(-1), createdAt: 1, tabs };
    });
    return { groups: listed };
  }

  async function connect(bridgeUrl = pairing.bridgeUrl) {
    const wire = await openSocket(bridgeUrl, { origin: "chrome-extension://abcdefghijklmnop" });
    wire.socket.on("message", async (text) => {
      const frame = JSON.parse(String(text));
      if (frame.type !== "command") return;
      try {
        wire.send({ type: "result", id: frame.id, ok: true, data: await carryOut(frame) });
      } catch (error) {
        wire.send({ type: "result", id: frame.id, ok: false, error: { message: (error as Error).message } });
      }
    });
    const hello = { role: "extension", client: "opencode-browser-ext/chrome", id, label: id, browser: "chrome" };
    const ready = await wire.hello({ token: pairing.token, ...hello });
    const commands = (action: string) => wire.frames.filter((frame) => frame.action === action);
    return { ...wire, ready, commands };
  }
  return { groups, script, connect };
}
