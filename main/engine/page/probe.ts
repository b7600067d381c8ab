// The only code that runs in the page's own world. It observes what an isolated world cannot: listeners, closed
// shadow roots and timers. It holds no refs, and a page that tampers with it can only misdescribe itself.
import { SIGNAL } from "./signals";
import { type Around, wrap } from "./wrap";

const POINTER_EVENTS = "click dblclick mousedown mouseup pointerdown pointerup contextmenu mouseenter mouseover drop";
const SIGNAL_BY_EVENT = new Map<unknown, string>([
  ...POINTER_EVENTS.split(" ").map((type): [string, string] => [type, SIGNAL.hasPointerListener]),
  ...["keydown", "keypress", "keyup"].map((type): [string, string] => [type, SIGNAL.hasKeyListener]),
]);
/** Debounces and transitions are shorter than this; toasts that hide themselves are longer. */
const BRIEF_TIMER_MS = 500;
const LONGEST_AWAITED_TIMER_MS = 1500;
/** A longer chain of timers is a loop, not a consequence. */
const LONGEST_CHAIN = 3;

const { dispatchEvent: dispatch, addEventListener: listen } = EventTarget.prototype;
const later = queueMicrotask;

function observeListeners(): void {
  const unreported = new Set<{ target: WeakRef<Element>; signal: string }>();
  const note = (target: unknown, type: unknown): void => {
    const signal = SIGNAL_BY_EVENT.get(type);
    if (signal && target instanceof Element) unreported.add({ target: new WeakRef(target), signal });
  };
  wrap(EventTarget.prototype, "addEventListener", (original, self, args) => {
    note(self, args[0]);
    return Reflect.apply(original, self, args);
  });
  for (const type of SIGNAL_BY_EVENT.keys()) {
    const onSet: Around = (original, self, args) => {
      if (args[0]) note(self, type);
      return Reflect.apply(original, self, args);
    };
    wrap(HTMLElement.prototype, `on${type}`, onSet, "set");
  }
  listen.call(window, SIGNAL.askListeners, () => {
    for (const entry of unreported) {
      const target = entry.target.deref();
      if (target && !target.isConnected) continue;
      unreported.delete(entry);
      if (target) dispatch.call(target, new Event(entry.signal, { composed: true }));
    }
  });
}

function observeClosedRoots(): void {
  wrap(Element.prototype, "attachShadow", (original, self, args) => {
    const root = Reflect.apply(original, self, args) as ShadowRoot;
    if (root.mode === "open") return root;
    // Events hide closed roots, but a node that both worlds hold can be asked for its root.
    const courier = document.createComment("");
    dispatch.call(window, new MouseEvent(SIGNAL.closedRoot, { relatedTarget: courier }));
    root.append(courier);
    dispatch.call(courier, new Event(SIGNAL.closedRoot));
    courier.remove();
    return root;
  });
}

function observeTimers(): void {
  /** The delay of each timer that the action set. */
  const pending = new Map<string, number>();
  let action = 0;
  /** How many timers lie between the action and the running code; infinite inside an unrelated timer. */
  let chain = 0;
  let runs = 0;

  // An awaited timer goes on in microtasks, which belong to the same chain.
  const endChain = (run: number, hops: number): void => {
    if (hops > 0) later(() => endChain(run, hops - 1));
    else if (run === runs) chain = 0;
  };
  const observe = (start: string, cancel: string, repeats: boolean): void => {
    wrap(window, start, (original, self, [callback, ...rest]) => {
      if (typeof callback !== "function") return Reflect.apply(original, self, [callback, ...rest]);
      const caused = action > 0 && !repeats && chain < LONGEST_CHAIN && !(Number(rest[0]) > LONGEST_AWAITED_TIMER_MS);
      const [cause, depth] = [action, chain + 1];
      function observed(this: unknown, ...args: unknown[]): unknown {
        pending.delete(start + id);
        chain = caused && cause === action ? depth : Number.POSITIVE_INFINITY;
        endChain(++runs, 4);
        return Reflect.apply(callback as () => unknown, this, args);
      }
      const id = Reflect.apply(original, self, [observed, ...rest]);
      if (caused) pending.set(start + id, Number(rest[0]) || 0);
      return id;
    });
    wrap(window, cancel, (original, self, args) => {
      pending.delete(start + String(args[0]));
      return Reflect.apply(original, self, args);
    });
  };
  observe("setTimeout", "clearTimeout", false);
  observe("setInterval", "clearInterval", true);
  observe("requestAnimationFrame", "cancelAnimationFrame", false);

  listen.call(window, SIGNAL.watch, () => {
    action++;
    pending.clear();
  });
  listen.call(window, SIGNAL.askPending, (event) => {
    if ([...pending.values()].some((delay) => delay <= BRIEF_TIMER_MS)) event.preventDefault();
  });
  listen.call(window, SIGNAL.askPendingLater, (event) => {
    if (pending.size > 0) event.preventDefault();
  });
}

observeListeners();
observeClosedRoots();
observeTimers();
