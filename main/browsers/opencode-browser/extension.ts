// Drives opencode-browser's own extension. It checks no URLs and never reports its groups, so the host does both.
import { z } from "zod";
import type { RunOptions } from "../../contract/actions/executor";
import type { GroupState, TabInfo } from "../../contract/actions/groups";
import { LIVE_PARAMS } from "../../contract/actions/live-control";
import type { ActionName } from "../../contract/actions/params";
import { REPLAY_PARAMS } from "../../contract/actions/replay";
import { ACTION_RESULTS } from "../../contract/actions/results";
import { SITE_ACTION_PARAMS } from "../../contract/actions/site-actions";
import { asToolError, ToolError } from "../../contract/errors";
import { type Limits, NO_LIMITS } from "../../contract/sites";
import { REPLY_BYTES } from "../../contract/tools/fit";
import { allowedAddress } from "../../engine/actions/navigation";
import { refusalOf } from "../../engine/urls";
import type { ExtensionLink } from "../extension/extension-link";
import { stopUnlessAllowed } from "./unseen-acts";

const POLL_MS = 5000;
const EVENT_MS = 100;
const LIST_MS = 10_000;

/** These actions neither read nor touch the current page, so they are allowed even on a blocked one. */
const ALLOWED_ON_ANY_PAGE = new Set<string>(["open", "navigate", "back", "forward", "close", "cookies"]);
const UNSUPPORTED_ACTIONS = new Set([
  "preview",
  "step_picture",
  "restrict",
  "describe",
  "describe_dialog",
  ...Object.keys({ ...LIVE_PARAMS, ...REPLAY_PARAMS, ...SITE_ACTION_PARAMS }),
]);
/** Arguments that Pilothouse added. This extension would ignore them without an error. */
const UNKNOWN_ARGUMENTS: Partial<Record<ActionName, string[]>> = {
  snapshot: ["find", "ref", "cursor"],
  get_text: ["cursor"],
  get_html: ["cursor"],
  wait: ["text"],
  eval: ["inFrameOf"],
};

const Params = z.looseObject({
  group: z.string().default(""),
  tabId: z.number().optional(),
  url: z.string().optional(),
  fields: z.array(z.unknown()).optional(),
});
type Params = z.infer<typeof Params>;

export class OpencodeBrowserExtension {
  /** The groups in use. The extension can only detach from all tabs at once, so that waits until none is left. */
  private readonly inUse = new Set<string>();
  private timer: NodeJS.Timeout | undefined;
  private isStopped = false;
  private isDue = false;
  private lastAsked = 0;
  private lastAnswered = 0;

  constructor(
    private readonly link: ExtensionLink,
    private readonly ownPorts: () => number[],
    private readonly onGroups: (groups: GroupState[]) => void,
  ) {
    void this.poll();
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.timer);
  }

  refreshSoon(): void {
    if (this.isDue) return;
    this.isDue = true;
    this.pollIn(EVENT_MS);
  }

  async run(action: ActionName, given: object, options: RunOptions): Promise<unknown> {
    const { signal, limits = NO_LIMITS } = options;
    const params = Params.parse(given);
    const { group } = params;
    if (action === "release") return this.release(group);
    if (action === "tabs") return { groups: (await this.list(signal)).filter(({ name }) => name === (group || name)) };
    if (UNSUPPORTED_ACTIONS.has(action)) {
      throw new ToolError(
        "unsupported",
        "opencode-browser's extension cannot do this",
        "use another browser, or ask the person to install Pilothouse's extension",
      );
    }
    const lacking = UNKNOWN_ARGUMENTS[action]?.find((name) => params[name]);
    if (lacking) {
      throw new ToolError("unsupported", `opencode-browser's extension does not know "${lacking}"`, "leave it out");
    }

    if (action !== "close") refuseLimits(limits);
    const refusal = (url: string): string | undefined => refusalOf(url, limits, this.ownPorts());
    if (params.url !== undefined) params.url = allowedAddress(params.url, refusal);
    if (!ALLOWED_ON_ANY_PAGE.has(action)) {
      const tab = tabIn(await this.list(signal), params);
      const reason = tab.url && refusal(tab.url);
      if (reason) throw new ToolError("blocked_url", `the tab is on a closed page, as ${reason}`, "navigate elsewhere");
      params.tabId = tab.tabId;
      stopUnlessAllowed(action, params, tab, options);
    }
    if (group) this.inUse.add(group);
    const data = await this.link.ask({ action, group, params }, signal);
    if (data === null || data === undefined) throw noResult(action);
    if (action !== "cookies") {
      await this.checkOutcome(action, params, data, signal, refusal).catch((error: unknown) => {
        throw asToolError(error).with({ outcome: action === "fill" ? "may_have_been_done" : "done" });
      });
    }
    return params.full ? withOwnCutTold(data) : withinLimit(data);
  }

  private async checkOutcome(
    action: ActionName,
    params: Params,
    data: unknown,
    signal: AbortSignal,
    refusal: (url: string) => string | undefined,
  ): Promise<void> {
    const groups = await this.list(signal);
    if (action === "close") return;
    // A redirect or a click may have taken the tab where the agent may not look.
    const { tabId = params.tabId } = Params.safeParse(data).data ?? {};
    const url = groups.flatMap(({ tabs }) => tabs).find((tab) => tab.tabId === tabId)?.url;
    const reason = url && refusal(url);
    if (reason) throw new ToolError("blocked_url", `the tab went to a closed page, as ${reason}`, "navigate elsewhere");
    const filled = action === "fill" ? ACTION_RESULTS.fill.safeParse(data).data?.filled : undefined;
    if (filled !== undefined && filled < (params.fields?.length ?? 0)) {
      throw new ToolError(
        "not_found",
        `only ${filled} of ${params.fields?.length} fields were filled`,
        "take a snapshot and fill the rest",
      );
    }
  }

  private release(group: string): { ok: true } {
    this.inUse.delete(group);
    if (this.inUse.size === 0) this.link.send({ type: "release" });
    return { ok: true };
  }

  private async list(signal: AbortSignal): Promise<GroupState[]> {
    const turn = ++this.lastAsked;
    const answer = await this.link.ask({ action: "tabs", group: "", params: {} }, signal);
    const groups = ACTION_RESULTS.tabs.safeParse(answer).data?.groups;
    if (!groups)
      throw new ToolError("internal", "the extension's list of tabs was malformed", "ask the person to update it");
    // Answers can arrive out of order, and an older list must not replace a newer one.
    if (turn > this.lastAnswered) {
      this.lastAnswered = turn;
      this.onGroups(groups);
    }
    return groups;
  }

  private async poll(): Promise<void> {
    this.isDue = false;
    await this.list(AbortSignal.timeout(LIST_MS)).catch(() => {});
    if (!this.isDue) this.pollIn(POLL_MS);
  }

  private pollIn(ms: number): void {
    clearTimeout(this.timer);
    if (!this.isStopped) this.timer = setTimeout(() => void this.poll(), ms).unref();
  }
}

/** Where its script throws in the page, the extension reports success with no data. */
function noResult(action: ActionName): ToolError {
  if (action === "eval") {
    return new ToolError(
      "script_error",
      "the script threw or was refused, and opencode-browser's extension does not say which; Chrome forbids it to run any",
      "use the other tools, or ask the person to install Pilothouse's extension",
    ).with({ outcome: "may_have_been_done" });
  }
  return new ToolError(
    "failed",
    "opencode-browser's extension failed in the page, and gave no reason",
    "check that any selector is plain CSS, and take a snapshot",
  ).with({ outcome: "may_have_been_done" });
}

/** The extension cuts a reading at these sizes, and does not say so. */
const OWN_LIMITS = { text: 20_000, html: 200_000, refs: 200 };
const Reading = z.looseObject({ text: z.string(), html: z.string(), snapshot: z.string(), refs: z.number() }).partial();

function withOwnCutTold(data: unknown): unknown {
  const { text = "", html = "", snapshot, refs = 0 } = Reading.safeParse(data).data ?? {};
  const told = (key: string, reading: string, limit: string, advice: string): object => ({
    ...(data as object),
    [key]: `${reading}\n[The page may have more, as this browser's extension stops at ${limit}; ${advice}]`,
  });
  const laterPart = "browser_get_html with a selector reads a later part";
  if (text.length === OWN_LIMITS.text) return told("text", text, `${text.length} characters`, laterPart);
  if (html.length === OWN_LIMITS.html) return told("html", html, `${html.length} characters`, laterPart);
  if (snapshot && refs === OWN_LIMITS.refs) {
    return told("snapshot", snapshot, `${refs} elements`, "browser_query finds the controls further on");
  }
  return data;
}

/** Cuts a reply to our size limit. The extension sends up to 200,000 characters, and has no cursor. */
function withinLimit(data: unknown): unknown {
  const [key, text] = Object.entries(data ?? {}).find(([name]) => /^(snapshot|text|html)$/.test(name)) ?? [];
  if (!key || typeof text !== "string") return data;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(REPLY_BYTES - 100));
  const note = `[${text.length - read} of ${text.length} characters left out; pass full: true for them]`;
  return read === text.length ? data : { ...(data as object), [key]: `${text.slice(0, read)}\n${note}` };
}

function tabIn(groups: GroupState[], { group, tabId }: Params): TabInfo {
  const state = groups.find(({ name }) => name === group);
  const tab = state?.tabs.find((each) => each.tabId === (tabId ?? state.activeTabId ?? each.tabId));
  if (tab) return tab;
  throw new ToolError("no_tab", `group "${group}" has no tabId ${tabId ?? "left"}`, "browser_tabs lists its tabs");
}

/** The extension cannot enforce limits: it would follow a redirect to any site, and type a secret into any page. */
function refuseLimits({ sites, secretSites }: Limits): void {
  if (secretSites.length === 0 && sites.every(({ verdict }) => verdict === "allow")) return;
  throw new ToolError(
    "unsupported",
    "opencode-browser's extension cannot hold to site rules or guard a secret",
    "use another browser, or ask the person to install Pilothouse's extension",
  );
}
