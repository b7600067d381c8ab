// Puts values into controls and reads them back.
import { ToolError } from "../contract/errors";
import { characterInputs, charactersOf, chordInputs } from "./keys";
import { type Located, PATIENCE_MS, RETRY_MS } from "./locate";
import { framesAround } from "./outline/read";
import type { FieldInfo, Focused, Reading } from "./page/fields";
import { DocumentGone, type KeyInput } from "./port";
import { clickOn, nameOf, reach } from "./reach";
import { isSameValue } from "./same-value";
import { unlessNavigating } from "./settle";
import type { Step } from "./step";
import { foldSpace, quote } from "./text";

export type Field = Located & FieldInfo;

/** Says what is wrong with the value that a field holds now, or nothing. */
export type Check = () => Promise<string | undefined>;

/** Longer text goes in at once, as if pasted. */
const MOST_KEYS = 200;
const MOST_LINES = 20;
const MASK_MS = 300;

export async function inspect(step: Step, { frame, target }: Located): Promise<Field> {
  const info = await step.call(frame, "inspectField", target);
  return { ...info, frame, target: info.field };
}

/** Nothing when the page has replaced the field, as it may in answer to the value. */
async function unlessReplaced<Value>(step: Step, ask: () => Promise<Value>): Promise<Value | undefined> {
  if (step.tab.navigation.expectedUntil || step.tab.navigation.commits !== step.before.commits) return undefined;
  return unlessNavigating(step, ask()).catch((error) => {
    if (error instanceof DocumentGone || (error instanceof ToolError && error.code === "stale_ref")) return undefined;
    throw error;
  });
}

function read(step: Step, { frame, target }: Field): Promise<Reading | undefined> {
  return unlessReplaced(step, () => step.call(frame, "readField", target));
}

function checkFor(step: Step, field: Field, wanted: string, accepts: (reading: Reading) => boolean): Check {
  return async () => {
    const reading = await read(step, field);
    if (!reading || accepts(reading)) return undefined;
    const name = nameOf(field.element);
    return field.element.secret
      ? `${name} did not keep the value`
      : `${name} holds ${quote(reading.value)}, not ${quote(wanted)}`;
  };
}

async function focus(step: Step, field: Field, selectAll: boolean): Promise<Focused> {
  await reach(step, field, "enter");
  step.beginInput(field.frame);
  const focused = await step.call(field.frame, "focusField", field.target, selectAll);
  // The browser learns late that another process took the focus, and keys would go to the old field.
  for (const { outer } of framesAround(field.frame)) {
    const deadline = Date.now() + PATIENCE_MS;
    while (outer && !(await step.call(outer.frame, "hasFocus", outer.owner))) {
      if (Date.now() > deadline)
        throw new ToolError("wrong_element", "the field's frame does not take the focus; click it first");
      await step.pause(5);
    }
  }
  return focused;
}

export function keysFor(text: string): KeyInput[] {
  return text.length > MOST_KEYS ? [{ type: "insert", text }] : charactersOf(text).flatMap(characterInputs);
}

/** One insertion, and a real key at the end for the listeners that wait for one. */
function quickKeysFor(text: string): KeyInput[] {
  const last = charactersOf(text.slice(-20)).at(-1) ?? "";
  const head = text.slice(0, text.length - last.length);
  return [...(head ? [{ type: "insert", text: head } as const] : []), ...keysFor(last)];
}

/** Editors drop an inserted line break, and Enter would send a chat message. */
function byLine(field: Field, text: string, keysOf: (line: string) => KeyInput[]): KeyInput[] {
  if (!field.isRich) return keysOf(text);
  return text.split("\n").flatMap((line, index) => [...(index > 0 ? chordInputs("Shift+Enter") : []), ...keysOf(line)]);
}

/** Chromium lays a textarea out again for each inserted line, so all but the last of many lines are pasted. */
async function enter(step: Step, field: Field, text: string, keysOf: (line: string) => KeyInput[]): Promise<void> {
  const isLong = !field.isRich && text.split("\n").length > MOST_LINES;
  // After a pasted line break the caret would be one place short.
  const head = isLong ? text.slice(0, text.trimEnd().lastIndexOf("\n") + 1).trimEnd() : "";
  const isPasted = head && (await step.call(field.frame, "pasteInto", field.target, head));
  await step.port.keyboard(byLine(field, isPasted ? text.slice(head.length) : text, keysOf));
}

/** One-digit boxes hand the rest of a code to their neighbours. */
function wasPassedOn(text: string, { value, focused }: Reading): boolean {
  return !focused && value.length === 1 && text.startsWith(value);
}

function asFieldHoldsIt(field: Field, text: string): string {
  return text.replace(/\r\n?/g, "\n").replaceAll("\n", field.multiline ? "\n" : " ");
}

export async function typeText(step: Step, field: Field, typed: string): Promise<Check> {
  const text = asFieldHoldsIt(field, typed);
  const { value: before, selected } = await focus(step, field, false);
  await enter(step, field, text, keysFor);
  return checkFor(step, field, before + text, (reading) => {
    const { value } = reading;
    const isInserted =
      foldSpace(value).includes(foldSpace(text)) && (selected || value.length >= before.length + text.length);
    return (
      isInserted ||
      isSameValue(before + text, value) ||
      (value !== before && isSameValue(text, value)) ||
      wasPassedOn(text, reading)
    );
  });
}

async function replaceText(step: Step, field: Field, given: string): Promise<Check> {
  const text = asFieldHoldsIt(field, given);
  let isPassedOn = false;
  const check = checkFor(
    step,
    field,
    text,
    ({ value }) => isPassedOn || (field.element.secret ? value === text : isSameValue(text, value)),
  );
  const clear = chordInputs("Backspace");
  const { value: before } = await focus(step, field, true);
  if (!text) await step.port.keyboard(before ? clear : []);
  else await enter(step, field, text, field.wantsKeys ? keysFor : quickKeysFor);
  if (!(await check()) || text.length > MOST_KEYS) return check;

  // Some masks take only single keys, and move the caret in a timer after each.
  await step.call(field.frame, "quiet", MASK_MS);
  if (!(await check())) return check;
  if ((await focus(step, field, true)).value) await step.port.keyboard(clear);
  for (const character of charactersOf(text)) {
    await step.port.keyboard(byLine(field, character, keysFor));
    await step.call(field.frame, "quiet", 0);
  }
  const reading = await read(step, field);
  isPassedOn = reading !== undefined && wasPassedOn(text, reading);
  return check;
}

async function setToggle(step: Step, field: Field, value: string, isLast: boolean): Promise<Check> {
  const word = value.trim().toLowerCase();
  const isOn = /^(true|on|yes|checked|1)$/.test(word);
  if (!isOn && !/^(false|off|no|unchecked|0|)$/.test(word)) {
    throw new ToolError(
      "bad_argument",
      `value for ${nameOf(field.element)} is ${quote(value, 40)}; give "true" or "false"`,
    );
  }
  const check = checkFor(step, field, String(isOn), (reading) => reading.value === String(isOn));
  if (!(await check())) return check;
  if (field.isRadio && !isOn)
    throw new ToolError("value_rejected", `${nameOf(field.element)} cannot be unchecked; check another of its group`);
  await clickOn(step, field, { isLast });
  return check;
}

/** Opens a custom list if need be, and clicks its options. */
async function chooseFromList(step: Step, field: Field, values: string[], isLast: boolean): Promise<Check> {
  const before = await step.call(field.frame, "readList", field.target);
  let label = "";
  for (const [index, value] of values.entries()) {
    const find = (): ReturnType<typeof step.call<"findListOption">> =>
      step.call(field.frame, "findListOption", field.target, value);
    let found = await find();
    if (!found) await clickOn(step, field, { isLast: false });
    for (const deadline = Date.now() + 2 * PATIENCE_MS; !found; found = await find()) {
      if (Date.now() > deadline)
        throw new ToolError("not_found", `${nameOf(field.element)} shows no options; take a snapshot and click one`);
      await step.pause(RETRY_MS);
    }
    label = found.label;
    if (found.selected) continue;
    await clickOn(
      step,
      { frame: field.frame, target: found.option },
      { isLast: isLast && index === values.length - 1 },
    );
  }
  // Only its own code knows a custom list's value, so the sign of success is that it shows the choice, or shows anew.
  return async () => {
    const shown = await unlessReplaced(step, () => step.call(field.frame, "readList", field.target));
    const isUnmoved = shown === before && !before.includes(label) && field.element.role !== "menu";
    return isUnmoved ? `${nameOf(field.element)} shows ${quote(before)}, not ${quote(label)}` : undefined;
  };
}

async function setDirectly(step: Step, field: Field, isLast: boolean, set: () => Promise<string>): Promise<Check> {
  await reach(step, field, "enter");
  step.beginInput(field.frame);
  step.isDelivered = isLast;
  const wanted = await set();
  return checkFor(step, field, wanted, ({ value }) => value === wanted);
}

/** Sets any control. `isLast` marks this as the action's final input. */
export async function setField(step: Step, field: Field, values: string[], isLast: boolean): Promise<Check> {
  const { frame, target, kind } = field;
  const [value = ""] = values;
  if (kind === "text") return replaceText(step, field, value);
  if (kind === "toggle") return setToggle(step, field, value, isLast);
  if (kind === "list") return chooseFromList(step, field, values, isLast);
  if (kind === "select")
    return setDirectly(step, field, isLast, () => step.call(frame, "selectOptions", target, values));
  if (kind === "picker") return setDirectly(step, field, isLast, () => step.call(frame, "setPicker", target, value));
  const tool = kind === "file" ? "browser_upload" : "browser_click or browser_press_key";
  throw new ToolError("wrong_element", `${nameOf(field.element)} takes no value; use ${tool} on it`);
}
