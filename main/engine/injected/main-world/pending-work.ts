// Tracks what an action has left to come: its timers, and the replies of sockets, workers and storage.

import {
  ANIMATION_INTERVAL_MS,
  DEBOUNCE_INTERVAL_MS,
  LONG_TIMER_MS,
  MESSAGE_REPLY_MS,
  SHORT_TIMER_MS,
  STREAM_GAP_MS,
} from "../../run/timeouts";
import { SIGNAL } from "../signals";
import { dueTimes } from "./due-work";
import { type Around, wrap } from "./wrap";

/** A longer chain of timers is a loop, not a consequence. */
const LONGEST_CHAIN = 3;

const { addEventListener: listen } = EventTarget.prototype;
const later = queueMicrotask;
const now = performance.now.bind(performance);

/** The delay of each timer that the action set. */
const timers = new Map<string, number>();
/** Until when each socket, worker or store that the action used may still reply. */
const awaitedReplies = new Map<unknown, number>();
/** The intervals that the action started and that still run, and the sockets that it wrote to. */
const feeds = new Set<unknown>();
let readsPieces = false;
/** Counts actions, so that a timer can tell whether the one that set it is still the latest. */
let actionNumber = 0;
/** How many timers lie between the action and the running code; infinite inside an unrelated timer. */
let timerDepth = 0;
let timersRun = 0;

/** Code that awaits a timer goes on in microtasks, so the depth is reset only after a few of those. */
function resetDepthSoon(run: number, microtasks: number): void {
  if (microtasks > 0) later(() => resetDepthSoon(run, microtasks - 1));
  else if (run === timersRun) timerDepth = 0;
}

function observeTimer(start: string, cancel: string, repeats: boolean): void {
  wrap(window, start, (original, self, [callback, ...rest]) => {
    if (typeof callback !== "function") {
      // Code in a string gives no sign of having run, so it stays due.
      dueTimes.set(start, now());
      return Reflect.apply(original, self, [callback, ...rest]);
    }
    const delay = Number(rest[0]) || 0;
    const isCausedByAction =
      actionNumber > 0 && timerDepth < LONGEST_CHAIN && delay <= (repeats ? DEBOUNCE_INTERVAL_MS : LONG_TIMER_MS);
    const setByAction = actionNumber;
    let depth = timerDepth;
    function observed(this: unknown, ...args: unknown[]): unknown {
      depth++;
      if (repeats) dueTimes.set(start + id, now() + delay);
      else dueTimes.delete(start + id);
      const isDone = !repeats || delay > ANIMATION_INTERVAL_MS || depth >= LONGEST_CHAIN;
      // An interval that goes on may still be counting towards a result.
      if (isDone && timers.delete(start + id) && repeats && delay <= ANIMATION_INTERVAL_MS)
        awaitedReplies.set(start + id, now() + MESSAGE_REPLY_MS);
      timerDepth = isCausedByAction && setByAction === actionNumber ? depth : Number.POSITIVE_INFINITY;
      resetDepthSoon(++timersRun, 4);
      return Reflect.apply(callback as () => unknown, this, args);
    }
    const id = Reflect.apply(original, self, [observed, ...rest]);
    dueTimes.set(start + id, now() + delay);
    if (isCausedByAction) timers.set(start + id, delay);
    if (repeats && actionNumber > 0 && timerDepth < LONGEST_CHAIN && delay <= STREAM_GAP_MS) feeds.add(start + id);
    return id;
  });
  wrap(window, cancel, (original, self, args) => {
    // Either function clears either kind of timer.
    const kinds = start.startsWith("set") ? ["setTimeout", "setInterval"] : [start];
    for (const kind of kinds)
      for (const open of [timers, awaitedReplies, dueTimes, feeds]) open.delete(kind + String(args[0]));
    return Reflect.apply(original, self, args);
  });
}

/** `replyEvent` fires at what the method returns, or else at the object that it was called on. */
function observeRequest(owner: object, method: string, replyEvent: string): void {
  wrap(owner, method, (original, self, args) => {
    const result = Reflect.apply(original, self, args);
    const target = result ?? self;
    if (actionNumber === 0 || timerDepth >= LONGEST_CHAIN) return result;
    if (target instanceof WebSocket) feeds.add(target);
    if (!awaitedReplies.has(target))
      listen.call(target, replyEvent, () => awaitedReplies.delete(target), { once: true });
    awaitedReplies.set(target, now() + MESSAGE_REPLY_MS);
    return result;
  });
}

export function observePending(): void {
  observeTimer("setTimeout", "clearTimeout", false);
  observeTimer("setInterval", "clearInterval", true);
  observeTimer("requestAnimationFrame", "cancelAnimationFrame", false);
  observeRequest(WebSocket.prototype, "send", "message");
  observeRequest(Worker.prototype, "postMessage", "message");
  observeRequest(IDBFactory.prototype, "open", "success");
  observeRequest(IDBDatabase.prototype, "transaction", "complete");
  const noteReading: Around = (original, self, args) => {
    readsPieces = true;
    return Reflect.apply(original, self, args);
  };
  wrap(Response.prototype, "body", noteReading, "get");

  listen.call(window, SIGNAL.watch, () => {
    actionNumber++;
    timers.clear();
    awaitedReplies.clear();
    feeds.clear();
    readsPieces = false;
  });
  listen.call(window, SIGNAL.askReading, (event) => {
    if (readsPieces) event.preventDefault();
  });
  listen.call(window, SIGNAL.askFeeding, (event) => {
    if (feeds.size > 0) event.preventDefault();
  });
  listen.call(window, SIGNAL.askPending, (event) => {
    if ([...timers.values()].some((delay) => delay <= SHORT_TIMER_MS)) event.preventDefault();
  });
  listen.call(window, SIGNAL.askPendingLater, (event) => {
    if (timers.size > 0) event.preventDefault();
  });
  listen.call(window, SIGNAL.askUnanswered, (event) => {
    if ([...awaitedReplies.values()].some((until) => until > now())) event.preventDefault();
  });
}
