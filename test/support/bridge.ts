import { once } from "node:events";
import { type ClientOptions, WebSocket } from "ws";
import type { DashboardApi } from "../../main/contract/dashboard";

/** A link for an extension, granted to every agent unless told otherwise. */
export async function pairBrowser(dashboard: DashboardApi, grant: "everyone" | string[] = "everyone") {
  const pairing = await dashboard.invoke("browsers.pair", { grant });
  const isConnected = async () =>
    (await dashboard.invoke("browsers.list", {})).some(({ id, state }) => id === pairing.id && state === "running");
  /** `id` is the target. `isConnected` suits `expect.poll`. */
  return { ...pairing, isConnected };
}

// biome-ignore lint/suspicious/noExplicitAny: frames are read as a client that knows no schema would read them
export type Json = any;

/** A bare socket on the bridge. `frames` holds all that it has received. */
export async function openSocket(url: string, options?: ClientOptions) {
  const socket = new WebSocket(url, options);
  const frames: Json[] = [];
  const closed = new Promise<number>((resolve) => socket.on("close", resolve));
  socket.on("message", (data) => frames.push(JSON.parse(String(data))));
  await once(socket, "open");
  socket.on("error", () => {});
  /** The first frame that matches, however long ago it came. */
  async function next(matches: (frame: Json) => boolean): Promise<Json> {
    for (;;) {
      const frame = frames.find(matches);
      if (frame) return frame;
      if (socket.readyState === socket.CLOSED) throw new Error("The socket closed.");
      await new Promise<void>((resolve) => {
        const wake = () => {
          socket.off("message", wake).off("close", wake);
          resolve();
        };
        socket.on("message", wake).on("close", wake);
      });
    }
  }
  const send = (frame: object) => socket.send(JSON.stringify({ v: 1, ...frame }));
  /** Resolves to `ready` or `rejected`. */
  function hello(fields: object) {
    send({ type: "hello", ...fields });
    return next(({ type }) => type === "ready" || type === "rejected");
  }
  return { socket, frames, closed, next, send, hello };
}

/** An agent that sends what opencode-browser's plugin does. */
export async function connectGuest({ bridgeUrl, token }: { bridgeUrl: string; token: string }, extra = {}) {
  const wire = await openSocket(bridgeUrl);
  const ready = await wire.hello({ token, role: "agent", client: "opencode-plugin", ...extra });
  let count = 0;
  /** Resolves to the `result` frame. */
  function attempt(action: string, params: Json = {}, fields = {}) {
    const id = `c${(++count).toString(36)}`;
    wire.send({ type: "command", id, action, group: params.group ?? "", params, target: params.target, ...fields });
    return wire.next((frame) => frame.type === "result" && frame.id === id);
  }
  async function call(action: string, params?: Json) {
    const { ok, data, error } = await attempt(action, params);
    if (!ok) throw new Error(`${error.code}: ${error.message}`);
    return data;
  }
  return { ...wire, ready, attempt, call };
}
