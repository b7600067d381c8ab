// The page's side of entering values. It tells what kind of field an element is, sets pickers, and reads back.

import type { ActedElement } from "../../../contract/actions/results";
import { focusedElement, isFrame, lineOf, shadowOf } from "../dom-tree";
import { drawnCode } from "../editors/drawn-code";
import { editableText } from "../editors/editable-text";
import { type EditorKind, editorKindOf, isProxy, proxyBehind, surfaceOf } from "../editors/editor-guesses";
import { describe, type ElementHandle, elementOf, handleFor, mentionOf, successorOf } from "../identity/handles";
import { listensToChange, listensToKeys, updateListeners } from "../listeners";
import { message } from "../message";
import { Refusal } from "../refusal";
import { codeBoxesAround, purposeOf } from "../secrets/field-guesses";
import { hidesValue, markSecret, takesSecret } from "../secrets/secret-fields";
import { quote } from "../secrets/shorten";
import { controlRole, isChecked, isEditor, isNativeField, rawValueOf } from "../snapshot/roles";
import { isVisible } from "../visibility/visibility";
import { isLoneField } from "./leave-field";
import { recentInput } from "./recent-input";

/** How a control takes a value. A `picker` is a date, time, colour or range; a `list` is a custom select; a
 * `stepper` is a custom slider or spin button. */
export type FieldKind = "text" | "toggle" | "select" | "picker" | "list" | "stepper" | "file" | "other";

export interface FieldInfo {
  element: ActedElement;
  /** The field itself, where the target was its label or wrapper. */
  field: ElementHandle;
  kind: FieldKind;
  isRadio: boolean;
  isFrame: boolean;
  multiline: boolean;
  editor?: EditorKind | undefined;
  /** It takes the keys for text that the page draws elsewhere, on `surface`. */
  isProxy: boolean;
  surface: ElementHandle;
  hasFocus: boolean;
  /** It holds no text, but may do something with keys. */
  takesKeys: boolean;
  isEmpty: boolean;
  /** Leaving it might send or cancel what Enter is meant to confirm. */
  awaitsEnter: boolean;
  range?: { min?: number | undefined; max?: number | undefined } | undefined;
  /** It has key listeners of its own, as an input mask does, or takes one character of a code. */
  wantsKeys: boolean;
  /** It takes its value only when the focus leaves. */
  wantsCommit: boolean;
  isSearchable: boolean;
  /** It draws dots in place of its value. */
  hidesValue: boolean;
  /** It is for a one-time code. */
  takesCode: boolean;
  /** The row of boxes that it is in, if each takes one character of a code. */
  boxes: ElementHandle[];
}

export const READ_ONLY = "input[readonly],textarea[readonly],[aria-readonly=true]";
const PICKER_FORMATS: Record<string, string> = {
  date: "2027-01-31",
  time: "14:30",
  "datetime-local": "2027-01-31T14:30",
  month: "2027-01",
  week: "2027-W05",
  color: "#ff8800",
  range: "a number",
};

export function kindOf(element: Element): FieldKind {
  if (element instanceof HTMLSelectElement) return "select";
  const role = controlRole(element, element.localName, element.getAttribute("role"), true);
  if (/checkbox|radio|switch/.test(role) || element.hasAttribute("aria-pressed")) return "toggle";
  if (element instanceof HTMLInputElement) {
    if (element.type in PICKER_FORMATS) return "picker";
    if (element.matches(READ_ONLY) && role === "combobox") return "list";
    return role === "file" ? "file" : role === "button" || role === "hidden" ? "other" : "text";
  }
  if (element instanceof HTMLTextAreaElement || (element as HTMLElement).isContentEditable || isProxy(element))
    return "text";
  if (role === "slider" || role === "spinbutton") return "stepper";
  return element.matches("[role=combobox],[role=listbox],[role=menu],[aria-haspopup]") ? "list" : "other";
}

function fieldBehind(element: Element): Element {
  if (element instanceof HTMLLabelElement && element.control) return element.control;
  // A part of a rich editor is a field by itself, so that filling it leaves the rest alone.
  if ((element as HTMLElement).isContentEditable) {
    const editor = lineOf(element).find(isEditor) ?? element;
    return editorKindOf(editor) === "code" ? editor : element;
  }
  if (kindOf(element) !== "other") return element;
  const proxy = proxyBehind(element);
  if (proxy) return proxy;
  const root = element.getRootNode() as Document | ShadowRoot;
  const labelled =
    element.localName === "label" && element.id && root.querySelector(`[aria-labelledby~="${CSS.escape(element.id)}"]`);
  if (labelled) return labelled;
  const inner = [
    ...(shadowOf(element) ?? element).querySelectorAll("input,textarea,select,[contenteditable],[role=combobox]"),
  ];
  const usable = inner.filter((it) => isVisible(it) || it.matches("[type=file]"));
  return usable.length === 1 && usable[0] ? usable[0] : element;
}

/** A part of a rich editor has the focus when the caret is in it. */
export function holdsFocus(field: Element): boolean {
  const focused = focusedElement();
  return (
    focused === field ||
    (focused !== undefined &&
      isEditor(focused) &&
      focused.contains(field) &&
      field.contains(getSelection()?.anchorNode ?? null))
  );
}

function takesKeys(element: Element): boolean {
  if (element.matches("button,a[href],[role=button],[role=link]")) return false;
  return element.matches("canvas,[tabindex],[role=textbox]") || focusedElement() === element;
}

/** Of a code editor, only what it has drawn. */
export function textOf(field: Element): string {
  if (kindOf(field) === "stepper") return field.ariaValueNow ?? field.textContent.trim();
  const editor = editorKindOf(field);
  return editor === "code" ? drawnCode(field).text : editor === "rich" ? editableText(field).text : rawValueOf(field);
}

export function inspectField(handle: ElementHandle): FieldInfo {
  const element = elementOf(handle);
  updateListeners();
  const field = fieldBehind(element);
  const [kind, editor, hasFocus] = [kindOf(field), editorKindOf(field), holdsFocus(field)];
  const boundOf = (figure: string | null): number | undefined => (figure ? Number(figure) : undefined);
  const described = describe(handle, element);
  const boxes = codeBoxesAround(field);
  const isEmpty = kind === "text" && !textOf(field);
  for (const box of boxes) markSecret(box);
  return {
    element: { ...described, secret: takesSecret(field, described.name) },
    field: handleFor(field),
    kind,
    isRadio: field.matches("[type=radio],[role*=radio]"),
    isFrame: isFrame(element),
    multiline: !(field instanceof HTMLInputElement),
    editor,
    isProxy: isProxy(field),
    surface: handleFor(surfaceOf(field)),
    hasFocus,
    takesKeys: editor === "terminal" || kind === "stepper" || (kind === "other" && takesKeys(field)),
    isEmpty,
    // A field that the page itself has focused was brought up for one entry, such as a new name.
    awaitsEnter: kind === "text" && ((hasFocus && recentInput.target !== field) || (isEmpty && isLoneField(field))),
    range: kind === "stepper" ? { min: boundOf(field.ariaValueMin), max: boundOf(field.ariaValueMax) } : undefined,
    wantsKeys: listensToKeys(field) || field.getAttribute("maxlength") === "1",
    wantsCommit: field.role === "spinbutton" || (listensToChange(field) && field.role !== "combobox"),
    isSearchable: field instanceof HTMLInputElement && !field.matches(READ_ONLY),
    hidesValue: hidesValue(field),
    takesCode: boxes.length > 0 || purposeOf(field, described.name) === "code",
    boxes: boxes.map(handleFor),
  };
}

export function refuseReadOnly(handle: ElementHandle): void {
  const field = elementOf(handle);
  if (field.matches(READ_ONLY)) {
    throw new Refusal("disabled", message`${mentionOf(field)} is read-only`, "look for a control that sets it");
  }
}

export interface Reading {
  value: string;
  /** Whether the field still has the focus; one-digit boxes pass it on. */
  focused: boolean;
  isRedrawn?: boolean;
  /** The page let some text in since the field got the focus. */
  hasHadInput?: boolean;
  /** The text of the field and its neighbours, where the focus has gone on to those: one-digit boxes, or new blocks. */
  spread?: string;
  /** A code editor has drawn only a part of its text. */
  isPartial?: boolean;
}

function codeFrom(box: Element): string {
  const inputs = [...(box.getRootNode() as Document | ShadowRoot).querySelectorAll("input")];
  const values = inputs.slice(inputs.indexOf(box as HTMLInputElement)).map(({ value }) => value);
  const end = values.findIndex((value) => value.length !== 1);
  return values.slice(0, end < 0 ? undefined : end).join("");
}

function spreadFrom(field: Element, value: string): string | undefined {
  if (isNativeField(field)) return value.length === 1 ? codeFrom(field) : undefined;
  const caret = getSelection()?.anchorNode;
  if (!caret || !(focusedElement() as HTMLElement | undefined)?.isContentEditable) return undefined;
  const around = lineOf(field).find((ancestor) => ancestor.contains(caret));
  return around && editableText(around).text;
}

function isMixed(toggle: Element): boolean {
  return (toggle as HTMLInputElement).indeterminate || (toggle.ariaChecked ?? toggle.ariaPressed) === "mixed";
}

export function readField(handle: ElementHandle): Reading {
  const successor = successorOf(handle);
  const field = successor ?? elementOf(handle);
  const focused = holdsFocus(field);
  if (kindOf(field) === "toggle") return { value: isMixed(field) ? "mixed" : String(isChecked(field)), focused };
  if (!(field instanceof HTMLSelectElement)) {
    const value = textOf(field);
    return {
      value,
      focused,
      hasHadInput: recentInput.editedField === field,
      isRedrawn: successor !== undefined,
      spread: focused ? undefined : spreadFrom(field, value),
      isPartial: editorKindOf(field) === "code" && drawnCode(field).isPartial,
    };
  }
  return { value: Array.from(field.selectedOptions, (option) => option.label).join(", "), focused };
}

export function announceChange(field: Element): void {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

/** No keys work in every locale's date picker, so the value is set, after a trial on a copy. Returns it as stored. */
export function setPicker(handle: ElementHandle, value: string): string {
  const field = elementOf(handle);
  if (!isNativeField(field)) throw new Refusal("internal", "a picker is not a field");
  refuseReadOnly(handle);
  const trial = field.cloneNode() as HTMLInputElement;
  trial.value = value;
  const { type, min, max, step } = trial;
  const kept =
    type === "range"
      ? value !== "" && Number(trial.value) === Number(value)
      : type === "color"
        ? trial.value === value.toLowerCase()
        : trial.value !== "" || value === "";
  if (!kept || trial.validity.rangeOverflow || trial.validity.rangeUnderflow) {
    const bounds = [min && ` from ${min}`, max && ` to ${max}`, step && ` in steps of ${step}`].join("");
    const unchanged = `it still holds ${quote(field.value)}`;
    const form = `${type === "range" ? "" : "a value like "}${PICKER_FORMATS[type]}${bounds}`;
    throw new Refusal(
      "value_rejected",
      message`${mentionOf(field)} does not take ${quote(value)} and ${unchanged}`,
      `give ${form}`,
    );
  }
  field.focus({ preventScroll: true });
  field.value = value;
  announceChange(field);
  return trial.value;
}

/** The file input that an element is, labels or wraps. */
export function fileInputOf(handle: ElementHandle): { input: ElementHandle; multiple: boolean } | undefined {
  const field = fieldBehind(elementOf(handle));
  if (!(field instanceof HTMLInputElement) || field.type !== "file") return undefined;
  if (field.matches(":disabled")) throw new Refusal("disabled", "the file input is disabled", "enable it first");
  return { input: handleFor(field), multiple: field.multiple };
}
