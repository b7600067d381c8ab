// The engine's CDP port, over chrome.debugger.
import { messageOf, ToolError } from "../../main/contract/errors";
import { CdpConnection, type CdpMessage } from "../../main/engine/cdp/connection";
import { CdpTab } from "../../main/engine/cdp/tab";
import type { Scripts } from "../../main/engine/cdp/worlds";
import { patiently } from "../../main/engine/outline/read";
import { ignore, listen } from "../platform";
import type { Grip, GripOptions } from "./grip";

let scripts: Promise<Scripts> | undefined;

async function readScripts(): Promise<Scripts> {
  const read = async (name: string): Promise<string> => (await fetch(name)).text();
  return { page: await read("page.js"), probe: await read("probe.js") };
}

/** A refusal arrives as CDP's error object in JSON, or as the extension system's own sentence. */
function refusalIn(error: unknown): { message: string } {
  const message = messageOf(error);
  return message.startsWith("{") ? JSON.parse(message) : { message };
}

export function explainFileAccess(error: unknown): never {
  if (messageOf(error) !== "Not allowed") throw error;
  const advice = 'ask the person to turn on "Allow access to file URLs" in the extension\'s details';
  throw new ToolError("unsupported", `the browser keeps files from the extension; ${advice}`);
}

function connectionTo(tabId: number, signal: AbortSignal): CdpConnection {
  const connection = new CdpConnection(({ id, sessionId, method = "", params }: CdpMessage) => {
    chrome.debugger.sendCommand({ tabId, sessionId }, method, params as Record<string, unknown>).then(
      (result) => connection.receive({ id, sessionId, result }),
      (error) => connection.receive({ id, sessionId, error: refusalIn(error) }),
    );
  });
  listen(signal, chrome.debugger.onEvent, ({ tabId: source, sessionId }, method, params) => {
    if (source === tabId) connection.receive({ sessionId, method, params });
  });
  signal.addEventListener("abort", () => connection.root.close());
  return connection;
}

export async function gripByDebugger(options: GripOptions): Promise<Grip> {
  const { tabId, signal, emit, ownPorts, activate, close } = options;
  scripts ??= readScripts();
  // A worker that was stopped leaves its debugger attached.
  await chrome.debugger.detach({ tabId }).catch(ignore);
  await chrome.debugger.attach({ tabId }, "1.3");
  const detach = (): Promise<void> => chrome.debugger.detach({ tabId }).catch(ignore);
  if (signal.aborted) await detach();
  signal.throwIfAborted();
  signal.addEventListener("abort", detach);
  listen(signal, chrome.debugger.onDetach, (source, reason) => {
    if (source.tabId === tabId) options.onSlip(reason === "canceled_by_user");
  });

  const session = connectionTo(tabId, signal).root;
  const { targetId } = (await session.send("Target.getTargetInfo", {})).targetInfo;
  session.on("Page.downloadWillBegin", ({ url: id, suggestedFilename: name }) => {
    emit({ type: "download", id, name, state: "started" });
  });
  const port = new CdpTab({
    id: tabId,
    targetId,
    session,
    scripts: await scripts,
    ownPorts,
    isHeaded: true,
    activate,
    close,
  });
  port.listen(emit);
  await port.restrict(options.limits, options.refusal);
  // A hung page never gets ready, and must still be open to a reload.
  await patiently(port.ready);
  return port;
}
