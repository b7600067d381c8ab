import { decodeFrame, encodeFrame, type Frame, type FrameOf, fromWireError } from "../../main/contract/bridge/wire";
import {
  EXTENSION_REQUESTS,
  type ExtensionRequestInput,
  type ExtensionRequestName,
  type ExtensionRequestOutput,
} from "../../main/contract/bridge/wire-extension";
import { REVISION } from "../../main/contract/version";
import { IS_FIREFOX } from "../platform";
import type { Status } from "../popup-api";
import type { Settings } from "./settings";

export interface LinkListener {
  onStatus(): void;
  onReady(ready: FrameOf<"ready">): void;
  onFrame(frame: Frame): void;
  /** A connection that was ready has ended. */
  onDrop(): void;
  /** The host no longer knows this browser's token. */
  onUnknown(): void;
}

/** Chromium stops a worker after 30 s without a message, and Firefox a page after 30 s without an API call. */
const HEARTBEAT_MS = 10_000;
const SILENT_BEATS = 3;
const RETRY_MS = { first: 250, longest: 5000 };
/** Wakes a worker that was stopped all the same, as it is when the computer sleeps. */
const ALARM = "reconnect";

/** The socket to the host, reconnected whenever it drops. */
export class Link {
  status: Status = { state: "unpaired" };
  readonly #requests = new Map<string, (result: FrameOf<"result">) => void>();
  #socket: WebSocket | undefined;
  #retry: ReturnType<typeof setTimeout> | undefined;
  #heartbeat: ReturnType<typeof setInterval> | undefined;
  #retryMs = RETRY_MS.first;
  #silentBeats = 0;

  constructor(private readonly listener: LinkListener) {}

  /** Connects as the settings say, or disconnects. */
  follow(settings: Settings): void {
    const { pairing, isPaused } = settings;
    this.#stop({ state: !pairing ? "unpaired" : isPaused ? "disconnected" : "connecting" });
    if (!pairing || isPaused) return;
    chrome.alarms.create(ALARM, { periodInMinutes: 0.5 });
    this.#heartbeat = setInterval(() => this.#sendHeartbeat(), HEARTBEAT_MS);
    const browser = IS_FIREFOX ? "firefox" : "chromium";
    const { id, label } = settings;
    const client = `pilothouse-extension/${browser}`;
    this.#connect(pairing.bridgeUrl, {
      type: "hello",
      role: "extension",
      native: true,
      revision: REVISION,
      token: pairing.token,
      client,
      id,
      label,
      browser,
    });
  }

  #stop(status: Status): void {
    clearTimeout(this.#retry);
    clearInterval(this.#heartbeat);
    chrome.alarms.clear(ALARM);
    this.#disconnect(status);
  }

  #disconnect(status: Status): void {
    const wasReady = this.status.state === "connected";
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
    this.status = status;
    for (const [id, answer] of this.#requests)
      answer({ type: "result", id, ok: false, error: { message: "Pilothouse has gone away." } });
    if (wasReady) this.listener.onDrop();
    this.listener.onStatus();
  }

  #connect(url: string, hello: Frame): void {
    const socket = new WebSocket(url);
    this.#socket = socket;
    this.#silentBeats = 0;
    socket.onopen = () => socket.send(encodeFrame(hello));
    socket.onmessage = ({ data }) => this.#handleFrame(decodeFrame(data));
    socket.onclose = () => {
      this.#disconnect({ state: "waiting" });
      this.#retry = setTimeout(() => this.#connect(url, hello), this.#retryMs);
      this.#retryMs = Math.min(this.#retryMs * 2, RETRY_MS.longest);
    };
  }

  #sendHeartbeat(): void {
    chrome.runtime.getPlatformInfo();
    if (this.status.state !== "connected") return;
    if (++this.#silentBeats > SILENT_BEATS) this.#socket?.dispatchEvent(new CloseEvent("close"));
    else this.send({ type: "ping" });
  }

  #handleFrame(frame: Frame | undefined): void {
    this.#silentBeats = 0;
    if (frame?.type === "ready") {
      this.#retryMs = RETRY_MS.first;
      this.status = { state: "connected" };
      this.listener.onReady(frame);
      this.listener.onStatus();
    } else if (frame?.type === "rejected") {
      this.#stop({ state: "rejected", message: frame.message ?? "Pilothouse does not know this link. Pair again." });
      if (frame.reason === "bad_token") this.listener.onUnknown();
    } else if (frame?.type === "ping") this.send({ type: "pong" });
    else if (frame?.type === "result") this.#requests.get(frame.id)?.(frame);
    else if (frame && this.status.state === "connected") this.listener.onFrame(frame);
  }

  send(frame: Frame): void {
    if (this.status.state === "connected") this.#socket?.send(encodeFrame(frame));
  }

  async request<Name extends ExtensionRequestName>(
    name: Name,
    params: ExtensionRequestInput<Name>,
  ): Promise<ExtensionRequestOutput<Name>> {
    if (this.status.state !== "connected") throw new Error("Pilothouse is not connected.");
    const id = crypto.randomUUID();
    const { ok, data, error } = await new Promise<FrameOf<"result">>((resolve) => {
      this.#requests.set(id, resolve);
      this.send({ type: "request", id, name, params });
    });
    this.#requests.delete(id);
    if (!ok) throw fromWireError(error);
    return EXTENSION_REQUESTS[name].output.parse(data) as ExtensionRequestOutput<Name>;
  }
}
