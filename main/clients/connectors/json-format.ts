// jsonc-parser finds the places. Its own `modify` is not used: it reformats neighbouring lines and drops comments.
import {
  createScanner,
  getNodeValue,
  type Node,
  type ParseError,
  type ParseOptions,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { ENTRY_NAME, type Format, lineEnding } from "./format";

/** Of two members with one name, the apps read the last. */
function member(object: Node | undefined, name: string): Node | undefined {
  return object?.children?.findLast((property) => property.children?.[0]?.value === name);
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
}

/** Goes in as the first member, because then no existing line needs a comma. */
function insertMember(text: string, object: Node, name: string, value: unknown): string {
  const eol = lineEnding(text);
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const outer = indentAt(text, object.offset);
  const lines = `\n"${name}": ${JSON.stringify(value, null, step)}`.replaceAll("\n", eol + outer + step);
  const inside = object.offset + 1;
  const restOfLine = /^[ \t]*(\/\/.*)?(?=\r?\n)/.exec(text.slice(inside))?.[0];
  const at = inside + (restOfLine?.length ?? 0);
  const closing = object.children?.length ? "," : restOfLine === undefined ? eol + outer : "";
  return text.slice(0, at) + lines + closing + text.slice(at);
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(node.offset + node.length);
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

function removeMember(text: string, property: Node): string {
  const previous = property.parent?.children?.findLast((sibling) => sibling.offset < property.offset);
  const comma = commaAfter(text, property) ?? (previous && commaAfter(text, previous));
  const without = (from: number, to: number): string =>
    comma !== undefined && comma >= from && comma < to
      ? text.slice(from, comma) + text.slice(comma + 1, to)
      : text.slice(from, to);
  const before = without(0, property.offset);
  const after = without(property.offset + property.length, text.length);
  const hadOwnLines = /^[ \t]*\r?\n/.test(after);
  return (hadOwnLines ? before.replace(/\r?\n[ \t]*$/, "") : before) + after;
}

/** `dialect` says what the app accepts beyond plain JSON. */
export function jsonFormat(dialect: ParseOptions): Format {
  function tree(text: string): Node | undefined {
    const errors: ParseError[] = [];
    const root = parseTree(text, errors, { ...dialect, allowEmptyContent: true });
    const [first] = errors;
    if (!first) return root;
    const what = printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&");
    throw new Error(`line ${text.slice(0, first.offset).split("\n").length}: ${what.toLowerCase()}`);
  }

  return {
    parse(text): unknown {
      try {
        // Many times quicker, which matters for Claude Code's file of several megabytes.
        return JSON.parse(text);
      } catch {
        const root = tree(text);
        return root ? getNodeValue(root) : {};
      }
    },
    add(text, section, entry): string {
      const root = tree(text);
      const eol = lineEnding(text);
      if (!root) return this.add(`${text}${/[^\n]$/.test(text) ? eol : ""}{}${eol}`, section, entry);
      const servers = member(root, section)?.children?.[1];
      return servers
        ? insertMember(text, servers, ENTRY_NAME, entry)
        : insertMember(text, root, section, { [ENTRY_NAME]: entry });
    },
    remove(text, section): string {
      const ours = member(member(tree(text), section)?.children?.[1], ENTRY_NAME);
      return ours ? this.remove(removeMember(text, ours), section) : text;
    },
  };
}
