/** The name that our entry has in every app's list of MCP servers. */
export const ENTRY_NAME = "pilothouse";

export type Entry = Record<string, string | boolean | string[] | Record<string, string>>;

/** Edits the text of a settings file in place, so that everything but our entry keeps its bytes. */
export interface Format {
  /** Throws, naming the line, when the app itself could not read the text. */
  parse(text: string): unknown;
  /** Adds our entry to a text that lacks it. */
  add(text: string, section: string, entry: Entry): string;
  remove(text: string, section: string): string;
}

export function lineEnding(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}
