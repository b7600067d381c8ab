// Sees to it that a field which saves when it is left does get left.
import { nameOf } from "../../contract/actions/result-parts";
import type { ActionContext } from "../run/action-context";
import { AFTER_RESULT_MS, FIELD_REWRITE_MS, unlessFrameFails } from "../run/timeouts";
import type { Tab } from "../tabs/tab";
import { type Field, unlessReplaced } from "./verify-value";

const lastEdited = new WeakMap<Tab, { field: Field; commits: number }>();

/** The field keeps the focus for now. A click or Tab will take it, and `leaveEditedField` does before a navigation. */
export function leaveLater({ tab }: ActionContext, field: Field): void {
  lastEdited.set(tab, { field, commits: tab.navigation.commits });
}

export async function leaveEditedField(context: ActionContext): Promise<void> {
  const { tab } = context;
  const edited = lastEdited.get(tab);
  lastEdited.delete(tab);
  if (edited?.commits !== tab.navigation.commits || tab.dialog || tab.health === "crashed") return;
  const { frame, handle } = edited.field;
  await unlessFrameFails(context.call(frame, "beginAction"));
  context.beginInput(frame);
  if (!(await unlessFrameFails(context.call(frame, "leaveField", handle)))) return;
  await unlessFrameFails(context.call(frame, "quiet", FIELD_REWRITE_MS));
  await context.until(() => tab.requests.awaitedUntil === 0, Date.now() + AFTER_RESULT_MS);
}

/** For an element that is covered: a person's next click would first close what the last field has opened. */
export async function closeLastFieldsPopup(context: ActionContext): Promise<boolean> {
  const edited = lastEdited.get(context.tab);
  if (edited?.commits !== context.tab.navigation.commits || context.inputAt !== undefined) return false;
  const { frame, handle } = edited.field;
  const wasLeft = (await unlessFrameFails(context.call(frame, "leaveIfOpen", handle))) === true;
  if (wasLeft) lastEdited.delete(context.tab);
  return wasLeft;
}

async function leaveUnlessSuggesting(context: ActionContext, { frame, handle }: Field): Promise<boolean> {
  const isAnswered = (): boolean => context.tab.requests.awaitedUntil === 0;
  // Suggestions may come after a timer and a request. The action would wait for both anyway.
  for (const deadline = Date.now() + AFTER_RESULT_MS; Date.now() < deadline; ) {
    await context.until(isAnswered, deadline);
    if (!isAnswered()) break;
    const [answer] = await Promise.all([
      context.call(frame, "leaveUnlessSuggesting", handle),
      context.call(frame, "returnToField"),
    ]);
    if (answer !== "unsettled") return answer === "left";
    await context.call(frame, "quiet", deadline - Date.now());
  }
  return false;
}

/** Leaves the field and comes back, unless that would close its suggestions or do what is Enter's to do. */
export async function commitField(context: ActionContext, field: Field, text: string): Promise<void> {
  const { frame, handle } = field;
  context.isDelivered = true;
  const wasLeft = await unlessReplaced(context, async () => {
    if (field.wantsCommit && /^-?[\d.,]+$/.test(text)) {
      await context.call(frame, "leaveField", handle);
      await context.call(frame, "returnToField");
      return true;
    }
    return !field.awaitsEnter && field.editor !== "code" && leaveUnlessSuggesting(context, field);
  });
  if (wasLeft !== false) return;
  leaveLater(context, field);
  if (field.wantsCommit && !field.editor) context.tab.addNotice({ type: "notLeft", field: nameOf(field.element) });
}
