// Our own lines in and around a document's text.
import { counted, oneLine, shorten } from "../text";
import type { LineOf } from "./lines";
import { withoutFalseRefs } from "./quoting";

export const GARBLED = "not saved as UTF-8, so each \ufffd stands for an unknown character";

export function renderDocument({ format, pages, rows, scans, isGarbled, unread, isInTab }: LineOf<"document">): string {
  const kind = `(Document: ${format ?? "a file"}`;
  if (unread) {
    const advice = isInTab ? "; a screenshot may show it" : "";
    return `${kind} that cannot be read or searched: ${withoutFalseRefs(shorten(oneLine(unread), 200))}${advice}.)`;
  }
  const facts = [
    pages !== undefined && counted(pages, "page"),
    rows !== undefined && counted(rows, "row"),
    scans && `${scans} without text, which find cannot search`,
    isGarbled && GARBLED,
  ];
  return `${[kind, ...facts.filter(Boolean)].join(", ")})`;
}

export function renderPage({ number, pictureId }: LineOf<"page">): string {
  return `(Page ${number}${pictureId ? ", a picture" : ""})`;
}
