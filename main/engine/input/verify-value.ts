// Finds out what a field is, and whether it kept the value that it was given.

import { nameOf } from "../../contract/actions/result-parts";
import { ToolError } from "../../contract/errors";
import { quote } from "../../contract/text";
import type { FieldInfo, Reading } from "../injected/input/fields";
import type { Located } from "../locate/find-element";
import { refuseBlockedFrame } from "../locate/frames";
import { DocumentGone } from "../port";
import type { ActionContext } from "../run/action-context";
import { enterFrame } from "../snapshot/read";
import { unlessNavigating } from "../wait/wait-for-navigation";

export interface Field extends Located, FieldInfo {
  /** The text for it holds a stored secret. */
  getsSecret?: boolean;
}

/** Says what is wrong with the value that a field has now, or nothing. */
export type Check = () => Promise<string | undefined>;

export async function inspect(context: ActionContext, { frame, handle }: Located): Promise<Field> {
  const info = await context.call(frame, "inspectField", handle);
  const editor = info.isFrame && (await editorIn(context, { frame, handle }));
  return editor ? inspect(context, editor) : { ...info, frame, handle: info.field };
}

/** A frame whose whole document can be edited stands for that editor. */
async function editorIn(context: ActionContext, owner: Located): Promise<Located | undefined> {
  const frame = await enterFrame(context, owner.frame, owner.handle);
  if (!frame) return undefined;
  await refuseBlockedFrame(context, frame);
  const handle = await context.call(frame, "editableBody");
  return handle && { frame, handle };
}

export function isStale(error: unknown): boolean {
  return error instanceof ToolError && error.code === "stale_ref";
}

/** Nothing when the page has replaced the field, as it may in answer to the value. */
export async function unlessReplaced<Value>(
  context: ActionContext,
  ask: () => Promise<Value>,
): Promise<Value | undefined> {
  if (context.tab.navigation.expectedUntil || context.tab.navigation.commits !== context.before.commits)
    return undefined;
  return unlessNavigating(context, ask()).catch((error) => {
    if (error instanceof DocumentGone || isStale(error)) return undefined;
    throw error;
  });
}

export async function read(
  context: ActionContext,
  { frame, handle, element }: Located & Pick<Field, "element">,
): Promise<Reading | undefined> {
  const reading = await unlessReplaced(context, () => context.call(frame, "readField", handle));
  if (reading && element.secret) element.held = reading.value;
  return reading;
}

export function checkFor(
  context: ActionContext,
  field: Field,
  wanted: string,
  accepts: (reading: Reading) => boolean,
): Check {
  return async () => {
    const reading = await read(context, field);
    if (!reading || accepts(reading)) return undefined;
    const name = nameOf(field.element);
    return field.element.secret
      ? `${name} did not keep the value`
      : `${name} holds ${quote(reading.value)}, not ${quote(wanted)}`;
  };
}
