// A script's values as text, in as few tokens as stay clear.
import { LONGEST_OUTPUT } from "../limits";

function asJson(_key: string, value: unknown): unknown {
  if (value instanceof Map) return Object.fromEntries(value);
  if (value instanceof Set) return [...value];
  if (value instanceof Promise) return "(a promise: await it)";
  return typeof value === "bigint" || value instanceof Error || value instanceof RegExp ? String(value) : value;
}

/** A text of several lines, such as a snapshot, shares no line with its neighbours. */
export function printedTogether(values: unknown[]): string {
  const texts = values.map(printed);
  const hasLines = (text: string): boolean => text.trim().includes("\n");
  const gapBetween = (before: string, text: string): string =>
    before.endsWith("\n") && hasLines(text) ? "" : hasLines(before) || hasLines(text) ? "\n" : " ";
  return texts.map((text, index) => (index === 0 ? "" : gapBetween(texts[index - 1] ?? "", text)) + text).join("");
}

/** A text is printed as it is, and anything else as JSON. Empty for a value with nothing to show. */
export function printed(value: unknown): string {
  const isPlain = typeof value !== "object" || value instanceof Error;
  const text = isPlain ? String(value) : (JSON.stringify(value, asJson) ?? "");
  // Far more than a reply holds, so that the host masks it whole before it cuts.
  return text.slice(0, LONGEST_OUTPUT);
}
