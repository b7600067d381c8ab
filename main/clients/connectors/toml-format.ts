import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { ENTRY_NAME, type Entry, type Format, lineEnding } from "./format";

function tree(text: string): AST.TOMLProgram {
  try {
    return parseTOML(text, { tomlVersion: "1.1" });
  } catch (error) {
    throw error instanceof ParseError ? new Error(`line ${error.lineNumber}: ${error.message}`) : error;
  }
}

/** JSON's strings, booleans and arrays are also TOML's. */
function literal(value: Entry[string]): string {
  if (typeof value !== "object" || Array.isArray(value)) return JSON.stringify(value);
  return `{ ${assignments(value).join(", ")} }`;
}

function assignments(table: Entry): string[] {
  return Object.entries(table).map(([key, value]) => `${key} = ${literal(value)}`);
}

export const tomlFormat: Format = {
  parse: (text) => getStaticTOMLValue(tree(text)),

  add(text, section, entry): string {
    const eol = lineEnding(text);
    const table = [`[${section}.${ENTRY_NAME}]`, ...assignments(entry), ""].join(eol);
    return text === "" ? table : text + eol + table;
  },

  remove(text, section): string {
    // The app may have added tables below ours, such as [mcp_servers.pilothouse.tools.x].
    const ours = tree(text).body[0].body.filter(
      (node) => node.type === "TOMLTable" && node.resolvedKey[0] === section && node.resolvedKey[1] === ENTRY_NAME,
    );
    return ours.reduceRight((rest, { range: [start, end] }) => {
      const before = rest.slice(0, start).replace(/(\r?\n)\r?\n$/, "$1");
      return before + rest.slice(end).replace(/^\r?\n/, "");
    }, text);
  },
};
