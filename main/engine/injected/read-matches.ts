// One property of each element that a selector matches, for scripts.

import { isSpan, textOfSpan } from "../../contract/actions/line-parts";
import type { Part } from "../../contract/actions/lines";
import type { ElementState, Property, PropertyValue } from "../../contract/actions/script-actions";
import { HIDDEN } from "../../contract/secrets/finder";
import { focusedElement } from "./dom-tree";
import { isProxy } from "./editors/editor-guesses";
import { valueOfEditor } from "./editors/whole-code";
import { type ElementHandle, elementOf } from "./identity/handles";
import { READ_ONLY } from "./input/fields";
import { matchesOf, type Query } from "./locate/queries";
import { drawnRows } from "./read-rows";
import { hasSecretContent, maskedAttribute } from "./secrets/masked-markup";
import { pageSecrets } from "./secrets/secret-fields";
import { buildLines } from "./snapshot/build-lines";
import { isChecked, isEditor, isNativeField, shownValueOf, whyDisabled } from "./snapshot/roles";
import { walk } from "./snapshot/walk";
import { drawnText, isVisible } from "./visibility/visibility";

const TEXT_FIELD = ":is(textarea,input:not([type*=date],[type=time],[type=week],[type=month])):read-write";

function wordsIn(parts: Part[]): string {
  return parts
    .filter(isSpan)
    .map((span) => (typeof span !== "string" && span.raised ? "^" : "") + textOfSpan(span))
    .join("");
}

/** Gives the text that a person sees. Where the browser's own text has just those words, its white space is kept. */
function seenTextReader(ownText: (element: Element) => string, marksTicks = false): (element: Element) => string {
  const letters = (text: string): string => text.replace(/\s+/g, "");
  return (element) => {
    if (hasSecretContent(element)) return HIDDEN;
    // A closed select draws no options, but a person can open it.
    const select = element.closest("select");
    if (select) return isVisible(select) ? ownText(element) : "";
    const seen = buildLines(walk(element, { plain: true, marksTicks }).writer.tokens)
      .flatMap((line) =>
        "parts" in line ? wordsIn(line.parts) : "cells" in line ? line.cells.map(wordsIn).join("\t") : [],
      )
      .join("\n");
    const own = ownText(element);
    return pageSecrets().mask(letters(own).toLowerCase() === letters(seen).toLowerCase() ? own : seen);
  };
}

/** A yes or no is often only an icon. */
function textOfCell(cell: Element): string {
  const text = seenTextReader(drawnText, true)(cell);
  if (text.trim() || cell.childElementCount === 0) return text;
  const { tokens } = walk(cell, { plain: true, namesPictures: true }).writer;
  const names = tokens.flatMap((token) => (typeof token === "object" && token.kind === "image" ? token.name : []));
  return pageSecrets().mask(names.join(" "));
}

/** A label stands for its field. */
function fieldOf(element: Element): Element {
  return (element instanceof HTMLLabelElement && element.control) || element;
}

function stateOf(element: Element): ElementState {
  const field = fieldOf(element);
  const isEditable = isEditor(field) || isProxy(field);
  const enabled = whyDisabled(field) === undefined;
  const isToggle = field.matches("[type=checkbox],[type=radio],[aria-checked],[role=checkbox],[role=radio]");
  return {
    visible: isVisible(element),
    enabled,
    editable: enabled && (isNativeField(field) || isEditable) && !field.matches(READ_ONLY),
    takesText: field.matches(TEXT_FIELD) || isEditable,
    focused: focusedElement() === element,
    checked: isToggle ? isChecked(field) : undefined,
  };
}

async function fieldValue(element: Element): Promise<string | null> {
  const field = fieldOf(element);
  if (field instanceof HTMLOptionElement) return field.value;
  return (await valueOfEditor(field)) ?? (isNativeField(field) ? shownValueOf(field) : null);
}

function attributeOf(element: Element, name: string): string | null {
  const attribute = element.getAttributeNode(name);
  return attribute && maskedAttribute(element, attribute, pageSecrets());
}

function optionsOf(element: Element): PropertyValue<"options"> {
  const field = fieldOf(element);
  const options = field instanceof HTMLSelectElement ? [...field.options] : [];
  return options.map(({ value, label, selected }) => ({ value, label, selected }));
}

function boxOf(element: Element): PropertyValue<"box"> {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.getClientRects().length > 0 ? { x, y, width, height } : null;
}

function pathTo(node: Element | ParentNode): number[] {
  if (node instanceof ShadowRoot) return [...pathTo(node.host), -1];
  const parent = node.parentNode;
  return parent ? [...pathTo(parent), [...parent.children].indexOf(node as Element)] : [];
}

async function valuesOf(elements: Element[], property: Property, name: string): Promise<PropertyValue<Property>[]> {
  switch (property) {
    case "count":
      return [];
    case "innerText":
      return elements.map(seenTextReader(drawnText));
    case "textContent":
      return elements.map(seenTextReader(({ textContent }) => textContent));
    case "value": {
      // An editor needs the focus to give its text, so they are asked in turn.
      const values: (string | null)[] = [];
      for (const element of elements) values.push(await fieldValue(element));
      return values;
    }
    case "attribute":
      return elements.map((element) => attributeOf(element, name));
    case "state":
      return elements.map(stateOf);
    case "box":
      return elements.map(boxOf);
    case "options":
      return elements.map(optionsOf);
    case "path":
      return elements.map(pathTo);
    case "rows":
      return elements.length > 0 ? [drawnRows(elements, textOfCell)] : [];
  }
}

export async function readMatches(
  which: Query | ElementHandle,
  property: Property,
  name: string,
): Promise<{ count: number; values: PropertyValue<Property>[] }> {
  const elements = "chain" in which ? matchesOf(which) : [elementOf(which)];
  return { count: elements.length, values: await valuesOf(elements, property, name) };
}

/** Where a frame's document begins, in the viewport of the document around it. */
export function frameOrigin(handle: ElementHandle): { x: number; y: number } {
  const frame = elementOf(handle);
  const [{ x, y }, { paddingLeft, paddingTop }] = [frame.getBoundingClientRect(), getComputedStyle(frame)];
  return {
    x: x + frame.clientLeft + Number.parseFloat(paddingLeft),
    y: y + frame.clientTop + Number.parseFloat(paddingTop),
  };
}
