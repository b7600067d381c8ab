// Waits for what an action caused, and no longer. sources.ts reports, decide.ts decides, and this file carries it out.
import type { PageActivity } from "../injected/wait/page-activity";
import type { ActionContext } from "../run/action-context";
import { NAVIGATION_MS } from "../run/timeouts";
import { changesBetween } from "../snapshot/changes";
import { isShown } from "../snapshot/fitting";
import { readOutline } from "../snapshot/read";
import { certainUntil, type Decision, decide, type History, isBusySign, type Look, type Work } from "./decide";
import { messagesIn, showsNoResult } from "./progress-guesses";
import { type Reading, showsResult, workInBrowser, workInPage } from "./sources";
import { unlessNavigating, waitForNavigation } from "./wait-for-navigation";

export interface Settled extends Reading {
  isBusy: boolean;
}

const MOST_LINES_CHEAP_TO_READ = 2000;

async function waitForScripts(context: ActionContext, until: number): Promise<PageActivity[]> {
  const limitMs = until - Date.now();
  const activities: PageActivity[] = [];
  for (const frame of context.frame.outer ? [context.frame, context.mainFrame] : [context.mainFrame]) {
    const { activity, invalid } = await context.call(frame, "settled", limitMs);
    if (invalid) context.tab.addNotice({ type: "formInvalid", ...invalid, field: context.show(frame, invalid.field) });
    activities.push(activity);
  }
  return activities;
}

async function readPage(context: ActionContext): Promise<Reading> {
  const outline = await readOutline(context);
  const { known, navigation } = context.tab;
  const isSamePage = known?.commits === navigation.commits;
  const hasGoneBlank = !outline.lines.some(isShown) && (!isSamePage || known.lines.some(isShown));
  return {
    outline,
    changes: isSamePage ? changesBetween(known.lines, outline.lines) : undefined,
    isStarting: hasGoneBlank && (await context.call(context.mainFrame, "mayBeStarting")),
  };
}

class Settling {
  readonly #history: Omit<History, "progressedAt">;
  #commits: number;
  /** The latest messages of a reading that did not become the reply. */
  #passingMessages: string[] = [];

  constructor(private readonly context: ActionContext) {
    const now = Date.now();
    this.#commits = context.before.commits;
    this.#history = {
      startedAt: now,
      deadline: now + NAVIGATION_MS,
      isNewPage: false,
      workSeenAt: 0,
      lookedAt: 0,
      isCheapToRead: (context.tab.known?.lines.length ?? 0) <= MOST_LINES_CHEAP_TO_READ,
      isSecondLook: false,
    };
  }

  async run(): Promise<Settled> {
    let seen: (Look & Reading) | undefined;
    for (;;) {
      this.#followNewPage();
      const work = this.#workInBrowser();
      const { progressedAt } = this.context.tab.requests;
      const decision = decide({ ...this.#history, progressedAt, now: Date.now(), work, look: seen });
      if (decision.next === "reply" && seen) return this.#reply(seen, decision.isBusy);
      if (seen) this.#keepMessages(seen);
      seen = undefined;
      if (decision.next === "look") seen = await this.#look(decision, work);
      else await this.#wait(decision, work);
    }
  }

  #workInBrowser(): Work[] {
    return workInBrowser(this.context, this.#history.deadline);
  }

  #hasChangedSince(work: Work[]): boolean {
    return this.context.tab.navigation.expectedUntil > 0 || certainUntil(this.#workInBrowser()) !== certainUntil(work);
  }

  #followNewPage(): void {
    const { commits } = this.context.tab.navigation;
    if (commits === this.#commits) return;
    this.#commits = commits;
    this.#history.isNewPage = true;
    this.#history.startedAt = Date.now();
    this.context.frame = this.context.mainFrame;
  }

  async #wait(decision: Decision, work: Work[]): Promise<void> {
    const { context } = this;
    if (decision.next === "wait for navigation") {
      await waitForNavigation(context, this.#history.deadline);
      if (this.#history.isNewPage) this.#history.startedAt = Date.now();
    } else if (decision.next === "wait for browser") {
      await context.until(() => this.#hasChangedSince(work), decision.until);
    } else if (decision.next === "wait for change") {
      this.#history.isSecondLook = decision.isSecondLookNext;
      await unlessNavigating(context, context.call(context.frame, "nextChange", decision.until - Date.now()));
    }
  }

  /** Gives nothing if work began or ended meanwhile, as the page may since have changed. */
  async #look(
    { scriptsUntil, isFinal }: Extract<Decision, { next: "look" }>,
    workBefore: Work[],
  ): Promise<(Look & Reading) | undefined> {
    const { context } = this;
    const isOutdated = (): boolean => !isFinal && this.#hasChangedSince(workBefore);
    const activities = await unlessNavigating(context, waitForScripts(context, scriptsUntil));
    if (!activities || isOutdated()) return undefined;
    const at = Date.now();
    const reading = await unlessNavigating(context, readPage(context));
    if (!reading) return undefined;
    this.#history.lookedAt = Date.now();
    if (isOutdated()) return void this.#keepMessages(reading);

    // A request that ended during the reading may have brought what the reading lacks, so it still counts.
    const work = [...workBefore, ...workInPage(context, activities, reading)];
    if (!work.every(isBusySign)) this.#history.workSeenAt = Date.now();
    const isParsed = context.tab.navigation.parsedAt !== undefined;
    return { ...reading, at, work, isParsed, showsResult: showsResult(context, reading) };
  }

  #keepMessages({ changes }: Reading): void {
    const messages = messagesIn(changes?.added ?? []);
    if (messages.length > 0) this.#passingMessages = messages;
  }

  #reply({ outline, changes }: Reading, isBusy: boolean): Settled {
    if (this.#passingMessages.length > 0 && changes && showsNoResult(changes))
      this.context.tab.addNotice({ type: "shownBriefly", text: this.#passingMessages.join(" ") });
    return { outline, changes, isBusy };
  }
}

export function settle(context: ActionContext): Promise<Settled> {
  return new Settling(context).run();
}
