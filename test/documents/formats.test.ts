// What each kind of file reads as, through the real thread.
import { resolve } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { afterAll, expect, test } from "vitest";
import { renderLines } from "../../main/contract/actions/render-lines";
import { DocumentReader } from "../../main/documents/reader";
import { docx, pdf, upTo, xlsx, zip } from "./files";

const reader = new DocumentReader(resolve("dist"));
afterAll(() => reader.close());

const read = (name: string, file: Buffer | string) => reader.read(Buffer.from(file), name);
const shown = async (name: string, file: Buffer | string) => renderLines((await read(name, file)).lines);

test.each<[string, Buffer | string]>([
  ["commas", 'name,fee\n"Zoë, B","1,5"\n'],
  ["semicolons and CRLF", "name;fee\r\nZoë, B;1,5\r\n;\r\n"],
  ["a named delimiter", "sep=|\nname|fee\nZoë, B|1,5"],
  ["a byte order mark and mixed line ends", '\ufeff"name",fee\r\n\n"Zoë, B","1,5"\r'],
  ["tabs in UTF-16", Buffer.from("\ufeffname\tfee\nZoë, B\t1,5", "utf16le")],
])("a CSV with %s", async (_, file) => {
  expect((await read("a.csv", file)).parsed.blocks).toEqual([
    ["name", "fee"],
    ["Zoë, B", "1,5"],
  ]);
});

test("a CSV of one column keeps its decimal commas, and one under a title keeps its columns", async () => {
  const rows = async (file: string) => (await read("a.csv", file)).parsed.blocks;
  expect(await rows("fee\n1,50\n-1.200,75 €\n3")).toEqual([["fee"], ["1,50"], ["-1.200,75 €"], ["3"]]);
  expect(await rows("Fees\nid,fee\n1,50")).toEqual([["Fees"], ["id", "fee"], ["1", "50"]]);
});

test("text in another encoding says so", async () => {
  expect(await shown("a.txt", Buffer.from("Zoë", "latin1"))).toMatch(
    /^\(Document: text, not saved as UTF-8.*\nZo\ufffd$/,
  );
});

test("a header is found under a title", async () => {
  const { lines } = await read("a.csv", "Year,2027\nboat,fee,due,paid\nAuk,1,May,no");
  expect(lines.map((line) => line.kind === "row" && line.header === true)).toEqual([false, false, true, false]);
});

test("a workbook keeps empty cells in place, and shows numbers and times as Excel does", async () => {
  const file = xlsx({ A: [["x", "", 0.1 + 0.2, { day: 45000.5 }, 123456789012345]] });
  expect(await shown("a.xlsx", file)).toContain("x | | 0.3 | 2023-03-15 12:00:00 | 123456789012345");
});

test("a Word document keeps its tables", async () => {
  const file = docx([
    "Fees &amp; dues",
    [
      ["Boat", "Fee"],
      ["Auk", "4"],
    ],
  ]);
  expect(await shown("a.docx", file)).toBe("(Document: DOCX)\nFees & dues\nBoat | Fee\nAuk | 4");
});

test("a Word table keeps its columns beside merged cells", async () => {
  const cell = (text: string, merge = "") =>
    `<w:tc><w:tcPr>${merge}</w:tcPr><w:p><w:r><w:t>${text}</w:t></w:r></w:p></w:tc>`;
  const rows = [cell("Auk", '<w:vMerge w:val="restart"/>') + cell("May"), cell("", "<w:vMerge/>") + cell("June")];
  const file = zip({
    "word/document.xml": `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body><w:tbl><w:tr>${rows.join("</w:tr><w:tr>")}</w:tr></w:tbl></w:body></w:document>`,
  });
  expect((await read("a.docx", file)).parsed.blocks).toEqual([
    ["Auk", "May"],
    ["", "June"],
  ]);
});

test("a workbook's durations keep their days, and its errors are not empty cells", async () => {
  const parts = Object.entries(unzipSync(xlsx({ A: [["x"]] }))).map(([name, bytes]) => [name, strFromU8(bytes)]);
  const cells = ['s="1"><v>0.375</v>', 's="2"><v>1.75</v>', 's="2"><v>2.5</v>', 't="e"><v>#N/A</v>'];
  const file = zip({
    ...Object.fromEntries(parts),
    "xl/styles.xml":
      '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="20"/><xf numFmtId="46"/></cellXfs></styleSheet>',
    [parts.find(([name]) => name?.startsWith("xl/worksheets/"))?.[0] ?? ""]:
      `<worksheet><sheetData><row r="1">${cells.map((cell, at) => `<c r="${"ABCD"[at]}1" ${cell}</c>`).join("")}</row></sheetData></worksheet>`,
  });
  expect(await shown("a.xlsx", file)).toContain("09:00:00 | 42:00:00 | 60:00:00 | #N/A");
});

test("a date is known by its format, whatever number the workbook gives that", async () => {
  const styles = `<styleSheet><numFmts><numFmt numFmtId="60" formatCode="yyyy-mm-dd"/></numFmts>
    <cellXfs><xf numFmtId="0"/><xf numFmtId="60"/></cellXfs></styleSheet>`;
  const parts = Object.entries(unzipSync(xlsx({ A: [[{ day: 46000 }]] }))).map(([name, bytes]) => [
    name,
    strFromU8(bytes),
  ]);
  expect(await shown("a.xlsx", zip({ ...Object.fromEntries(parts), "xl/styles.xml": styles }))).toContain("2025-12-09");
});

test("JSON on one line is broken between its records, with its numbers as written", async () => {
  expect(await shown("a.json", '[{"id":12345678901234567890,"a":"x},y"},{"id":2}]')).toBe(
    '(Document: JSON)\n[{"id":12345678901234567890,"a":"x},y"},\n{"id":2}]',
  );
});

test("a login page under a file's name is not taken for that file", async () => {
  for (const name of ["a.pdf", "a.csv"])
    expect(await shown(name, "<html>Sign in")).toBe("(Document: text)\n<html>Sign in");
});

/** Declares 150 MB for its one part. */
function zipBomb() {
  const file = zip({ "xl/workbook.xml": upTo(100_000).join() });
  file.writeUInt32LE(150 * 2 ** 20, file.lastIndexOf("PK\x01\x02") + 24);
  return file;
}

test.each<[string, () => Buffer | string, string]>([
  ["bomb.xlsx", zipBomb, "it unpacks to over 100 MB"],
  ["cut.xlsx", () => xlsx({ A: [["x"]] }).subarray(0, 300), "it is damaged"],
  ["locked.docx", () => Buffer.from("d0cf11e0a1b11ae1", "hex"), "encrypted with a password"],
  ["photos.zip", () => zip({ "a.png": "x" }), "neither XLSX nor DOCX"],
  ["a.bin", () => Buffer.from([1, 0, 0, 0, 2]), "it is not PDF, XLSX, DOCX, or text"],
  ["open.csv", () => 'a,b\n"1,2\n3,4', "a quote in row 2 is never closed"],
  ["huge.txt", () => Buffer.alloc(31 * 2 ** 20, "a"), "over the limit of 30 MB"],
  ["long.txt", () => "a\n".repeat(200_001), "over 200000 lines"],
  ["long.pdf", () => pdf(upTo(2001).map(() => [])), "over 2000 pages"],
])("%s is refused", async (name, make, why) => {
  await expect(read(name, make())).rejects.toThrow(why);
});
