// The parts of a recorded step into which a parameter can go.

import { stateNamedBy } from "../../contract/actions/checked-words";
import type { Locator } from "../../contract/actions/replay";
import type { Element } from "../../contract/workflows/step-arguments";
import type { Step } from "../../contract/workflows/workflow";

/** A text that is typed, or an option that is chosen. */
export interface Entry {
  label: string;
  text: string;
  locator?: Locator;
  isChoice: boolean;
  set(text: string): void;
}

function entryOf(field: Element & { text?: string }, unnamed = "Value"): Entry[] {
  const { text, locator } = field;
  if (!text || /^(checkbox|radio|switch)$/.test(locator?.role ?? "")) return [];
  const set = (changed: string): void => void Object.assign(field, { text: changed });
  return [{ label: locator?.name || unnamed, text, locator, isChoice: locator?.role === "select", set }];
}

export function entriesOf({ type, args }: Step): Entry[] {
  if (type === "fill") return args.fields.flatMap((field) => entryOf(field));
  if (type === "type") return entryOf(args);
  if (type === "dialog") return entryOf(args, "Answer");
  if (type !== "select") return [];
  const { locator, values } = args;
  return values.flatMap((text, index) => {
    const set = (changed: string): void => void values.splice(index, 1, changed);
    return text ? { label: locator?.name || "Choice", text, locator, isChoice: true, set } : [];
  });
}

export function elementsOf({ type, args }: Step): Element[] {
  if (type === "fill") return args.fields;
  if (type === "drag") return args.to ? [args.from, args.to] : [args.from];
  return "locator" in args || "selector" in args ? [args] : [];
}

/** A checkbox or switch that a step sets. */
export interface Toggle {
  label: string;
  isOn: boolean;
  set(text: string): void;
}

export function togglesOf(step: Step): Toggle[] {
  const toggleOf = ({ locator }: Element, state: unknown, set: Toggle["set"]): Toggle[] => {
    const isOn = stateNamedBy(String(state));
    return locator && /^(checkbox|switch)$/.test(locator.role) && isOn !== undefined
      ? [{ label: locator.name, isOn, set }]
      : [];
  };
  const { type, args } = step;
  if (type === "click")
    return toggleOf(
      args,
      args.checked,
      (text) => void Object.assign(step, { type: "type", args: { locator: args.locator, text } }),
    );
  const fields = type === "fill" ? args.fields : type === "type" ? [args] : [];
  return fields.flatMap((field) => toggleOf(field, field.text, (text) => void Object.assign(field, { text })));
}
