import fc from "fast-check";
import { expect, test } from "vitest";
import { withTables } from "../../main/documents/formats/pdf-tables";

const span = fc.record({ start: fc.nat(12).map((step) => step * 40), width: fc.integer({ min: 5, max: 130 }) });
const page = fc.array(fc.array(span, { minLength: 1, maxLength: 6 }), { maxLength: 12 });

test("wherever a PDF's cells stand, each line keeps all of its own and gets no other", () => {
  const keepsCells = fc.property(fc.array(page, { maxLength: 3 }), (spans) => {
    let count = 0;
    const pages = spans.map((lines) =>
      lines.map((line) =>
        line
          .toSorted((a, b) => a.start - b.start)
          .map(({ start, width }) => ({ start, end: start + width, text: `c${count++}` })),
      ),
    );
    const read = withTables(pages).map((lines) => lines.map((line) => String(line).match(/c\d+/g)?.sort()));
    expect(read).toEqual(pages.map((lines) => lines.map((cells) => cells.map(({ text }) => text).sort())));
  });
  fc.assert(keepsCells, { seed: 1, numRuns: 500 });
});
