import { contextBridge, type IpcRendererEvent, ipcRenderer } from "electron";
import { CHOOSE_FOLDER, type DesktopApi, IPC_CHANNEL, type IpcReply, STARTS_AT_LOGIN } from "../main/contract/desktop";

async function request<Output>(name: string, input?: unknown): Promise<Output> {
  const reply: IpcReply = await ipcRenderer.invoke(IPC_CHANNEL, name, input);
  if ("error" in reply) throw new Error(reply.error);
  return reply.output as Output;
}

const api: DesktopApi = {
  invoke: request,
  chooseFolder: () => request(CHOOSE_FOLDER),
  startsAtLogin: (wanted) => request(STARTS_AT_LOGIN, wanted),
  subscribe(name, listener): () => void {
    // The IPC event stays here: through its `sender`, the page could use any channel.
    const forward = (_event: IpcRendererEvent, sent: string, payload: Parameters<typeof listener>[0]): void => {
      if (sent === name) listener(payload);
    };
    ipcRenderer.on(IPC_CHANNEL, forward);
    return () => void ipcRenderer.removeListener(IPC_CHANNEL, forward);
  },
};

// There is a listener for each subscription, which Node would take for a leak from the eleventh on.
ipcRenderer.setMaxListeners(0);
contextBridge.exposeInMainWorld("pilothouse", api);
