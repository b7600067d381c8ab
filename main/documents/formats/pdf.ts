import "./polyfills";
import { extractFormFields, extractImages, getDocumentProxy, inspectPages } from "unpdf";
import { ToolError } from "../../contract/errors";
import { oneLine } from "../../contract/text";
import { MOST_PAGES } from "../limits";
import { type Block, type PageImages, type Parsed, textOfBlock } from "../parsed";
import { type Cell, linesOfPage } from "./pdf-lines";
import { withTables } from "./pdf-tables";

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

/** A scanner may stamp its name or a page number on a scan, as text. */
const LONGEST_STAMP = 60;
/** Looking for a page's images decodes them, which is slow. */
const MOST_INSPECTED = 4;
const MOST_PIXELS = 50_000_000;

async function withPdf<Result>(bytes: Uint8Array, use: (pdf: Pdf) => Promise<Result>): Promise<Result> {
  const pdf = await getDocumentProxy(bytes, { verbosity: 0, maxImageSize: MOST_PIXELS }).catch((error: Error) => {
    throw error.name === "PasswordException" ? new ToolError("failed", "it is encrypted with a password") : error;
  });
  return use(pdf).finally(() => pdf.loadingTask.destroy());
}

/** The numbers of the pages that have no text, or only a stamp on a scan. */
async function picturePages(pdf: Pdf, texts: string[]): Promise<Set<number>> {
  const where = (test: (length: number) => boolean): number[] =>
    texts.flatMap((text, index) => (test(text.trim().length) ? index + 1 : []));
  const sparse = where((length) => length > 0 && length <= LONGEST_STAMP);
  const sample = sparse.slice(0, MOST_INSPECTED);
  const { pages } = sample.length > 0 ? await inspectPages(pdf, { pages: sample }) : { pages: [] };
  const scans = sample.filter((_, index) => (pages[index]?.imageCoverage ?? 0) > 0.5);
  return new Set([...where((length) => length === 0), ...(scans.length > sample.length / 2 ? sparse : scans)]);
}

async function readPage(pdf: Pdf, number: number): Promise<Cell[][]> {
  const { items } = await (await pdf.getPage(number)).getTextContent();
  return linesOfPage(items.filter((item) => "str" in item));
}

export function parsePdf(bytes: Uint8Array): Promise<Parsed> {
  return withPdf(bytes, async (pdf) => {
    if (pdf.numPages > MOST_PAGES) throw new ToolError("too_large", `it has over ${MOST_PAGES} pages`);
    const pages = withTables(await Promise.all(Array.from({ length: pdf.numPages }, (_, at) => readPage(pdf, at + 1))));
    const pictures = await picturePages(
      pdf,
      pages.map((lines) => lines.map(textOfBlock).join("\n")),
    );
    // What was filled into a form is no part of its pages' text.
    const fields = (await extractFormFields(pdf)).filter(({ value }) => value);
    const blocks = pages.flatMap((lines, index): Block[] => {
      const number = index + 1;
      const filled = fields.filter(({ pageNumber }) => (pageNumber ?? 1) === number);
      const entries = filled.map(({ name, value }) => oneLine(`${name}: ${value}`));
      return [{ kind: "page", number, isPicture: pictures.has(number) }, ...lines, ...entries];
    });
    return { format: "PDF", blocks };
  });
}

export function imagesOfPage(bytes: Uint8Array, number: number): Promise<PageImages> {
  return withPdf(bytes, async (pdf) => {
    const { view, rotate } = await pdf.getPage(number);
    const [left = 0, bottom = 0, right = 0, top = 0] = view;
    const images = (await extractImages(pdf, number, { format: "png" })).map(({ data, bounds }) => ({
      ...bounds,
      png: data,
      x: bounds.x - left,
      y: top - bounds.y - bounds.height,
    }));
    return { width: right - left, height: top - bottom, rotation: rotate, images };
  });
}
