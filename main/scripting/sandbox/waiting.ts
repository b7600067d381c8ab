// Trying again until something holds.
import { ELEMENT_TIMEOUT_MS, EXPECT_TIMEOUT_MS, STILL_PAGE_MS, WAIT_TIMEOUT_MS } from "../limits";
import { hasPending, now, sleep } from "./host";

export interface Timeout {
  timeout?: number;
}

export interface Watched {
  mayChangeWithin(ms: number): Promise<boolean>;
}

const FIRST_PAUSE_MS = 10;
const LONGEST_PAUSE_MS = 200;
/** A page that has asked for something this recently may be about to draw it. */
const LOADING_MS = 1500;

const TIMEOUTS = { element: ELEMENT_TIMEOUT_MS, expectation: EXPECT_TIMEOUT_MS, wait: WAIT_TIMEOUT_MS };

export const defaults: Timeout = {};

export class Deadline {
  readonly #start = now();
  readonly #limit: number;
  /** With no timeout given, there is longer while the page is loading things. */
  readonly #limitWhileLoading: number;
  readonly #page: Watched | undefined;
  #isPageStill = false;

  /** With a `page` and no timeout given, the time is also up once nothing could change that page. */
  constructor(kind: keyof typeof TIMEOUTS, { timeout = defaults.timeout }: Timeout = {}, page?: Watched) {
    this.#page = timeout === undefined ? page : undefined;
    const given = timeout === 0 ? Number.POSITIVE_INFINITY : timeout;
    this.#limit = given ?? TIMEOUTS[kind];
    this.#limitWhileLoading = given ?? WAIT_TIMEOUT_MS;
  }

  get waited(): string {
    return `${Math.round((now() - this.#start) / 100) / 10} s${this.stillness}`;
  }

  /** Why the wait ended early, if it did. */
  get stillness(): string {
    return this.#isPageStill ? ", as the page had gone still" : "";
  }

  /** Pauses before the next try. False if the time is up. */
  async allowsRetry(quietMs = Number.POSITIVE_INFINITY): Promise<boolean> {
    const spent = now() - this.#start;
    const left = (quietMs < LOADING_MS ? this.#limitWhileLoading : this.#limit) - spent;
    if (left <= 0 || this.#isPageStill) return false;
    // The page may have changed since the last try, so one more follows.
    this.#isPageStill = spent >= STILL_PAGE_MS && (await this.#staysAsItIs(left));
    if (!this.#isPageStill) await sleep(Math.min(left, LONGEST_PAUSE_MS, FIRST_PAUSE_MS + spent / 10));
    return true;
  }

  /** Another part of the script may be about to act. */
  async #staysAsItIs(ms: number): Promise<boolean> {
    return this.#page !== undefined && !hasPending() && !(await this.#page.mayChangeWithin(ms)) && !hasPending();
  }
}

export type UrlMatch<Subject> = string | RegExp | ((subject: Subject) => unknown);

/** In a glob, `**` is any text, `*` any text without a slash, and `{a,b}` either. */
export function urlMatches(url: string, pattern: string | RegExp): boolean {
  if (pattern instanceof RegExp) return url.search(pattern) >= 0;
  const source = pattern.replace(/\*\*|\{[^}]*\}|[\\^$.*+?()[\]{}|]/g, (part) => {
    if (part.startsWith("*")) return part === "*" ? "[^/]*" : ".*";
    return part.length > 1
      ? `(?:${part
          .slice(1, -1)
          .replace(/[\\^$.*+?()[\]|]/g, "\\$&")
          .replaceAll(",", "|")})`
      : `\\${part}`;
  });
  // A path stands for that path on the page's own site.
  return new RegExp(`^${pattern.startsWith("/") ? "\\w+://[^/]*" : ""}${source}/?$`).test(url);
}
