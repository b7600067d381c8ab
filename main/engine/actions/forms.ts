import type { Effects } from "../../contract/actions/effects";
import type { ActionParams } from "../../contract/actions/params";
import { nameOf } from "../../contract/actions/result-parts";
import type { ActedElement, ActionResult } from "../../contract/actions/results";
import { ToolError } from "../../contract/errors";
import { counted } from "../../contract/text";
import { isMiss } from "../input/custom-select";
import { replacePhrase, selectPhrase } from "../input/edit-phrase";
import { typeIntoEditor } from "../input/editors";
import { chordInputs } from "../input/keys";
import { commitField, leaveLater } from "../input/leave-field";
import { sendKeys } from "../input/send-keys";
import { setField } from "../input/set-field";
import { typeText, withFieldsLineBreaks } from "../input/typing";
import { noteTyping } from "../input/typing-pause";
import { type Check, type Field, inspect } from "../input/verify-value";
import { type ElementParams, type Located, locate, locateFocus, locateIfGiven, search } from "../locate/find-element";
import { DocumentGone } from "../port";
import type { ActionContext } from "../run/action-context";
import { collectEffects } from "../run/collect-effects";
import { pageReplaced } from "../run/run-action";
import { SELECT_OPTIONS_MS } from "../run/timeouts";
import { allowSecrets, guardingSecrets } from "../secrets/enter";
import { settle } from "../wait/settle";
import { weighAfterTyping, weighInput } from "../weighty/weigh";

/** Lets the page answer, then reads every value back: a page may take one and undo it a moment later. */
async function confirm(context: ActionContext, checks: Check[]): Promise<Effects> {
  const effects = await collectEffects(context);
  const problems = (await Promise.all(checks.map((check) => check()))).filter(Boolean);
  effects.notices.push(...context.tab.takeNotices());
  if (problems.length === 0) return effects;
  const error = new ToolError("value_rejected", problems.join("; "), "see what the page allows there");
  // The page got the input, and may have kept part of it.
  throw error.with({ outcome: "may_have_been_done", effects });
}

/** A field refuses in these ways before it gets a value, though it may have been focused or opened by then. */
function throwAsRefusal(error: unknown): never {
  const isRefusal =
    error instanceof ToolError && /^(not_found|ambiguous|disabled|wrong_element|bad_argument)$/.test(error.code);
  throw isRefusal ? error.with({ outcome: "not_done" }) : error;
}

/** Every field that is there already is checked against the limits before the first gets its value. */
async function allowEvery(
  context: ActionContext,
  entries: ElementParams[],
  known: (Field | undefined)[],
): Promise<void> {
  const { sites, secretSites, grantedSites } = context.limits;
  if (sites.length + secretSites.length === 0 && !grantedSites) return;
  const find = async ({ selector = "" }: ElementParams, index: number): Promise<Located | undefined> =>
    known[index] ?? search(context, selector).catch(() => undefined);
  const found = await Promise.all(entries.map(find));
  const abouts = await Promise.all(found.map((each) => each && context.call(each.frame, "about")));
  for (const about of abouts) if (about) context.allowInput(about.origin);
  for (const index of new Set(context.limits.secretSites.map(({ field }) => field))) {
    const located = found[index];
    if (located) await allowSecrets(context, await inspect(context, located), index);
  }
}

/** A select's options may still be on their way, in answer to the field before it. */
async function orOnceSettled(context: ActionContext, set: () => Promise<Check>): Promise<Check> {
  return set().catch(async (error) => {
    if (!isMiss(error)) throw error;
    await context.until(() => context.tab.requests.awaitedUntil === 0, Date.now() + SELECT_OPTIONS_MS);
    await settle(context);
    return set();
  });
}

type Entry = ActionParams<"fill">["fields"][number];

function enter(context: ActionContext, field: Field, { old, value }: Entry, isLast: boolean): Promise<Check> {
  if (old === undefined) return setField(context, field, [value ?? ""], isLast);
  return value === undefined ? selectPhrase(context, field, old) : replacePhrase(context, field, old, value);
}

async function fillAll(context: ActionContext, entries: Entry[]): Promise<{ acted: ActedElement[]; effects: Effects }> {
  const find = async (entry: ElementParams): Promise<Field> => inspect(context, await locate(context, entry));
  // A stale ref stops the call before anything changes. A selector may be for a field that an earlier one brings up.
  const known = await Promise.all(entries.map((entry) => (entry.ref || !entry.selector ? find(entry) : undefined)));
  if (entries.length > 1) await allowEvery(context, entries, known);
  const acted: ActedElement[] = [];
  const checks: Check[] = [];
  let lastText: { field: Field; text: string } | undefined;
  Object.assign(context.partial, { acted, filled: entries.length });
  for (const [index, entry] of entries.entries()) {
    try {
      const field = known[index] ?? (await find(entry));
      acted.push(field.element);
      const set = (): Promise<Check> =>
        guardingSecrets(context, { field, index, text: entry.value ?? "" }, () =>
          enter(context, field, entry, index === entries.length - 1),
        );
      checks.push(await (index > 0 && field.kind === "select" ? orOnceSettled(context, set) : set()));
      if (field.kind === "text") lastText = entry.value === undefined ? undefined : { field, text: entry.value };
    } catch (thrown) {
      const error = thrown instanceof DocumentGone ? pageReplaced() : thrown;
      if (index === 0) throwAsRefusal(error);
      if (error instanceof ToolError)
        error.message += ` (fields[${index}]; the ${counted(index, "field")} before it got their values)`;
      throw error;
    }
  }
  context.isDelivered = true;
  if (lastText) {
    await commitField(context, lastText.field, lastText.text);
    noteTyping(context);
  }
  return { acted, effects: await confirm(context, checks) };
}

async function press(context: ActionContext, chord: string): Promise<void> {
  context.isDelivered = true;
  await context.keyboard(chordInputs(chord));
}

export async function fill(context: ActionContext, { fields }: ActionParams<"fill">): Promise<ActionResult<"fill">> {
  return { filled: fields.length, ...(await fillAll(context, fields)) };
}

export async function select(
  context: ActionContext,
  { value, values = value === undefined ? undefined : [value], ...element }: ActionParams<"select">,
): Promise<ActionResult<"select">> {
  if (!values) throw new ToolError("bad_argument", "value or values is missing", "say which option");
  const field = await inspect(context, await locate(context, element));
  const isList = field.kind === "select" || field.kind === "list" || field.element.role === "combobox";
  if (!isList)
    throw new ToolError(
      "wrong_element",
      `${nameOf(field.element)} is not a select`,
      "use browser_fill or browser_click",
    );
  context.partial.acted = [field.element];
  const check = await setField(context, field.kind === "text" ? { ...field, kind: "list" } : field, values, true).catch(
    throwAsRefusal,
  );
  return { ok: true, acted: [field.element], effects: await confirm(context, [check]) };
}

/** In a rich editor, a line break or a leading sign is a command, as "/" and "# " are. A terminal has no value. */
function givesWholeValue({ isEmpty, editor }: Field, text: string): boolean {
  return isEmpty && editor !== "terminal" && (editor !== "rich" || /^[\p{L}\p{N}][^\n\t]*$/u.test(text));
}

export async function typeInto(
  context: ActionContext,
  { text, submit, ...element }: ActionParams<"type">,
): Promise<ActionResult<"type">> {
  const located = (await locateIfGiven(context, element)) ?? (await locateFocus(context));
  if (!located) throw new ToolError("not_found", "no field has the focus", "give ref or selector");
  const field = await inspect(context, located);
  field.element.isWholeValue = givesWholeValue(field, text);
  const acted = [field.element];
  context.partial.acted = acted;
  const allowed = submit ? await weighInput(context, field, "enter", { value: text }) : undefined;
  const type = (): Promise<Check> => {
    if (field.kind !== "text" || field.editor === "terminal") return sendKeys(context, field, text);
    return field.editor
      ? typeIntoEditor(context, field, withFieldsLineBreaks(field, text))
      : typeText(context, field, text);
  };
  const checks = [await guardingSecrets(context, { field, index: 0, text }, type).catch(throwAsRefusal)];
  if (!submit) {
    leaveLater(context, field);
    noteTyping(context, {
      isPutOff: context.limits.isInScript && Boolean(field.editor) && field.editor !== "terminal",
    });
    context.isDelivered = true;
    return { ok: true, acted, effects: await confirm(context, checks) };
  }
  if (await checks[0]?.()) await confirm(context, checks);
  await weighAfterTyping(context, field, allowed);
  await press(context, "Enter");
  return { ok: true, acted, effects: await collectEffects(context) };
}
