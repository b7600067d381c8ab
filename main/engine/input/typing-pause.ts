// A page may save or preview its text a second after the last key, which is later than an action that shows a result waits.
// A script that types line by line waits for that once, before whatever it does next, and not after every line.
import type { PageActivity } from "../injected/wait/page-activity";
import type { ActionContext } from "../run/action-context";
import { AFTER_RESULT_MS, IDLE_MS, LONG_TIMER_MS, RETRY_MS, within } from "../run/timeouts";
import type { Frame } from "../tabs/refs";
import type { Tab } from "../tabs/tab";
import { unlessReplaced } from "./verify-value";

interface Typing {
  frame: Frame;
  commits: number;
  until: number;
  /** Its action did not wait for slow timers at all, so any call must, and not only one that leaves the page. */
  isPutOff: boolean;
}

const lastTyping = new WeakMap<Tab, Typing>();

export function noteTyping(context: ActionContext, { isPutOff = false } = {}): void {
  const { tab, frame } = context;
  if (isPutOff) context.awaitsLateResult = false;
  lastTyping.set(tab, { frame, commits: tab.navigation.commits, until: Date.now() + LONG_TIMER_MS, isPutOff });
}

export async function awaitTypingPause(context: ActionContext, { isLeaving }: { isLeaving: boolean }): Promise<void> {
  const { tab } = context;
  const typed = lastTyping.get(tab);
  if (!typed || !(typed.isPutOff || isLeaving)) return;
  lastTyping.delete(tab);
  if (typed.commits !== tab.navigation.commits || tab.health !== "well") return;
  const { frame, until } = typed;
  const ask = (): Promise<PageActivity> => context.call(frame, "quiet", until - Date.now());
  // Leaving is also the way out of a page that hangs.
  const isScheduled = async (): Promise<boolean> =>
    (await within(unlessReplaced(context, ask), until + IDLE_MS - Date.now())) === "scheduled";
  tab.requests.beginAction(frame.id);
  try {
    while (Date.now() < until && (await isScheduled())) await context.pause(RETRY_MS);
    await context.until(() => tab.requests.awaitedUntil === 0, Date.now() + AFTER_RESULT_MS);
  } finally {
    tab.requests.endAction();
  }
}
