// Writes the elements that have a control's role, and the labels of fields.
import type { ControlPart } from "../../../contract/actions/lines";
import { foldSpace } from "../../../contract/text";
import { isForSigningIn } from "../secrets/field-guesses";
import { isSecretField } from "../secrets/secret-fields";
import { clippingOf } from "../visibility/clipping";
import { SHOWN } from "../visibility/visibility";
import { wordsUnless } from "./build-lines";
import { addState } from "./control-state";
import type { Control } from "./line-buffer";
import { guessName } from "./name-guesses";
import { ariaName, contentName, hintOf, mentions } from "./names";
import { holdsValue, isChecked, isNativeField, rawValueOf } from "./roles";
import { isBlank, isText, nameFrom, type Token } from "./tokens";
import type { Visit, Walker } from "./walk-context";
import { writeIfClickable } from "./write-clickable";

/** A link with more words than this stays ordinary text, which can be broken into lines. */
const LONGEST_LINK = 300;

function startControl(walker: Walker, visit: Visit, role: string): Control {
  const part: ControlPart = { kind: "control", role };
  return walker.addControl(visit, part, walker.out.prefix(part));
}

function addressOf(link: Element): string {
  const href = link.getAttribute("href") ?? "";
  return href === "#" || href === "#!" || href.startsWith("javascript:") ? "" : href;
}

function writeField(walker: Walker, visit: Visit, role: string, field: Element): void {
  const { out, buffer } = walker;
  const holdsText = /^(textbox|combobox|number|spinbutton)$/.test(role);
  const value = holdsText ? rawValueOf(field) : "";
  const openValue = value && !isSecretField(field, walker.labels.nameOf(field)) ? value : "";
  if (walker.options.plain) {
    if ((openValue || role === "button") && !walker.showsValue(visit)) return;
    if (role === "button") out.write(foldSpace(` ${walker.labels.nameOf(field)} `));
    else if (field instanceof HTMLSelectElement) out.write(foldSpace(` ${field.selectedOptions[0]?.label ?? ""} `));
    else if (holdsText) out.writePreformatted(openValue);
    return;
  }
  out.space();
  const control = startControl(walker, visit, role);
  control.name = walker.labels.nameOf(field);
  control.isField = role !== "button" && role !== "checkbox" && role !== "radio";
  if (openValue) buffer.values.push(openValue);
  buffer.asksToSignIn ||= role === "password" || (holdsText && isForSigningIn(field, control.name));
  const hint = holdsText && hintOf(field, control.name);
  control.part.name = control.name;
  if (control.name && !walker.labels.givenName(field)) control.part.guessed = true;
  if (hint) control.part.hint = hint;
  addState(control.part, field);
  out.write(" ");
}

/** The first line of the content, up to the first control in it. */
function leadingWords(content: Token[]): string {
  const rest = content.slice(
    Math.max(
      0,
      content.findIndex((token) => !isBlank(token)),
    ),
  );
  const end = rest.findIndex((token) => typeof token !== "string" && /^(break|control|line)$/.test(token.kind));
  return nameFrom(end < 0 ? rest : rest.slice(0, end));
}

/** A link takes its words in, unless they have a structure of their own, as a card's do. */
function finishLink({ out }: Walker, { part, name, slot }: Control, content: Token[], text: string): void {
  const words = content.slice(0, content.findLastIndex((token) => !isBlank(token)) + 1);
  const isCard = text.length > LONGEST_LINK || !words.every(isText);
  const hasLabel = name !== text && (isCard ? name.length > text.length : !mentions(text, name));
  if (isCard && !part.states && !hasLabel) {
    part.wraps = true;
    return;
  }
  part.name = hasLabel ? name : text;
  part.words = hasLabel && saysAll(name, words, text) ? [] : wordsUnless(part.name, words);
  const last = words.at(-1);
  out.tokens.fill("", slot + 1, slot + 1 + words.length);
  if (typeof last === "string" && last.endsWith(" ")) out.tokens[slot + words.length] = " ";
}

/** Whether the name leaves nothing of the content to be told. */
function saysAll(name: string, content: Token[], text: string): boolean {
  return mentions(name, text) && content.every((token) => typeof token === "string" || !isText(token));
}

function markIfTicked({ options, out }: Walker, toggle: Element): void {
  if (options.marksTicks && isChecked(toggle)) out.write(" [x] ");
}

export function writeControl(walker: Walker, visit: Visit, role: string): void {
  const { element, tag } = visit;
  const { out, buffer } = walker;
  if (/checkbox|radio|switch/.test(role)) markIfTicked(walker, element);
  if (isNativeField(element)) {
    if (!(element instanceof HTMLInputElement && isShownByLabel(walker, element)))
      writeField(walker, visit, role, element);
    return;
  }
  const isMedia = role === tag && role !== "button" && role !== "option";
  if (walker.options.plain) {
    if (!isMedia) walker.children(visit);
    return;
  }
  const isLink = role === "link";
  if (!isLink) out.space();
  const control = startControl(walker, visit, role);
  if (isLink) control.address = addressOf(element);
  const [start, controlsBefore] = [out.position, buffer.controls.length];
  const outer = walker.context;
  const unseen = outer.unseen === "transparent" ? "no" : outer.unseen;
  walker.context = { ...outer, unseen, inControl: true, inButton: !control.address };
  if (!isMedia) walker.children(visit);
  walker.context = outer;

  const label = visit.hasAttributes ? ariaName(element) : "";
  const { part } = control;
  const content = out.tokens.slice(start);
  if (visit.hasAttributes || !isLink) addState(part, element);
  if (buffer.controls.length > controlsBefore) {
    // It holds other controls, such as a tree item its children, so its content keeps its shape.
    control.name = label || leadingWords(content);
    part.name = label;
    part.wraps = true;
    return;
  }
  control.isField = holdsValue(role);
  // A picture's description gives way to a label.
  const text = label && isLink && element.querySelector("img") && !element.textContent.trim() ? "" : nameFrom(content);
  control.name = label || (control.isField ? walker.labels.givenName(element) : contentName(element, text));
  if (isLink && text) {
    finishLink(walker, control, content, text);
    return;
  }
  if (!control.name && !text) {
    control.name = guessName(element);
    if (control.name) part.guessed = true;
  }
  part.name = control.name;
  if (isLink) part.words = part.name ? [] : undefined;
  else if (control.isField && text && (part.value ?? text) === text) part.value = text;
  else if (!saysAll(part.name, content, text)) part.words = wordsUnless(part.name, content);
  out.erase(start);
  out.write(" ");
}

function isOnShow(field: Element): boolean {
  if (!field.checkVisibility({ visibilityProperty: true })) return false;
  const style = getComputedStyle(field);
  if (clippingOf(field, style, style.overflow, style.position)) return false;
  return style.opacity !== "0" || field.matches("select,[type=checkbox],[type=radio],[type=file],[role=combobox]");
}

/** Whether the label is all that is seen of a hidden checkbox, radio button or file picker. */
function standsIn(label: HTMLLabelElement, field: Element, isShown = isOnShow(field)): field is HTMLInputElement {
  return (
    !isShown && field.matches("input[type=checkbox],input[type=radio],input[type=file]") && label.checkVisibility(SHOWN)
  );
}

function isShownByLabel(walker: Walker, field: HTMLInputElement): boolean {
  if (field.type !== "file" || walker.options.wanted?.has(field)) return false;
  return walker.labels.of(field).some((label) => standsIn(label, field));
}

/** Takes back the words that the field's name says already. A name is plain, so "$19^99" is written out too. */
function dropNamedWords({ out }: Walker, start: number, name: string): void {
  const content = out.tokens.slice(start);
  const keepsShape = (token: Token): boolean =>
    typeof token !== "string" && (token.kind === "styled" || (token.kind === "control" && token.wraps === true));
  if (content.some(keepsShape)) return;
  for (const [at, token] of content.entries()) {
    if (typeof token === "string" && !isBlank(token) && (name.includes(token.trim()) || mentions(name, token)))
      out.unwrite(start + at);
  }
}

/** A label's words are its field's name. When the field is hidden, the label is the control. */
export function writeLabel(walker: Walker, visit: Visit): void {
  const label = visit.element as HTMLLabelElement;
  const field = label.control;
  if (!field || walker.options.plain || walker.hidesControls) {
    // A label may draw the box of a field that has none.
    if (field && !walker.hidesControls && !field.checkVisibility({ visibilityProperty: true }))
      markIfTicked(walker, field);
    writeIfClickable(walker, visit, (_, same) => walker.children(same));
    return;
  }
  const isShown = isOnShow(field);
  const isStandIn = standsIn(label, field, isShown);
  if (isStandIn) writeField(walker, visit, field.type, field);
  else if (walker.options.wanted?.has(label)) startControl(walker, visit, "").part.wraps = true;
  const [outer, start] = [walker.context, walker.out.position];
  walker.context = { ...outer, inControl: true };
  walker.children(visit);
  walker.context = outer;
  if (isStandIn || (isNativeField(field) && isShown)) dropNamedWords(walker, start, walker.labels.givenName(field));
}
