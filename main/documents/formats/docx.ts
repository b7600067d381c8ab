import { load } from "cheerio/slim";
import mammoth from "mammoth";
import { oneLine } from "../../contract/text";
import type { Block, Parsed } from "../parsed";

export async function parseDocx(archive: Uint8Array): Promise<Parsed> {
  const { value: html } = await mammoth.convertToHtml(
    { buffer: Buffer.from(archive) },
    { convertImage: mammoth.images.imgElement(async () => ({ src: "" })), includeEmbeddedStyleMap: false },
  );
  // Parts that stand apart must not run together as text, and struck text must not read as if it held.
  const $ = load(html.replace(/<br \/>|<\/(p|li|td|th|h\d)>/g, " $&").replace(/<\/?s>/g, "~~"));
  type Elements = ReturnType<ReturnType<typeof $.root>["children"]>;

  /** A place that another cell spans is an empty cell. */
  function rowsOf(table: Elements): string[][] {
    let rowsSpanned: number[] = [];
    const rows = table
      .children()
      .toArray()
      .flatMap((part) => (part.tagName === "tr" ? [part] : $(part).children().toArray()));
    return rows.map((row) => {
      const places: string[] = [];
      for (const cell of $(row).children().toArray()) {
        while ((rowsSpanned[places.length] ?? 0) > 0) places.push("");
        for (let column = 0; column < Number(cell.attribs.colspan ?? 1); column++) {
          rowsSpanned[places.length] = Number(cell.attribs.rowspan ?? 1);
          places.push(column === 0 ? oneLine($(cell).text()) : "");
        }
      }
      rowsSpanned = rowsSpanned.map((count) => count - 1);
      return places;
    });
  }

  function blocksOf(elements: Elements): Block[] {
    return elements.toArray().flatMap((element, index): Block[] => {
      const [$element, tag] = [$(element), element.tagName];
      if (/^(ul|ol)$/.test(tag)) return blocksOf($element.children());
      if (tag === "table") return rowsOf($element);
      const inner = $element.children("ul, ol").remove();
      const text = oneLine($element.text());
      if (tag === "li") {
        const number = $element.parent().is("ol") ? String(index + 1) : undefined;
        return [{ kind: "item", number, text }, ...blocksOf(inner)];
      }
      if (!text) return [];
      return [/^h[1-6]$/.test(tag) ? { kind: "heading", level: Number(tag[1]), text } : text];
    });
  }

  return { format: "DOCX", blocks: blocksOf($.root().children()) };
}
