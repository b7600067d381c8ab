import { ToolError } from "../../contract/errors";
import { awaitTypingPause } from "../input/typing-pause";
import { innerFrames } from "../locate/frames";
import type { ActionContext } from "../run/action-context";
import { runAction } from "../run/run-action";
import { unlessFrameFails } from "../run/timeouts";
import type { Frame } from "../tabs/refs";
import type { Tab } from "../tabs/tab";

/** A page that cannot be asked has no say, since closing is the way out of one that hangs. */
async function hasUnsavedChanges(context: ActionContext, signal: AbortSignal): Promise<boolean> {
  const { tab, mainFrame } = context;
  if (tab.dialog) return tab.dialog.kind === "beforeunload";
  if (tab.health !== "well") return false;
  const objects = (frame: Frame): Promise<boolean | undefined> =>
    unlessFrameFails(context.call(frame, "objectsToLeaving"));
  const inFrames = async (): Promise<boolean> => {
    const frames = (await unlessFrameFails(innerFrames(context, mainFrame))) ?? [];
    return (await Promise.all(frames.map(objects))).includes(true);
  };
  const ask = async (): Promise<boolean> => {
    await awaitTypingPause(context, { isLeaving: true });
    return (await Promise.all([objects(mainFrame), inFrames()])).includes(true);
  };
  return runAction(context, { needs: "nothing" }, { signal }, ask).catch(() => false);
}

/** Throws if the page in any of the tabs would ask a person to stay. */
export async function refuseUnsaved(contexts: ActionContext[], signal: AbortSignal): Promise<void> {
  const answers = await Promise.all(contexts.map((context) => hasUnsavedChanges(context, signal)));
  signal.throwIfAborted();
  const ids = contexts.flatMap(({ tab }, index) => (answers[index] ? tab.id : []));
  if (ids.length === 0) return;
  throw new ToolError(
    "unsaved_changes",
    `${ids.length === 1 ? `tab ${ids[0]} has` : `tabs ${ids.join(", ")} have`} changes that are not saved`,
    "save them or leave the tab open; discard: true closes it and loses them",
  );
}

/** An extension closes a tab as a person does, so the browser may put the page's question once more. */
export async function closeForGood(tab: Tab): Promise<void> {
  const leave = (): void => {
    if (tab.dialog?.kind === "beforeunload") tab.port.answerDialog(true).catch(() => {});
  };
  const stopListening = tab.changed.on(leave);
  await tab.port.close().finally(stopListening);
}
