// Keys as a US keyboard sends them.

import { ToolError } from "../../contract/errors";
import { charactersOf, quote } from "../../contract/text";
import type { Key, KeyInput } from "../port";

type Modifier = Key["modifiers"][number];
type BareKey = Omit<Key, "modifiers"> & { shifted?: boolean };

const NAMED_CODES: Record<string, number> = {
  ...{ Backspace: 8, Tab: 9, Enter: 13, Shift: 16, Control: 17, Alt: 18, CapsLock: 20, Escape: 27, PageUp: 33 },
  ...{ PageDown: 34, End: 35, Home: 36, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40, Insert: 45 },
  ...{ Delete: 46, Meta: 91, ContextMenu: 93 },
  ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`F${index + 1}`, 112 + index])),
};
const ALIASES = new Map([
  ...Object.entries({ ctrl: "control", option: "alt", cmd: "meta", command: "meta", super: "meta", win: "meta" }),
  ...Object.entries({
    return: "enter",
    numpadenter: "enter",
    esc: "escape",
    del: "delete",
    space: " ",
    spacebar: " ",
    plus: "+",
  }),
  ...["left", "up", "right", "down"].map((side): [string, string] => [side, `arrow${side}`]),
]);
const MODIFIERS: readonly string[] = ["Alt", "Control", "Meta", "Shift"] satisfies Modifier[];
/** macOS takes these from the menu bar, which sent keys never reach. */
const COMMANDS: Record<string, string> = { a: "selectAll", c: "copy", x: "cut", v: "paste", z: "undo", Z: "redo" };

/** Each key's plain and shifted character, code and key code. */
const PRINTING: [string, string, number][] = [
  ...[..."abcdefghijklmnopqrstuvwxyz"].map((letter, index): [string, string, number] => {
    return [letter + letter.toUpperCase(), `Key${letter.toUpperCase()}`, 65 + index];
  }),
  ...[...")!@#$%^&*("].map((sign, digit): [string, string, number] => [digit + sign, `Digit${digit}`, 48 + digit]),
  [" ", "Space", 32],
  [";:", "Semicolon", 186],
  ["=+", "Equal", 187],
  [",<", "Comma", 188],
  ["-_", "Minus", 189],
  [".>", "Period", 190],
  ["/?", "Slash", 191],
  ["`~", "Backquote", 192],
  ["[{", "BracketLeft", 219],
  ["\\|", "Backslash", 220],
  ["]}", "BracketRight", 221],
  ["'\"", "Quote", 222],
];

const NUMPAD: BareKey[] = [
  ...[..."0123456789"].map((key, digit) => ({ key, code: `Numpad${key}`, keyCode: 96 + digit, text: key })),
  { key: "*", code: "NumpadMultiply", keyCode: 106, text: "*" },
  { key: "+", code: "NumpadAdd", keyCode: 107, text: "+" },
  { key: "-", code: "NumpadSubtract", keyCode: 109, text: "-" },
  { key: ".", code: "NumpadDecimal", keyCode: 110, text: "." },
  { key: "/", code: "NumpadDivide", keyCode: 111, text: "/" },
];

const CHARACTERS = new Map<string, BareKey>(
  PRINTING.flatMap(([characters, code, keyCode]) =>
    [...characters].map((key, index): [string, BareKey] => [
      key,
      { key, code, keyCode, text: key, shifted: index > 0 },
    ]),
  ),
);
const NAMED = new Map<string, BareKey>([
  ...NUMPAD.map((key): [string, BareKey] => [key.code.toLowerCase(), key]),
  ...PRINTING.map(([[key = ""], code, keyCode]): [string, BareKey] => [
    code.toLowerCase(),
    { key, code, keyCode, text: key },
  ]),
  ...Object.entries(NAMED_CODES).map(([key, keyCode]): [string, BareKey] => {
    const code = MODIFIERS.includes(key) ? `${key}Left` : key;
    return [key.toLowerCase(), { key, code, keyCode, text: key === "Enter" ? "\r" : undefined }];
  }),
]);

function press({ shifted, ...key }: BareKey, pressed: Modifier[] = []): KeyInput[] {
  const modifiers: Modifier[] = shifted && !pressed.includes("Shift") ? [...pressed, "Shift"] : pressed;
  return [
    { type: "down", ...key, modifiers },
    { type: "up", ...key, modifiers },
  ];
}

function keyNamed(name: string, chord: string): BareKey {
  const canonical = name.length === 1 ? name : (ALIASES.get(name.toLowerCase()) ?? name.toLowerCase());
  const key = CHARACTERS.get(canonical) ?? NAMED.get(canonical);
  if (key) return key;
  if ([...name].length === 1) return { key: name, code: "", keyCode: 0, text: name };
  throw new ToolError(
    "bad_argument",
    `key ${quote(chord, 40)} is unknown`,
    "use one such as Enter, ArrowDown or Control+a, and browser_type for text",
  );
}

/** The inputs for a key or a chord such as `Control+Shift+k`. */
export function chordInputs(chord: string): KeyInput[] {
  const names = chord.length === 1 ? [chord] : chord.split(/\+(?!$)/).map((name) => name.trim());
  const keys = names.map((name) => keyNamed(name, chord));
  let last = keys.pop() ?? keyNamed("", chord);
  if (keys.some(({ key }) => !MODIFIERS.includes(key))) {
    throw new ToolError(
      "bad_argument",
      `key ${quote(chord, 40)} may have only Control, Alt, Shift or Meta before its last key`,
    );
  }
  const pressed = keys.map(({ key }) => key as Modifier);
  const isShortcut = pressed.some((modifier) => modifier !== "Shift");
  const characters = PRINTING.find(([, code]) => code === last.code)?.[0];
  // People write Control+A and mean no Shift.
  const shiftLevel = pressed.includes("Shift") ? 1 : isShortcut && last.code.startsWith("Key") ? 0 : undefined;
  if (characters && shiftLevel !== undefined) last = CHARACTERS.get(characters[shiftLevel] ?? last.key) ?? last;
  const command =
    (pressed.includes("Control") || pressed.includes("Meta")) && !pressed.includes("Alt")
      ? COMMANDS[last.key]
      : undefined;
  const modifierInputs = (type: "down" | "up"): KeyInput[] =>
    keys.map((key, index) => ({ type, ...key, modifiers: pressed.slice(0, type === "down" ? index + 1 : index) }));
  return [
    ...modifierInputs("down"),
    ...press(isShortcut ? { ...last, text: undefined, command } : last, pressed),
    ...modifierInputs("up").reverse(),
  ];
}

/** A key where the keyboard has one. Line breaks and tabs are inserted, since their keys would submit or leave. */
export function characterInputs(character: string): KeyInput[] {
  const key = CHARACTERS.get(character);
  if (key) return press(key);
  if (/^\s+$/.test(character)) return [{ type: "insert", text: character }];
  // As an input method does it: the page gets a key event, and the text arrives beside it.
  const [down, up] = press({ key: "Process", code: "", keyCode: 229 });
  return down && up ? [down, { type: "insert", text: character }, up] : [];
}

/** Divides the inputs wherever no key is down, so that input which stops there leaves none pressed. */
export function* keystrokesOf(inputs: KeyInput[]): Generator<KeyInput[]> {
  let [start, keysDown] = [0, 0];
  for (const [index, { type }] of inputs.entries()) {
    keysDown += { down: 1, up: -1, insert: 0 }[type];
    if (keysDown > 0 && index < inputs.length - 1) continue;
    yield inputs.slice(start, index + 1);
    start = index + 1;
  }
}

/** Longer text goes in at once, as if pasted. */
export const MOST_KEYS = 200;

export function keysFor(text: string): KeyInput[] {
  return text.length > MOST_KEYS ? quickKeysFor(text) : charactersOf(text).flatMap(characterInputs);
}

/** One insertion, and a real key at the end for the listeners that wait for one. */
export function quickKeysFor(text: string): KeyInput[] {
  const last = charactersOf(text.slice(-20)).at(-1) ?? "";
  const head = text.slice(0, text.length - last.length);
  // A line break has no key that is safe to press.
  if (/[^\S ]/.test(last)) return insertWithEmptyKey(text);
  return [...(head ? [{ type: "insert", text: head } as const] : []), ...keysFor(last)];
}

function insertWithEmptyKey(text: string): KeyInput[] {
  return [{ type: "insert", text }, ...chordInputs("Shift")];
}

/** A page that reports each keystroke would show every start of a secret, and no start can be masked. */
export const secretKeysFor = insertWithEmptyKey;
