import type { DashboardApi } from "../../main/contract/dashboard";
import {
  type ClientFrame,
  DASHBOARD_SOCKET_PATH,
  LOGIN_CODE_PARAM,
  type ServerFrame,
} from "../../main/contract/dashboard/socket";

export type ConnectionState = "connecting" | "ready" | "lost" | "signed-out";

/** Where another page than the dashboard connects, and how it logs in. Nothing means that it cannot. */
export type Dial = () => Promise<{ url: string; code?: string; session?: string } | undefined>;

const SESSION_KEY = "pilothouse.session";
const RETRY_MS = 1000;
const OFFLINE = "Pilothouse is not answering. Check that it is still running.";

/** Takes the one-time code out of the address bar, so that it is neither shown nor bookmarked. */
function takeCode(): string | undefined {
  const code = new URLSearchParams(location.hash.slice(1)).get(LOGIN_CODE_PARAM);
  if (code) history.replaceState(null, "", location.pathname);
  return code ?? undefined;
}

/** The dashboard API over the host's WebSocket. It reconnects until the host refuses the login. */
export function connectSocket(onState: (state: ConnectionState) => void, dial?: Dial): DashboardApi {
  const pending = new Map<number, { resolve: (output: never) => void; reject: (error: Error) => void }>();
  const events = new EventTarget();
  let ready: WebSocket | undefined;
  let refused = false;
  let code = takeCode();
  let lastId = 0;

  function send(socket: WebSocket, frame: ClientFrame): void {
    socket.send(JSON.stringify(frame));
  }

  function receive(socket: WebSocket, frame: ServerFrame): void {
    if (frame.type === "ready") {
      localStorage.setItem(SESSION_KEY, frame.session);
      code = undefined;
      ready = socket;
      onState("ready");
    } else if (frame.type === "refused") {
      refused = true;
    } else if (frame.type === "event") {
      events.dispatchEvent(new CustomEvent(frame.name, { detail: frame.payload }));
    } else {
      if (frame.type === "result") pending.get(frame.id)?.resolve(frame.output as never);
      else pending.get(frame.id)?.reject(new Error(frame.message));
      pending.delete(frame.id);
    }
  }

  async function open(): Promise<void> {
    const session = localStorage.getItem(SESSION_KEY) ?? undefined;
    const to = dial ? await dial() : { url: `ws://${location.host}${DASHBOARD_SOCKET_PATH}`, code, session };
    if (!to) return onState("signed-out");
    const socket = new WebSocket(to.url);
    socket.onopen = () => send(socket, { type: "login", code: to.code, session: to.session });
    socket.onmessage = ({ data }) => receive(socket, JSON.parse(data));
    socket.onclose = () => {
      ready = undefined;
      for (const { reject } of pending.values()) reject(new Error(OFFLINE));
      pending.clear();
      onState(refused ? "signed-out" : "lost");
      if (!refused) setTimeout(open, RETRY_MS);
    };
  }

  // A new link pasted into this tab changes only the hash, which loads nothing.
  addEventListener("hashchange", () => {
    code = takeCode() ?? code;
    if (!code || !refused) return;
    refused = false;
    open();
  });
  open();

  return {
    invoke: (name, input) =>
      new Promise((resolve, reject) => {
        if (!ready) return reject(new Error(OFFLINE));
        pending.set(++lastId, { resolve, reject });
        send(ready, { type: "request", id: lastId, name, input });
      }),
    subscribe(name, listener): () => void {
      const forward = (event: Event): void => listener((event as CustomEvent).detail);
      events.addEventListener(name, forward);
      return () => events.removeEventListener(name, forward);
    },
  };
}
