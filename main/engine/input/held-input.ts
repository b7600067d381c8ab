// A tab's pointer and the keys and button that are held down in it, which outlast a call.
import type { ActedElement } from "../../contract/actions/results";
import type { FrameId, Key, KeyInput, MouseButton, MouseInput, Point } from "../port";
import type { ActionContext } from "../run/action-context";
import { DRAG_START_MS, HELD_INPUT_MS, RETRY_MS } from "../run/timeouts";
import type { Tab } from "../tabs/tab";
import { chordInputs } from "./keys";
import { movesBetween, startMoves } from "./mouse-moves";

export type Modifier = Key["modifiers"][number];

interface Pressed {
  element?: ActedElement | undefined;
  /** The fingerprint of the weighty act that the press began. */
  allowed?: string | undefined;
}

interface HeldInput {
  pointer: Point;
  press?: (Pressed & { button: MouseButton; point: Point; frame: FrameId; hasMoved: boolean }) | undefined;
  keys: Key[];
  expiry?: ReturnType<typeof setTimeout>;
}

const MODIFIERS: Modifier[] = ["Alt", "Control", "Meta", "Shift"];
const heldByTab = new WeakMap<Tab, HeldInput>();

export function heldIn(tab: Tab): HeldInput {
  const held = heldByTab.get(tab) ?? { pointer: { x: 0, y: 0 }, keys: [] };
  heldByTab.set(tab, held);
  return held;
}

export function heldModifiers(tab: Tab): Modifier[] {
  return MODIFIERS.filter((modifier) => heldIn(tab).keys.some(({ key }) => key === modifier));
}

/** The chord as it is with the modifiers that are held. */
export function withHeldModifiers(tab: Tab, chord: string): string {
  return [...heldModifiers(tab), chord].join("+");
}

/** The inputs of a chord, which leave the modifiers that are held as they are. */
export function inputsOver(tab: Tab, chord: string): (KeyInput & Key)[] {
  const held: string[] = heldModifiers(tab);
  return chordInputs(withHeldModifiers(tab, chord)).flatMap((input) =>
    input.type === "insert" || held.includes(input.key) ? [] : input,
  );
}

export async function holdKey(context: ActionContext, chord: string): Promise<void> {
  const { tab } = context;
  const presses = inputsOver(tab, chord).filter(({ type }) => type === "down");
  const held = heldIn(tab);
  held.keys = [...held.keys.filter(({ code }) => !presses.some((key) => key.code === code)), ...presses];
  const isModifier = ({ key }: Key): boolean => MODIFIERS.includes(key as Modifier);
  await context.keyboard(presses.map((key) => (isModifier(key) ? { ...key, modifiers: heldModifiers(tab) } : key)));
}

/** Takes the tab, not the action's context, since a cancelled action must still let go. */
export async function releaseKeys(tab: Tab, keys: Key[]): Promise<void> {
  const held = heldIn(tab);
  const inputs = keys.toReversed().map((key): KeyInput => {
    held.keys = held.keys.filter(({ code }) => code !== key.code);
    return { ...key, type: "up", modifiers: heldModifiers(tab) };
  });
  if (inputs.length > 0) await tab.port.keyboard(inputs);
}

export async function withoutClick(tab: Tab, frame: FrameId, release: () => Promise<void>): Promise<void> {
  // The frame may have gone, and the button is let go all the same.
  const swallowClicks = (isOn: boolean): Promise<unknown> =>
    tab.port.call(frame, "swallowClicks", [isOn]).catch(() => {});
  await swallowClicks(true);
  await release();
  await swallowClicks(false);
}

/** Lets go of the button where it was pressed, with no click and no drop. */
export async function cancelPress(tab: Tab): Promise<void> {
  const held = heldIn(tab);
  const { press } = held;
  held.press = undefined;
  if (!press) return;
  const { button, point, frame } = press;
  held.pointer = point;
  await withoutClick(tab, frame, async () => {
    for (const type of ["move", "cancel"] as const) await tab.port.mouse([{ type, button, ...point }]);
  });
}

export async function letGo(tab: Tab): Promise<void> {
  clearTimeout(heldIn(tab).expiry);
  await Promise.all([cancelPress(tab), releaseKeys(tab, heldIn(tab).keys)]);
}

/** For a call that may end with something held. */
export function letGoWhenIdle(tab: Tab): void {
  const held = heldIn(tab);
  clearTimeout(held.expiry);
  if (held.press || held.keys.length > 0) held.expiry = setTimeout(() => letGo(tab).catch(() => {}), HELD_INPUT_MS);
}

/** On a Mac, Control makes a click open the context menu. Command does there what Control does elsewhere. */
async function forSystem(context: ActionContext, modifiers: Modifier[]): Promise<Modifier[]> {
  if (!modifiers.includes("Control") || !(await context.call(context.frame, "isMac"))) return modifiers;
  return modifiers.map((modifier) => (modifier === "Control" ? "Meta" : modifier));
}

export async function withModifiers(
  context: ActionContext,
  modifiers: Modifier[] = [],
  work: () => Promise<void>,
): Promise<void> {
  const { tab } = context;
  const before = heldIn(tab).keys;
  const wanted = await forSystem(context, modifiers);
  const added: string[] = wanted.filter((modifier) => !before.some(({ key }) => key === modifier));
  try {
    for (const modifier of new Set(added)) await holdKey(context, modifier);
    await work();
  } finally {
    await releaseKeys(
      tab,
      heldIn(tab).keys.filter(({ key }) => added.includes(key)),
    );
  }
}

/** Every input of the mouse goes through here, to carry what is held. */
export async function sendMouse({ tab, port }: ActionContext, inputs: MouseInput[]): Promise<void> {
  const held = heldIn(tab);
  if (held.press && inputs.some(({ type }) => type === "down")) await cancelPress(tab);
  const { x, y } = inputs.at(-1) ?? held.pointer;
  held.pointer = { x, y };
  const modifiers = heldModifiers(tab);
  await port.mouse(inputs.map((input) => ({ button: held.press?.button, ...input, modifiers })));
}

async function sendEach(context: ActionContext, inputs: MouseInput[]): Promise<void> {
  for (const input of inputs) await sendMouse(context, [input]);
}

/** Makes a drag of a press, if it is not one yet. */
export async function startDrag(context: ActionContext, toward: Point): Promise<void> {
  const { press, pointer } = heldIn(context.tab);
  if (!press || press.hasMoved) return;
  press.hasMoved = true;
  await sendEach(context, startMoves(pointer, toward));
}

/** With a button held, the pointer passes the places in between. */
export async function movePointer(context: ActionContext, point: Point): Promise<void> {
  const held = heldIn(context.tab);
  await startDrag(context, point);
  await sendEach(context, held.press ? movesBetween(held.pointer, point) : [{ type: "move", ...point }]);
}

export async function pressButton(
  context: ActionContext,
  button: MouseButton,
  clicks: number,
  about: Pressed = {},
): Promise<void> {
  const held = heldIn(context.tab);
  const pressed = sendMouse(context, [{ type: "down", ...held.pointer, button, clicks }]);
  held.press = { button, point: held.pointer, frame: context.frame.id, hasMoved: false, ...about };
  await pressed;
}

/** A busy browser takes an HTML drag over late, and a release before that would drop nothing. */
async function finishDrag(context: ActionContext, frame: FrameId): Promise<void> {
  const isStarting = async (): Promise<boolean> =>
    (await context.port.call(frame, "isDragStarting", []).catch(() => undefined))?.value === true;
  const move = (): Promise<void> => movePointer(context, heldIn(context.tab).pointer);
  for (const end = Date.now() + DRAG_START_MS; Date.now() < end && (await isStarting()); await move())
    await context.pause(RETRY_MS);
  // A drop zone that the last move only entered learns of the pointer with the next.
  await move();
}

export async function releaseButton(context: ActionContext, clicks: number): Promise<void> {
  const held = heldIn(context.tab);
  if (held.press?.hasMoved) await finishDrag(context, held.press.frame);
  context.assertRunning();
  const released = sendMouse(context, [{ type: "up", ...held.pointer, clicks }]);
  held.press = undefined;
  await released;
}
