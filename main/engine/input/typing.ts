// Puts text into the browser's own fields by keys.
import { nameOf } from "../../contract/actions/result-parts";
import { charactersOf, foldSpace } from "../../contract/text";
import type { Reading } from "../injected/input/fields";
import type { KeyInput } from "../port";
import type { ActionContext } from "../run/action-context";
import { FIELD_REWRITE_MS } from "../run/timeouts";
import { focusField } from "./focus-field";
import { chordInputs, keysFor, MOST_KEYS, quickKeysFor, secretKeysFor } from "./keys";
import { isFormatted, isSameValue } from "./same-value";
import { type Check, checkFor, type Field, read, unlessReplaced } from "./verify-value";

const MOST_LINES = 20;

/** Chromium lays a textarea out again for each inserted line, so all but the last of many lines are pasted. */
async function enter(
  context: ActionContext,
  field: Field,
  text: string,
  keysOf: (line: string) => KeyInput[],
): Promise<void> {
  const isAtOnce = field.getsSecret && !field.takesCode;
  const isLong = text.split("\n").length > MOST_LINES;
  // After a pasted line break the caret would be one place short.
  const head = isLong ? text.slice(0, text.trimEnd().lastIndexOf("\n") + 1).trimEnd() : "";
  const isPasted = head && (await context.call(field.frame, "insertAsPaste", head));
  await context.keyboard((isAtOnce ? secretKeysFor : keysOf)(isPasted ? text.slice(head.length) : text));
}

/** One-digit boxes hand the rest of a code to their neighbours. */
function wasSpreadOverBoxes(text: string, { spread }: Reading): boolean {
  return text.length > 0 && spread?.toLowerCase().startsWith(text.toLowerCase()) === true;
}

/** A box of tags or recipients moves each finished item out of the field, and shows it. */
async function wasSplitIntoTags(context: ActionContext, field: Field, text: string): Promise<boolean> {
  const rest = /[,;]/.test(text) && !field.element.secret ? (await read(context, field))?.value.trim() : undefined;
  if (rest === undefined || !text.trimEnd().endsWith(rest)) return false;
  const moved = text.trimEnd().slice(0, text.trimEnd().length - rest.length);
  const items = moved.split(/[,;]/).filter((item) => item.trim());
  if (items.length === 0 || !/[,;]\s*$/.test(moved)) return false;
  return (await unlessReplaced(context, () => context.call(field.frame, "becameTags", field.handle, items))) === true;
}

function unlessSplitIntoTags(context: ActionContext, field: Field, text: string, check: Check): Check {
  return async () => {
    const problem = await check();
    return problem && !(await wasSplitIntoTags(context, field, text)) ? problem : undefined;
  };
}

export function withFieldsLineBreaks(field: Field, text: string): string {
  return text.replace(/\r\n?/g, "\n").replaceAll("\n", field.multiline ? "\n" : " ");
}

export async function typeText(context: ActionContext, field: Field, typed: string): Promise<Check> {
  const text = withFieldsLineBreaks(field, typed);
  const { value: before, selected } = await focusField(context, field, false);
  await enter(context, field, text, keysFor);
  const check = checkFor(context, field, before + text, (reading) => {
    const { value } = reading;
    const isInserted =
      foldSpace(value).includes(foldSpace(text)) && (selected || value.length >= before.length + text.length);
    return (
      isInserted ||
      isSameValue(before + text, value) ||
      (value !== before && isSameValue(text, value)) ||
      wasSpreadOverBoxes(text, reading)
    );
  });
  // A terminal may keep its field empty, and write the keys on its command line.
  const wasTaken = async (): Promise<boolean> => {
    const rest = (await read(context, field))?.value;
    return (
      rest !== undefined && rest.length <= 1 && text.endsWith(rest) && context.call(field.frame, "wasEchoed", text)
    );
  };
  return unlessSplitIntoTags(context, field, text, async () => {
    const problem = await check();
    return problem && !(await wasTaken()) ? problem : undefined;
  });
}

/** Keys that the page has consumed, as for tags or the next box of a code, would take effect twice if typed again. */
function wasConsumed(field: Field, text: string, { value, focused, hasHadInput }: Reading): boolean {
  return (value === "" && hasHadInput === true) || (field.wantsKeys && (!focused || text.endsWith(value)));
}

function hasText(field: Field, text: string, reading: Reading): boolean {
  const { value } = reading;
  if (wasSpreadOverBoxes(text, reading)) return true;
  if (field.hidesValue || field.element.role === "password") return value === text;
  const linesOf = (words: string): number => words.trim().split(/\s*\n\s*/).length;
  return isSameValue(text, value) && linesOf(text) === linesOf(value);
}

export async function replaceText(context: ActionContext, field: Field, given: string): Promise<Check> {
  const text = withFieldsLineBreaks(field, given);
  const clear = chordInputs("Backspace");
  const { value: before } = await focusField(context, field, true);
  if (!text) await context.keyboard(before ? clear : []);
  else await enter(context, field, text, field.wantsKeys ? keysFor : quickKeysFor);

  let wasHeld = false;
  const mayRetype = async (): Promise<boolean> => {
    const reading = await read(context, field);
    wasHeld = reading?.value === text;
    if (!reading || reading.isRedrawn || hasText(field, text, reading) || text.length > MOST_KEYS) return false;
    return !wasConsumed(field, text, reading) && !(await wasSplitIntoTags(context, field, text));
  };
  // Some masks take only single keys, and move the caret in a timer after each.
  if ((await mayRetype()) && (await context.call(field.frame, "quiet", FIELD_REWRITE_MS).then(mayRetype))) {
    if ((await focusField(context, field, true)).value) await context.keyboard(clear);
    for (const character of charactersOf(text)) {
      await context.keyboard(keysFor(character));
      await context.call(field.frame, "quiet", 0);
    }
  }
  const check = checkFor(context, field, text, (reading) => {
    if (hasText(field, text, reading)) return true;
    // A page may tidy a long text once it has taken it whole.
    if (!wasHeld || !field.multiline || !isFormatted(text, reading.value)) return false;
    context.tab.addNotice({ type: "reformatted", field: nameOf(field.element) });
    return true;
  });
  return unlessSplitIntoTags(context, field, text, check);
}
