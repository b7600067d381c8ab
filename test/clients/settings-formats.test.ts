import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonFormat } from "../../main/clients/connectors/json-format";
import { tomlFormat } from "../../main/clients/connectors/toml-format";

const jsonc = jsonFormat({ allowTrailingComma: true });
const entry = { url: "u" };

test("our entry takes the file's indentation, and comments keep their lines", () => {
  const text = '{\n\t"servers": { // mine\n\t\t// about a\n\t\t"a": {"args": [1,2]} // after a\n\t}\n}';
  expect(jsonc.add(text, "servers", entry)).toBe(
    '{\n\t"servers": { // mine\n\t\t"pilothouse": {\n\t\t\t"url": "u"\n\t\t},\n\t\t// about a\n\t\t"a": {"args": [1,2]} // after a\n\t}\n}',
  );
});

const gap = fc.constantFrom("", " ", "\n", "\r\n  ", "\t", " // note, }\n", '/* note "pilothouse": {}, */');
const notes = (text: string) => text.match(/note/g)?.length ?? 0;
const layout = (tokens: string[]) =>
  fc
    .array(gap, { minLength: tokens.length + 1, maxLength: tokens.length + 1 })
    .map((gaps) => gaps.map((space, at) => space + (tokens[at] ?? "")).join(""));
const file = (names: string[], trailingComma: boolean) => {
  const members = names.flatMap((name) => [`"${name}"`, ":", "{}", ","]);
  return layout(["{", '"servers"', ":", "{", ...(trailingComma ? members : members.slice(0, -1)), "}", "}"]);
};
const files = (names: fc.Arbitrary<string[]>) =>
  fc.tuple(names, fc.boolean()).chain(([chosen, comma]) => file(chosen, comma));

test("in any layout, adding inserts one run of text and changes nothing else", () => {
  fc.assert(
    fc.property(files(fc.subarray(["a", "b"])), (text) => {
      const edited = jsonc.add(text, "servers", entry);
      expect(jsonc.parse(edited)).toEqual({
        servers: { ...(jsonc.parse(text) as { servers: object }).servers, pilothouse: entry },
      });
      const same = [...text].findIndex((character, at) => character !== edited[at]);
      expect(edited.endsWith(text.slice(same))).toBe(true);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("in any layout and at any position, removing keeps the other servers and their comments", () => {
  fc.assert(
    fc.property(files(fc.shuffledSubarray(["a", "b", "pilothouse"])), (text) => {
      const { pilothouse: _, ...others } = (jsonc.parse(text) as { servers: Record<string, object> }).servers;
      const edited = jsonc.remove(text, "servers");
      expect(jsonc.parse(edited)).toEqual({ servers: others });
      // Two gaps lie inside the entry itself.
      expect(notes(edited)).toBeGreaterThanOrEqual(notes(text) - 2);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("in TOML, our tables go wherever they stand, and look-alikes stay", () => {
  const head = 'notes = """\n[mcp_servers.pilothouse]\n"""\n';
  const tail = '\n# about the next\n[mcp_servers.pilothouse2]\nurl = "x"\n';
  const ours = '\n[mcp_servers."pilothouse"]\nurl = "u"\n\n[mcp_servers.pilothouse.http_headers]\nA = "b"\n';
  expect(tomlFormat.remove(head + ours + tail, "mcp_servers")).toBe(head + tail);
});
