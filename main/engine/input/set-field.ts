// Gives any kind of control a value.

import { stateNamedBy } from "../../contract/actions/checked-words";
import { nameOf } from "../../contract/actions/result-parts";
import { ToolError } from "../../contract/errors";
import { quote } from "../../contract/text";
import type { ActionContext } from "../run/action-context";
import { FIELD_REWRITE_MS } from "../run/timeouts";
import { weighInput } from "../weighty/weigh";
import { clickOn, reach } from "./actionability";
import { chooseFromList, closeSuggestions } from "./custom-select";
import { fillText } from "./fill-text";
import { setStepper } from "./stepper";
import { type Check, checkFor, type Field, read } from "./verify-value";

async function setToggle(context: ActionContext, field: Field, value: string, isLast: boolean): Promise<Check> {
  const isOn = stateNamedBy(value);
  if (isOn === undefined) {
    throw new ToolError(
      "bad_argument",
      `value for ${nameOf(field.element)} is ${quote(value, 40)}`,
      `give "true" or "false"`,
    );
  }
  const check = checkFor(context, field, String(isOn), (reading) => reading.value === String(isOn));
  const before = await read(context, field);
  if (!before || before.value === String(isOn)) return check;
  if (field.isRadio && !isOn)
    throw new ToolError("value_rejected", `${nameOf(field.element)} cannot be unchecked`, "check another of its group");
  // A click on a mixed checkbox settles it, but either way.
  if (before.value === "mixed") {
    await clickOn(context, field, { isLast: false });
    await context.call(field.frame, "quiet", FIELD_REWRITE_MS);
    if (!(await check())) return check;
  }
  await clickOn(context, field, { isLast });
  // One that goes round three states may have come to the mixed one.
  if ((await read(context, field))?.value === "mixed") await clickOn(context, field, { isLast });
  return check;
}

async function setDirectly(
  context: ActionContext,
  field: Field,
  isLast: boolean,
  set: () => Promise<string>,
): Promise<Check> {
  await reach(context, field, "enter");
  context.beginInput(field.frame);
  context.isDelivered = isLast;
  const wanted = await set();
  return checkFor(context, field, wanted, ({ value }) => value === wanted);
}

/** Sets any control. `isLast` marks this as the action's final input. */
export async function setField(
  context: ActionContext,
  field: Field,
  values: string[],
  isLast: boolean,
): Promise<Check> {
  const { frame, handle, kind } = field;
  const [value = ""] = values;
  if (kind === "text") {
    const check = await fillText(context, field, value);
    const maySuggest = !isLast && field.element.role === "combobox";
    return (maySuggest && (await closeSuggestions(context, field, value))) || check;
  }
  if (kind === "toggle") return setToggle(context, field, value, isLast);
  if (kind === "stepper") return setStepper(context, field, value);
  if (kind === "list") return chooseFromList(context, field, values, isLast);
  if (kind === "select") {
    await weighInput(context, field, "choose", { value });
    return setDirectly(context, field, isLast, async () => {
      const { labels, isUnique } = await context.call(frame, "selectOptions", handle, values);
      if (isUnique && !field.element.secret) field.element.chosen = labels;
      return labels;
    });
  }
  if (kind === "picker")
    return setDirectly(context, field, isLast, () => context.call(frame, "setPicker", handle, value));
  // A hidden editor cannot be told from a plain box, so it would be wrong to say that this one takes no value.
  if (kind === "other" && field.element.rect.width === 0) await reach(context, field, "enter");
  const tool = kind === "file" ? "browser_upload" : "browser_click or browser_press_key";
  throw new ToolError("wrong_element", `${nameOf(field.element)} takes no value`, `use ${tool} on it`);
}
