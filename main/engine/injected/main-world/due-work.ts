// Tracks all that could make the page's scripts run by themselves, whatever set it off.
import { SIGNAL } from "../signals";
import { type Around, wrap } from "./wrap";

/** When each timer runs next, on the clock of `performance`. */
export const dueTimes = new Map<string, number>();

const now = performance.now.bind(performance);
/** The probe knows nothing of what a page set up before it came. */
let hasChannel = document.readyState !== "loading";
/** The last two exist only on some pages. */
const CHANNELS = ["WebSocket", "Worker", "BroadcastChannel", "ServiceWorkerContainer", "RTCDataChannel"].flatMap(
  (name): (typeof EventTarget)[] => Reflect.get(window, name) ?? [],
);

/** A socket, a worker or another tab that is listened to may speak at any time. */
export function noteMessageListener(target: unknown, type: unknown): void {
  hasChannel ||= type === "storage" || (type === "message" && CHANNELS.some((kind) => target instanceof kind));
}

export function observeDue(): void {
  const note: Around = (original, self, args) => {
    hasChannel = true;
    return Reflect.apply(original, self, args);
  };
  for (const { prototype } of CHANNELS) wrap(prototype, "onmessage", note, "set");
  if ("SharedWorker" in window) wrap(SharedWorker.prototype, "port", note, "get");
  addEventListener(SIGNAL.askDue, (event) => {
    const until = now() + (event as UIEvent).detail;
    if (hasChannel || [...dueTimes.values()].some((due) => due <= until)) event.preventDefault();
  });
}
