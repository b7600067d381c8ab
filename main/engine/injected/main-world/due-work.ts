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
const TASKS = {
  window: "requestIdleCallback createImageBitmap",
  Scheduler: "postTask yield",
  MessagePort: "postMessage",
  IDBFactory: "open",
  IDBObjectStore: "add put get getAll delete openCursor",
  IDBCursor: "continue",
  SubtleCrypto: "deriveBits deriveKey generateKey encrypt decrypt digest",
  WebAssembly: "compile instantiate compileStreaming instantiateStreaming",
  FileReader: "readAsText readAsDataURL readAsArrayBuffer",
  LockManager: "request",
};
/** A loop of tasks asks for its next one sooner than this. */
const TASK_GAP_MS = 250;
let [openTasks, lastTaskAt] = [0, Number.NEGATIVE_INFINITY];

/** A socket, a worker or another tab that is listened to may speak at any time. */
export function noteMessageListener(target: unknown, type: unknown): void {
  hasChannel ||= type === "storage" || (type === "message" && CHANNELS.some((kind) => target instanceof kind));
}

/** Work with no timer behind it. It is under way until its promise settles, or else while it keeps being asked for. */
function observeTasks(): void {
  const note: Around = (original, self, args) => {
    const result = Reflect.apply(original, self, args);
    lastTaskAt = now();
    if (!(result instanceof Promise)) return result;
    openTasks++;
    return result.finally(() => openTasks--);
  };
  for (const [path, methods] of Object.entries(TASKS)) {
    const found = Reflect.get(window, path);
    for (const method of found ? methods.split(" ") : []) wrap(found.prototype ?? found, method, note);
  }
}

export function observeDue(): void {
  observeTasks();
  const note: Around = (original, self, args) => {
    hasChannel = true;
    return Reflect.apply(original, self, args);
  };
  for (const { prototype } of CHANNELS) wrap(prototype, "onmessage", note, "set");
  if ("Geolocation" in window)
    for (const method of ["getCurrentPosition", "watchPosition"]) wrap(Geolocation.prototype, method, note);
  if ("SharedWorker" in window) wrap(SharedWorker.prototype, "port", note, "get");
  addEventListener(SIGNAL.askDue, (event) => {
    const until = now() + (event as UIEvent).detail;
    const hasTasks = openTasks > 0 || now() - lastTaskAt < TASK_GAP_MS;
    if (hasChannel || hasTasks || [...dueTimes.values()].some((due) => due <= until)) event.preventDefault();
  });
}
