// Carries out browser_run. A group has one script at a time, which is kept until its agent has heard how it ended.

import { isInUse } from "../contract/actions/groups";
import type { ActionResult, SnapshotLines } from "../contract/actions/results";
import type { GroupTabs } from "../contract/actions/script-actions";
import { ToolError } from "../contract/errors";
import type { ToolArgs } from "../contract/tools";
import type { Pipeline } from "../pipeline/pipeline";
import { TabQueue } from "../pipeline/tab-queue";
import type { PastScript, ScriptRunner, ToolContext } from "../tools/tool";
import { MOST_REMEMBERED, MOST_SCRIPTS, UNATTENDED_MS } from "./limits";
import { type LastLook, progressOf, renderReply } from "./reply";
import { Script, type ScriptRequest } from "./script";
import { ScriptThreads } from "./threads";

type Args = ToolArgs<"browser_run">;
type Output = Awaited<ReturnType<ScriptRunner["run"]>>;

interface Entry {
  script: Script;
  agentId: string;
  expiry?: NodeJS.Timeout;
}

/** A status bar that is always there switches its announcements off. */
const MESSAGES =
  ":is([role=alert],[role=status],[role=alertdialog],[aria-live=assertive],[aria-live=polite]):not([aria-live=off]):visible";
/** Failures after which the agent would have to look at the page. */
const MISSES = /^(not_found|not_visible|covered|disabled|timeout|not_verified|value_rejected)$/;
const LAST_LOOK_MS = 1500;

export class Scripts implements ScriptRunner {
  readonly #entries = new Map<string, Entry>();
  /** The oldest first. */
  readonly #past = new Map<string, PastScript>();
  readonly #turns = new TabQueue();
  readonly #threads: ScriptThreads;

  constructor(
    assetsDir: string,
    private readonly pipeline: () => Pipeline,
  ) {
    this.#threads = new ScriptThreads(assetsDir);
  }

  run(args: Args, context: ToolContext): Promise<Output> {
    const key = JSON.stringify([context.agent.id, args.group]);
    if (args.stop) {
      if (args.code !== undefined) throw new ToolError("bad_argument", "give code or stop, not both");
      this.#entries.get(key)?.script.stop({ code: "cancelled", message: "you stopped it" });
    }
    const isSentAlong = this.#turns.isBusy(key);
    return this.#turns.exclusive(key, context.signal, () => this.#takeTurn(key, args, context, isSentAlong));
  }

  past(id: string): PastScript | undefined {
    return this.#past.get(id);
  }

  close(): void {
    for (const { script } of this.#entries.values()) script.stop({ code: "cancelled", message: "Pilothouse was quit" });
    this.#threads.close();
  }

  async #takeTurn(key: string, args: Args, context: ToolContext, isSentAlong: boolean): Promise<Output> {
    const { code, stop } = args;
    let entry = this.#entries.get(key);
    let note: string | undefined;
    // The same code again is a client's retry, and must not repeat what has been done.
    if (code !== undefined && code !== entry?.script.request.code) {
      if (entry && isSentAlong) {
        throw new ToolError(
          "too_many",
          "this script was not run, as the one before it has not finished",
          "deal with that first",
        );
      }
      note = entry && (await this.#replace(key, entry));
      entry = this.#start(key, { ...args, code }, context);
    }
    if (!entry)
      throw new ToolError("bad_argument", "no script is under way in this group", stop ? undefined : "give code");

    const { script } = entry;
    clearTimeout(entry.expiry);
    await script.listen(context);
    const look = context.signal.aborted ? undefined : await this.#lookAtPage(script, context);
    this.#expireLater(key, entry);
    context.signal.throwIfAborted();
    if (script.ending) this.#forget(key);
    if (stop && script.ending?.failure?.code === "cancelled") {
      return { isFinished: true, text: `Stopped. Done before it: ${progressOf(script.account)}.` };
    }
    const news = script.account.takeNews();
    const text = renderReply(script, look ?? { hasOtherTabs: false, messages: [] }, news, { note, mask: context.mask });
    const failure = script.ending?.failure;
    if (failure) throw new ToolError(failure.code, text).with({ outcome: script.account.outcome, tellsOutcome: true });
    const value = args.params && script.ending?.value;
    return { isFinished: script.ending !== undefined, text, images: news.images, scriptId: script.id, value };
  }

  #start(key: string, request: ScriptRequest, { agent, caller }: ToolContext): Entry {
    const live = [...this.#entries.values()].filter(({ script }) => !script.ending);
    // Runs of workflows have a limit of their own, and all of the person's are one agent's.
    const own = caller.onScriptCall ? [] : live.filter(({ agentId }) => agentId === agent.id);
    if (own.length >= MOST_SCRIPTS.agent || live.length >= MOST_SCRIPTS.host) {
      throw new ToolError("too_many", "too many scripts are under way", "wait for one of yours, or stop it");
    }
    const entry = { script: new Script(request, this.pipeline(), this.#threads), agentId: agent.id };
    this.#entries.set(key, entry);
    return entry;
  }

  async #replace(key: string, { script }: Entry): Promise<string> {
    const how = !script.ending ? "was stopped for this one" : script.ending.failure ? "had failed" : "had finished";
    script.stop({ code: "cancelled", message: "another script took its place" });
    await script.idle();
    this.#forget(key);
    return `(Your earlier script ${how}, after ${progressOf(script.account)}.)`;
  }

  #forget(key: string): void {
    const entry = this.#entries.get(key);
    clearTimeout(entry?.expiry);
    this.#entries.delete(key);
    // A workflow's script is saved already, and means nothing without its values.
    if (entry && !entry.script.request.params) this.#remember(entry.script);
  }

  #remember({ id, request: { code }, ending }: Script): void {
    const hasSucceeded = ending !== undefined && !ending.failure;
    this.#past.set(id, { code, hasSucceeded, hasReturned: ending?.value !== undefined });
    const [oldest = ""] = this.#past.keys();
    if (this.#past.size > MOST_REMEMBERED) this.#past.delete(oldest);
  }

  /** First the thread is given up, and after as long again the account. */
  #expireLater(key: string, entry: Entry): void {
    entry.expiry = setTimeout(() => {
      if (entry.script.ending) return this.#forget(key);
      entry.script.stop({ code: "timeout", message: `nobody waited for it for ${UNATTENDED_MS / 60_000} minutes` });
      this.#expireLater(key, entry);
    }, UNATTENDED_MS).unref();
  }

  async #lookAtPage({ request, account, ending }: Script, { caller, signal }: ToolContext): Promise<LastLook> {
    const { group } = request;
    const reader = { ...caller, onWait: undefined, patienceMs: LAST_LOOK_MS, mayUseInternalTools: true } as const;
    const read = async <Data>(tool: string, args: object): Promise<Data | undefined> => {
      const result = await this.pipeline().invoke(reader, `browser_${tool}`, { ...args, group }, signal);
      return result.ok ? (result.data as Data) : undefined;
    };
    const { tabs = [], activeTabId } = (await read<GroupTabs>("read_tabs", {})) ?? {};
    const hasMissed = MISSES.test(ending?.failure?.code ?? "");
    const tab = [hasMissed ? account.failedTabId : undefined, account.tabId, request.tabId, activeTabId].flatMap(
      (id) => tabs.find(({ tabId }) => tabId === id) ?? [],
    )[0];
    const look = { tab, hasOtherTabs: tabs.some((other) => other !== tab && isInUse(other)), messages: [] };
    if (!tab || !ending || !(account.last || hasMissed)) return look;
    const { tabId } = tab;
    const isSilent = !account.hasLogged && ending.value === undefined && !ending.failure;
    const withChanges =
      account.last?.effects?.added !== undefined && (isSilent || hasMissed) && tabId === account.tabId;
    const last = await read<ActionResult<"read_last_look">>("read_last_look", { tabId, withChanges });
    account.addNotices(last?.effects.notices);
    const found = await read<{ values: string[] }>("read_matches", {
      tabId,
      selector: MESSAGES,
      property: "innerText",
    });
    const page = hasMissed ? await read<Partial<SnapshotLines>>("snapshot", { tabId }) : undefined;
    return {
      ...look,
      messages: found?.values ?? [],
      lines: page?.lines,
      added: last?.effects.added?.lines,
      modal: last?.modal?.lines,
    };
  }
}
