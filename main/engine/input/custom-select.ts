// Chooses from lists that a page has built itself.

import { nameOf } from "../../contract/actions/result-parts";
import { ToolError } from "../../contract/errors";
import { oneLine, quote } from "../../contract/text";
import type { ListOption } from "../injected/input/options";
import type { ActionContext } from "../run/action-context";
import { FIELD_REWRITE_MS, LIST_OPTIONS_MS, LIST_SCROLL_MS, RETRY_MS } from "../run/timeouts";
import { clickOn } from "./actionability";
import { fillText } from "./fill-text";
import { leaveLater } from "./leave-field";
import { type Check, checkFor, type Field, isStale, read, unlessReplaced } from "./verify-value";

export function isMiss(error: unknown): error is ToolError {
  return error instanceof ToolError && error.code === "not_found";
}

/** A closed list gives nothing, and one without the option gives the error that lists what it has. */
function lookFor(
  context: ActionContext,
  { frame, handle }: Field,
  value: string,
): Promise<ListOption | ToolError | undefined> {
  return context.call(frame, "findListOption", handle, value).catch((error) => {
    if (isMiss(error)) return error;
    throw error;
  });
}

async function optionFor(context: ActionContext, field: Field, value: string): Promise<ListOption> {
  let found = await lookFor(context, field, value);
  const lookUntil = async (isEnough: () => boolean): Promise<void> => {
    for (const deadline = Date.now() + LIST_OPTIONS_MS; Date.now() < deadline; await context.pause(RETRY_MS)) {
      found = await lookFor(context, field, value);
      if (isEnough()) return;
    }
  };
  const isFound = (): boolean => found !== undefined && !isMiss(found);
  if (!found) {
    await clickOn(context, field, { isLast: false });
    await lookUntil(() => found !== undefined);
  }
  const offered = found;
  // A search box offers nothing, or only its first options, until something is typed.
  if (!isFound() && field.isSearchable) {
    const { value: typed } = await context.call(field.frame, "readField", field.handle);
    await fillText(context, field, oneLine(value));
    await lookUntil(isFound);
    if (!isFound()) await fillText(context, field, typed);
  }
  if (isMiss(found) && (await context.call(field.frame, "scrollOptions", field.handle, "start"))) {
    const deadline = Date.now() + LIST_SCROLL_MS;
    do found = await lookFor(context, field, value);
    while (
      isMiss(found) &&
      Date.now() < deadline &&
      (await context.call(field.frame, "scrollOptions", field.handle, "next"))
    );
  }
  if (found && !isMiss(found)) return found;
  leaveLater(context, field);
  const none = new ToolError("not_found", `${nameOf(field.element)} shows no options`, "take a snapshot and click one");
  throw offered ?? found ?? none;
}

/** Opens the list if need be, and clicks its options. */
export async function chooseFromList(
  context: ActionContext,
  field: Field,
  values: string[],
  isLast: boolean,
): Promise<Check> {
  const { frame, handle, element } = field;
  const before = await context.call(frame, "readList", handle);
  const labels: string[] = [];
  for (const [index, value] of values.entries()) {
    if (index > 0) await context.call(frame, "quiet", FIELD_REWRITE_MS);
    const choose = async (): Promise<string> => {
      const { option, label, selected } = await optionFor(context, field, value);
      if (!selected)
        await clickOn(context, { frame, handle: option }, { isLast: isLast && index === values.length - 1 });
      return label;
    };
    // A list draws its options anew after a choice, and as one is scrolled to.
    labels.push(await choose().catch((error) => (isStale(error) ? choose() : Promise.reject(error))));
  }
  leaveLater(context, field);
  // Only the list's own code knows its value, so success is that it shows the choice, or no longer the old one.
  return async () => {
    const after = await unlessReplaced(context, () => context.call(frame, "readList", handle));
    if (!after || element.role === "menu") return undefined;
    const { shown, own } = after;
    const isUnmoved = shown === before.shown || (own.trim() !== "" && own === before.own);
    // In a multiple list, a click on an option that was chosen already removes it.
    const missing = labels.find((label) => !shown.includes(label) && (isUnmoved || before.shown.includes(label)));
    return missing && `${nameOf(element)} shows ${quote(shown)}, not ${quote(missing)}`;
  };
}

/**
 * Open suggestions would cover the next field, and leaving them unanswered empties this one. If one is taken, returns
 * the check that the field keeps it.
 */
export async function closeSuggestions(
  context: ActionContext,
  field: Field,
  value: string,
): Promise<Check | undefined> {
  const found = await unlessReplaced(context, () => lookFor(context, field, value));
  if (isMiss(found)) await context.call(field.frame, "leaveField", field.handle);
  if (!found || isMiss(found)) return undefined;
  await clickOn(context, { frame: field.frame, handle: found.option }, { isLast: false });
  // The page writes a suggestion in its own words, or empties the field and shows the choice beside it.
  await unlessReplaced(context, () => context.call(field.frame, "quiet", FIELD_REWRITE_MS));
  const left = (await read(context, field))?.value ?? value;
  // It may also spell the choice out later, once its server has answered.
  return checkFor(context, field, left, (reading) => reading.value === left || reading.value.includes(found.label));
}
