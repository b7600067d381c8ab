/**
 * An outline is text in which control characters carry the structure. The page script strips them from the page's own
 * text, so a page cannot forge a ref or a frame.
 */
export const MARK = {
  /** Around an element's key, which the engine turns into a ref when a model is shown the line. */
  keyOpen: "\x01",
  keyClose: "\x02",
  /** Lines of their own around a landmark, such as a navigation bar. */
  landmarkOpen: "\x03",
  landmarkClose: "\x04",
  /** Starts the line of a frame, whose own lines go below it. */
  frame: "\x05",
  /** Starts the header row of a table. */
  tableHeader: "\x06",
  /** Around text that only a full snapshot shows, such as the tail of a long list of options. */
  extraOpen: "\x0e",
  extraClose: "\x0f",
  /** A space that must outlive the folding of white space. */
  keptSpace: "\x07",
} as const;

export const BEHIND_THE_MODAL = "(behind the modal:)";

export const MARK_RANGE = "\x00-\x08\x0e\x0f";

export const KEYS = new RegExp(`${MARK.keyOpen}([^${MARK.keyClose}]*)${MARK.keyClose}`, "g");

export function markKey(key: string): string {
  return MARK.keyOpen + key + MARK.keyClose;
}

export function keysIn(line: string): string[] {
  return Array.from(line.matchAll(KEYS), ([, key = ""]) => key);
}

/** A key is `document.number`. */
export function documentOf(key: string): string {
  return key.slice(0, key.indexOf("."));
}
