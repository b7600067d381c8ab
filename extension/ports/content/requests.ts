import { type Limits, takesSecret } from "../../../main/contract/sites";
import type { TabEvent } from "../../../main/engine/port";
import { IS_FIREFOX, listen, pause } from "../../platform";
import { FirefoxPdf } from "./firefox-pdf";

export interface RequestsOptions {
  tabId: number;
  signal: AbortSignal;
  emit(event: TabEvent): void;
  limits(): Limits;
  refusal(url: string): string | undefined;
  isEngaged(): boolean;
  /** Firefox pauses the request until this is done; Chromium does not. */
  beforeDocument(url: string, frameId: number): Promise<void>;
  /** The tab's page was refused, or could not be loaded. */
  onPageFailed(url: string, error: string): void;
}

const KINDS: Record<string, string> = { main_frame: "document", sub_frame: "document", xmlhttprequest: "fetch" };
/**
 * Both webRequest and the page report a request, and whichever is first waits for the other. A busy browser is late by
 * hundreds of milliseconds, and a reply that missed the next request of a chain would pass for the final result.
 */
const LAG_MS = 1000;
const MOST_REMEMBERED = 200;

function remember(times: Map<string, number>, url: string): void {
  times.delete(url);
  const [oldest = ""] = times.set(url, Date.now()).keys();
  if (times.size > MOST_REMEMBERED) times.delete(oldest);
}

function headerOf({ responseHeaders }: { responseHeaders?: chrome.webRequest.HttpHeader[] }, name: string): string {
  return responseHeaders?.find((header) => header.name.toLowerCase() === name)?.value ?? "";
}

/** One tab's requests, from webRequest, kept in step with what its pages say of them. */
export class Requests {
  /** Of the last page that the tab asked for. */
  pageStatus = 0;
  /** That page, if it is a PDF in Firefox. */
  pdf: FirefoxPdf | undefined;
  #pageRequest: string | undefined;
  readonly #seenAt = new Map<string, number>();
  /** Requests that a page has made and the browser has not reported yet. */
  readonly #unseen = new Map<string, number>();
  /** Requests whose answer a page has not received yet, each with the event that waits for that. */
  readonly #unanswered = new Map<string, (() => void) | undefined>();
  readonly #offered = new Set<string>();

  constructor(private readonly options: RequestsOptions) {
    const { tabId, signal } = options;
    const { webRequest } = chrome;
    const filter = { urls: ["<all_urls>"], tabId };
    const blocking = IS_FIREFOX ? (["blocking"] as const) : [];
    listen(signal, webRequest.onBeforeRequest, (details) => this.#handleStart(details) as undefined, filter, [
      ...blocking,
    ]);
    listen(signal, webRequest.onHeadersReceived, (details) => this.#handleResponse(details), filter, [
      "responseHeaders",
      ...blocking,
    ]);
    listen(signal, webRequest.onCompleted, (details) => this.#finish(details), filter);
    listen(signal, webRequest.onErrorOccurred, (details) => this.#handleFailure(details), filter);
    listen(signal, webRequest.onAuthRequired, (details) => this.#logIn(details), filter, ["blocking"]);
  }

  #handleStart({ requestId: id, frameId, method, url, type }: chrome.webRequest.OnBeforeRequestDetails): unknown {
    const kind = KINDS[type] ?? type;
    if (type === "main_frame") [this.#pageRequest, this.pageStatus] = [id, 0];
    remember(this.#seenAt, url);
    this.#unseen.delete(url);
    this.options.emit({ type: "requested", id, frame: String(frameId), method, url, kind });
    return kind === "document" ? this.options.beforeDocument(url, frameId).then(() => ({})) : undefined;
  }

  #handleResponse(details: chrome.webRequest.OnHeadersReceivedDetails): chrome.webRequest.BlockingResponse | undefined {
    const { requestId: id, statusCode: status, type, url } = details;
    const { emit } = this.options;
    emit({
      type: "responded",
      id,
      status,
      isStream: headerOf(details, "content-type").startsWith("text/event-stream"),
    });
    if (type === "main_frame") this.pageStatus = status;
    const isAttachment = KINDS[type] === "document" && /^attachment/i.test(headerOf(details, "content-disposition"));
    if (IS_FIREFOX && type === "main_frame" && !isAttachment && status !== 204 && status !== 205)
      this.pdf = /^application\/pdf/i.test(headerOf(details, "content-type")) ? this.#copyPdf(id, url) : undefined;
    if (isAttachment && status === 200) emit({ type: "download", id: url, name: url, state: "started" });
    // Firefox reports these as loaded, though no page comes of them.
    if (type === "main_frame" && (isAttachment || status === 204 || status === 205)) {
      emit({ type: "finished", id, error: "ABORTED" });
    }
    // Firefox shows the page behind a login prompt only if it never gets to prompt.
    if (!IS_FIREFOX || status !== 401 || !this.options.isEngaged() || this.#loginFor(id, url)) return undefined;
    if (headerOf(details, "www-authenticate").match(/^(basic|digest|ntlm|negotiate)\b/i)) this.#tellOfSignIn();
    return { responseHeaders: details.responseHeaders?.filter(({ name }) => !/^www-authenticate$/i.test(name)) };
  }

  #copyPdf(requestId: string, url: string): FirefoxPdf {
    return new FirefoxPdf(requestId, url, (base64) =>
      this.options.emit({ type: "pdfReceived", frame: "0", url, base64 }),
    );
  }

  #handleFailure(details: chrome.webRequest.OnErrorOccurredDetails): void {
    const { requestId: id, url, type, error: browserError } = details;
    const { emit, refusal, onPageFailed } = this.options;
    const reason = /BLOCKED|ABORT/.test(browserError) && KINDS[type] === "document" ? refusal(url) : undefined;
    const error = reason ? "BLOCKED_BY_CLIENT" : browserError.replace("NS_ERROR_ABORT", "ABORTED");
    if (reason) emit({ type: "refused", url, reason });
    this.#finish(details, error);
    if (id === this.#pageRequest) this.#pageRequest = undefined;
    if (type === "main_frame") onPageFailed(url, error);
  }

  /** A login is offered once for each request, so that a wrong one ends in a 401 and not in a loop. */
  #loginFor(requestId: string, url: string): Limits["logins"][number] | undefined {
    if (this.#offered.has(requestId)) return undefined;
    return this.options.limits().logins.find((login) => takesSecret(url, login));
  }

  /** With no login, an agent gets the page behind the browser's prompt, and the person gets the prompt. */
  #logIn({ requestId, url, isProxy }: chrome.webRequest.OnAuthRequiredDetails): chrome.webRequest.BlockingResponse {
    if (isProxy || !this.options.isEngaged()) return {};
    const login = this.#loginFor(requestId, url);
    if (!login) {
      this.#tellOfSignIn();
      return { cancel: true };
    }
    this.#offered.add(requestId);
    return { authCredentials: { username: login.username, password: login.password } };
  }

  #tellOfSignIn(): void {
    this.options.emit({ type: "prompt", prompt: { kind: "signIn", state: "dismissed" } });
  }

  #finish({ requestId: id, url, type }: chrome.webRequest.WebRequestDetails, error?: string): void {
    const emitFinished = (): void => this.options.emit({ type: "finished", id, error });
    // A page that is being left never hears the end of its requests.
    if (KINDS[type] !== "fetch" || !this.#unanswered.has(url) || error?.includes("ABORTED")) {
      emitFinished();
      return;
    }
    this.#unanswered.set(url, emitFinished);
    setTimeout(() => {
      if (this.#unanswered.get(url) === emitFinished) this.#unanswered.delete(url);
      emitFinished();
    }, LAG_MS);
  }

  pageRequested(url: string, at: number): void {
    if (!url.startsWith("http")) return;
    if ((this.#seenAt.get(url) ?? 0) < at) remember(this.#unseen, url);
    this.#unanswered.set(url, undefined);
  }

  pageReceived(url: string): void {
    // The browser does not report what a service worker or its memory answered.
    this.#unseen.delete(url);
    this.#unanswered.get(url)?.();
    this.#unanswered.delete(url);
  }

  /** Firefox shows an error page before it says what went wrong. */
  async pageFailureReported(): Promise<void> {
    const deadline = Date.now() + LAG_MS;
    while (this.#pageRequest && !this.pageStatus && Date.now() < deadline) await pause(1);
  }

  /** Resolves once the browser has reported every request that the pages have made so far. */
  async allReported(): Promise<void> {
    for (const [url, at] of [...this.#unseen]) {
      while (this.#unseen.has(url) && Date.now() < at + LAG_MS) await pause(1);
      this.#unseen.delete(url);
    }
  }
}
