// Waits for what an action caused, and no longer.
import { ToolError } from "../contract/errors";
import { type Changes, changesBetween } from "./outline/changes";
import { withoutRefs } from "./outline/lines";
import { type Outline, readOutline } from "./outline/read";
import type { Calm } from "./page/motion";
import { DocumentGone } from "./port";
import type { Step } from "./step";
import { shorten } from "./text";

export interface Settled {
  outline: Outline;
  /** Absent on a page that the agent has not seen yet. */
  changes: Changes | undefined;
  isBusy: boolean;
}

const NAVIGATION_MS = 20_000;
const PARSING_MS = 10_000;
/** Scripts often start on `load`, but one slow image or ad can put that off for ever. */
const LOAD_GRACE_MS = 300;
/** For requests and timers when the page already shows a result. Long polls look the same as slow requests. */
const PATIENCE_MS = { action: 1000, page: 600 };
/** For a page that says that it is working, or that has shown nothing yet. */
const BOUND_MS = 4000;
const WORKING =
  /^(- )?(loading|saving|searching|submitting|sending|processing|uploading|working|fetching|updating|please wait|signing in|logging in)(( [\w ]{1,20})?(…|\.\.\.))?$/i;
/** A notice in any language, though only while work is under way: text that was cut short ends the same way. */
const TRAILS_OFF = /^[\p{L}\p{M} ,'’-]{2,40}(…|\.\.\.)$/u;

/** Waits for a navigation under way to end, and for its page to be ready. */
export async function arrived(step: Step, deadline = Date.now() + NAVIGATION_MS): Promise<void> {
  const { navigation } = step.tab;
  for (let until = navigation.expectedUntil; until; until = navigation.expectedUntil) {
    if (Date.now() >= deadline) {
      const address = shorten(navigation.attempt?.url ?? "the page", 200);
      throw new ToolError(
        "timeout",
        `${address} has not answered in ${NAVIGATION_MS / 1000} s; wait, or navigate elsewhere`,
      );
    }
    await step.until(() => navigation.expectedUntil !== until, Math.min(until, deadline));
  }
  const isOver = (): boolean => navigation.expectedUntil > 0;
  if (navigation.commits === step.before.commits) return;
  await step.until(() => navigation.parsedAt !== undefined || isOver(), Math.min(Date.now() + PARSING_MS, deadline));
  await step.until(() => navigation.isLoaded || isOver(), (navigation.parsedAt ?? 0) + LOAD_GRACE_MS);
}

/** Calls into a page are held back while it navigates, so they give way to a navigation that starts meanwhile. */
export async function unlessNavigating<Result>(step: Step, work: Promise<Result>): Promise<Result | undefined> {
  const { navigation } = step.tab;
  const { commits } = navigation;
  const hasLeft = (): boolean => navigation.expectedUntil > 0 || navigation.commits !== commits;
  let stop = (): void => {};
  const left = new Promise<undefined>((resolve) => {
    stop = step.tab.subscribe(() => hasLeft() && resolve(undefined));
  });
  try {
    const result = await Promise.race([work, left]);
    return hasLeft() ? undefined : result;
  } catch (error) {
    if (!(error instanceof DocumentGone)) throw error;
    step.frame = step.mainFrame;
    await step.pause(2);
    return undefined;
  } finally {
    stop();
  }
}

async function quiet(step: Step, limitMs: number): Promise<Calm[]> {
  const calms: Calm[] = [];
  for (const frame of step.frame.outer ? [step.frame, step.mainFrame] : [step.mainFrame]) {
    calms.push(await step.call(frame, "quiet", limitMs));
  }
  return calms;
}

/** Until when requests, popups and downloads are worth waiting for; 0 if none is under way. */
function pendingUntil({ tab }: Step): number {
  const isOpening = tab.popups.some(({ navigation, health, dialog }) => {
    return health === "well" && !dialog && (navigation.expectedUntil > 0 || navigation.parsedAt === undefined);
  });
  if (isOpening || tab.downloads.size > 0) return Number.POSITIVE_INFINITY;
  return Math.max(tab.traffic.awaitedUntil, tab.popupExpectedUntil > Date.now() ? tab.popupExpectedUntil : 0);
}

function showsNotice(lines: string[], notice: RegExp): boolean {
  return lines.some((line) => line.length < 80 && notice.test(withoutRefs(line).replace(/^button "(.*)".*/, "$1")));
}

/** A field's new value or a disabled button is the action's echo, not yet its result. */
function showsNothing({ outline, changes }: Omit<Settled, "isBusy">): boolean {
  return (changes?.added ?? outline.lines).every((line) => / disabled$| = "/.test(line)) && !changes?.removed.length;
}

export async function settle(step: Step): Promise<Settled> {
  const { tab } = step;
  const deadline = Date.now() + NAVIGATION_MS;
  let [start, commits, hasLookedAgain] = [Date.now(), step.before.commits, false];
  for (;;) {
    await arrived(step, deadline);
    if (tab.navigation.commits !== commits)
      [start, commits, step.frame] = [Date.now(), tab.navigation.commits, step.mainFrame];
    const isNewPage = commits !== step.before.commits;
    const bound = Math.min(deadline, start + BOUND_MS);
    // In a chain of requests each link gets its own time, but not on a new page, whose ads make such chains.
    const since = isNewPage ? start : Math.max(start, tab.traffic.awaitedSince);
    const patience = Math.min(bound, since + PATIENCE_MS[isNewPage ? "page" : "action"]);
    // What is under way is noted before the page is read: it may end meanwhile, and the reading be out of date.
    const pending = pendingUntil(step);
    if (pending && Date.now() < patience) {
      const hasMoved = (): boolean => pendingUntil(step) !== pending || tab.navigation.expectedUntil > 0;
      await step.until(hasMoved, Math.min(pending, patience));
      continue;
    }
    const calms = await unlessNavigating(step, quiet(step, patience - Date.now()));
    const isLate = Date.now() >= bound;
    if (!calms || (!isLate && pendingUntil(step) !== pending)) continue;
    const outline = await unlessNavigating(step, readOutline(step));
    if (!outline || (!isLate && pendingUntil(step) !== pending)) continue;

    const known = tab.known?.commits === commits ? tab.known : undefined;
    const changes = known && changesBetween(known.lines, outline.lines);
    const hasMoreComing = pending > 0 || calms.some((calm) => calm !== "done");
    const isWorking =
      outline.busySigns > (known?.busySigns ?? 0) ||
      showsNotice(changes?.added ?? outline.lines, WORKING) ||
      (hasMoreComing && (showsNothing({ outline, changes }) || showsNotice(changes?.added ?? [], TRAILS_OFF)));
    const isUnparsed = tab.navigation.parsedAt === undefined;
    const isBusy = isWorking || pending === Number.POSITIVE_INFINITY || isUnparsed || calms.includes("active");
    // What was under way may have ended while the page was read, so "busy" needs a second look.
    if (isLate || !isBusy || (!isWorking && hasLookedAgain)) return { outline, changes, isBusy };
    hasLookedAgain = !isWorking;
    await unlessNavigating(step, step.call(step.frame, "nextChange", isWorking ? 100 : 20));
  }
}
