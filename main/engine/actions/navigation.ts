import type { ActionParams } from "../../contract/actions/params";
import type { ActionResult } from "../../contract/actions/results";
import { ToolError } from "../../contract/errors";
import { NO_LIMITS } from "../../contract/sites";
import { shorten } from "../../contract/text";
import { leaveEditedField } from "../input/leave-field";
import type { ActionContext } from "../run/action-context";
import { collectEffects } from "../run/collect-effects";
import { answersWithin } from "../run/hang";
import { DOWNLOAD_START_MS, PING_BEFORE_LEAVING_MS } from "../run/timeouts";
import { parseAddress } from "../urls";
import { waitForNavigation } from "../wait/wait-for-navigation";

export function allowedAddress(address: string, refusalOf: (url: string) => string | undefined): string {
  const url = parseAddress(address);
  const reason = url.startsWith("blob:") ? refusalOf("blob:") : refusalOf(url);
  if (reason) throw new ToolError("blocked_url", `${shorten(url, 100)} was not opened, as ${reason}`, "go elsewhere");
  return url;
}

/** A page in an endless script never lets go, so the script is ended first. */
async function unstick(context: ActionContext): Promise<void> {
  const { tab } = context;
  if (tab.health === "crashed" || tab.navigation.expectedUntil) return;
  // A tab that was just opened runs no script, however slowly it answers.
  if (tab.navigation.commits === 0 && !tab.opener) return;
  if (tab.health === "hung" || !(await answersWithin(context, PING_BEFORE_LEAVING_MS))) await context.port.stopScript();
}

async function load(context: ActionContext, start: () => Promise<void>): Promise<ActionResult<"navigate">> {
  const { tab, before } = context;
  const { navigation } = tab;
  context.group.active = tab;
  // The page may have moved on by itself while its typing was awaited.
  Object.assign(before, { commits: navigation.commits, moves: navigation.moves });
  await unstick(context);
  await leaveEditedField(context);
  context.beginInput(context.mainFrame);
  context.isDelivered = true;
  const hasArrived = (): boolean => navigation.commits !== before.commits || navigation.moves !== before.moves;
  const [attemptBefore, downloadsBefore] = [navigation.attempt, tab.downloadsStarted];
  await start();
  if (!hasArrived() && navigation.attempt === attemptBefore) tab.handleEvent({ type: "navigating" });
  await context.until(
    () => hasArrived() || !navigation.expectedUntil || navigation.attempt !== attemptBefore,
    Date.now() + 5000,
  );
  const isDownload = (): boolean => tab.downloadsStarted > downloadsBefore;
  await waitForNavigation(context);
  await context.until(() => hasArrived() || isDownload(), Date.now() + DOWNLOAD_START_MS);
  const effects = await collectEffects(context);
  if (!hasArrived() && !isDownload()) {
    const why = navigation.attempt?.status
      ? `the server answered ${navigation.attempt.status} with no page`
      : "it was called off";
    throw new ToolError(
      "navigation_failed",
      `the tab is still at ${shorten(navigation.url, 200)}, because ${why}`,
      "check the address",
    );
  }
  return { ...tab.info, status: navigation.page?.status, effects };
}

/** Unlike a click that leads nowhere, a navigation that does not arrive has not been done. */
function visit(context: ActionContext, start: () => Promise<void>): Promise<ActionResult<"navigate">> {
  return load(context, start).catch((error) => {
    const hasNotArrived = error instanceof ToolError && /^(navigation_failed|blocked_url)$/.test(error.code);
    throw hasNotArrived ? error.with({ outcome: "not_done" }) : error;
  });
}

function traverse(context: ActionContext, delta: -1 | 1): Promise<ActionResult<"back">> {
  const { commits, expectedUntil } = context.tab.navigation;
  if (commits !== context.before.commits || (expectedUntil && !context.before.wasNavigating)) {
    const advice = "see where the tab is now, since its history has grown";
    throw new ToolError("navigation_failed", "the page has just moved on by itself", advice);
  }
  return visit(context, async () => {
    if (await context.port.traverse(delta)) return;
    throw new ToolError(
      "navigation_failed",
      `this tab has no page to go ${delta < 0 ? "back" : "forward"} to`,
      "use browser_navigate",
    );
  });
}

export function navigate(context: ActionContext, params: ActionParams<"navigate">): Promise<ActionResult<"navigate">> {
  const url = allowedAddress(params.url, context.refusalOf);
  return visit(context, () => context.port.navigate(url));
}

export function back(context: ActionContext): Promise<ActionResult<"back">> {
  return traverse(context, -1);
}

export function forward(context: ActionContext): Promise<ActionResult<"forward">> {
  return traverse(context, 1);
}

export function reload(context: ActionContext): Promise<ActionResult<"reload">> {
  return visit(context, () => context.port.reload());
}

export async function activate({ port, tab, group, limits }: ActionContext): Promise<ActionResult<"activate">> {
  await port.activate();
  // A person who only looks must not redirect the agent's next call, nor use up what it has yet to be told.
  if (limits === NO_LIMITS) return { ...tab.info, effects: { notices: [] } };
  group.active = tab;
  return { ...tab.info, effects: { notices: tab.takeNotices() } };
}
