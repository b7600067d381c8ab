// Firefox lets no extension into its PDF viewer. So a PDF is copied as it arrives, and we answer in the page's place.

import { MOST_DOCUMENT_BYTES, TOO_LARGE } from "../../../main/contract/documents";
import type { Chain } from "../../../main/contract/selectors/chain";
import { inBase64 } from "../../../main/engine/data-url";
import type { PageAnswer, PageMethod } from "../../../main/engine/injected/api";
import type { Query } from "../../../main/engine/injected/locate/queries";
import { answersOfEmptyPage } from "../empty-page";

interface StreamFilter {
  ondata(event: { data: ArrayBuffer }): void;
  onstop(): void;
  onerror(): void;
  write(data: ArrayBuffer): void;
  disconnect(): void;
}

type FirefoxRequests = { filterResponseData(requestId: string): StreamFilter };

const CUT_OFF: PageAnswer = { error: { code: "failed", message: ["it did not arrive whole"] } };

function findsBody([first, ...filters]: Chain): boolean {
  return (
    first?.kind === "css" &&
    ["body", "html"].includes(first.source) &&
    filters.every((link) =>
      link.kind === "nth" ? [0, -1].includes(link.index) : link.kind === "visible" && link.visible,
    )
  );
}

export class FirefoxPdf {
  readonly #fetched: Promise<PageAnswer>;

  constructor(
    private readonly requestId: string,
    private readonly url: string,
    onEnd: (base64?: string) => void,
  ) {
    const filter = (chrome.webRequest as unknown as FirefoxRequests).filterResponseData(requestId);
    const chunks: ArrayBuffer[] = [];
    let size = 0;
    this.#fetched = new Promise((resolve) => {
      const fail = (answer: PageAnswer): void => {
        onEnd();
        resolve(answer);
      };
      filter.ondata = ({ data }) => {
        filter.write(data);
        chunks.push(data);
        size += data.byteLength;
        if (size <= MOST_DOCUMENT_BYTES) return;
        filter.disconnect();
        fail({ error: { code: "too_large", message: [TOO_LARGE] } });
      };
      filter.onstop = async () => {
        filter.disconnect();
        const base64 = await inBase64(new Blob(chunks));
        onEnd(base64);
        resolve({ value: { url, base64 } });
      };
      filter.onerror = () => fail(CUT_OFF);
    });
  }

  async answer(method: PageMethod, args: unknown[], shownUrl: string): Promise<PageAnswer | undefined> {
    if (shownUrl.split("#")[0] !== this.url.split("#")[0]) return undefined;
    const fetched = await this.#fetched;
    // The engine asks if no bytes came, or if it dropped them at a reload that never ended.
    if (method === "fetchPdf") return fetched;
    const pdf = { kind: "pdf", url: this.url, document: this.requestId } as const;
    // As in Chromium's viewer, there is a body with no text, and nothing else.
    const { chain } = (args[0] ?? {}) as Partial<Query>;
    const isBody = !chain || findsBody(chain);
    const findMatch = isBody ? { handle: { key: "0" }, count: 1, visible: true, isFrame: false } : undefined;
    const readMatches = isBody ? { count: 1, values: [""] } : { count: 0, values: [] };
    const answers = { ...answersOfEmptyPage(this.url, [pdf]), pdfShown: pdf, findMatch, readMatches };
    return method in answers ? { value: answers[method] } : undefined;
  }
}
