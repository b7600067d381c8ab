import type { Executor, RunOptions } from "../contract/actions/executor";
import type { GroupState, TabInfo } from "../contract/actions/groups";
import type { ActionName, ActionParams } from "../contract/actions/params";
import type { RecordingControl, RecordingListener } from "../contract/actions/person-input";
import type { ActionResult } from "../contract/actions/results";
import { asToolError, type Outcome, ToolError } from "../contract/errors";
import { type Limits, NO_LIMITS } from "../contract/sites";
import { declarationOf } from "../contract/tools";
import { chooseTab } from "../contract/tools/arguments";
import { TAB_ACTIONS, type TabAction, type TabActionName } from "./actions";
import { preview } from "./actions/capture";
import { closeForGood, refuseUnsaved } from "./actions/closing";
import { cookies } from "./actions/cookies";
import { allowedAddress } from "./actions/navigation";
import { haveSameBlocks } from "./blocked-sites";
import { awaitTypingPause } from "./input/typing-pause";
import { LiveTab } from "./live/live-tab";
import { stepPicture } from "./pictures/step-picture";
import type { BrowserPort, TabPort } from "./port";
import { Recording } from "./record/recording";
import { ActionContext } from "./run/action-context";
import { runAction } from "./run/run-action";
import type { Group } from "./tabs/group";
import { Groups } from "./tabs/groups";
import type { Tab } from "./tabs/tab";
import { isWebUrl, refusalOf } from "./urls";

export interface EngineOptions {
  /** Gives the running browser, starting it if need be. */
  connect(): Promise<BrowserPort>;
  /** The ports of the host, which no tab of an agent may reach. */
  ownPorts(): number[];
  /** Groups whose tabs went down with an earlier host. */
  saved?: GroupState[];
}

type GroupActionName = Exclude<ActionName, TabActionName>;
type GroupActions = {
  [Name in GroupActionName]: (params: ActionParams<Name>, options: RunOptions) => Promise<ActionResult<Name>>;
};

function browserClosed(outcome: Outcome | undefined): ToolError {
  const advice = "a snapshot brings back your tabs and shows where things stand";
  return new ToolError("browser_unavailable", "the browser closed during the call", advice).with({ outcome });
}

/** The person's own actions come without limits. */
function isAgents({ limits }: RunOptions): boolean {
  return limits !== undefined;
}

/** Carries out actions in one browser's groups. */
export class Engine implements Executor {
  readonly #groups = new Groups();
  /** The latest limits of each group's agent, until the group is released or closed. */
  readonly #limits = new Map<string, Limits>();
  #browser: BrowserPort | undefined;
  /** How often the browser has gone. */
  #exits = 0;

  constructor(private readonly options: EngineOptions) {
    for (const state of options.saved ?? []) this.#groups.restore(state);
  }

  groups(): GroupState[] {
    return this.#groups.states;
  }

  tabOfRef(group: string, ref: string): number | undefined {
    return this.#groups.find(group)?.refs.tabOf(ref);
  }

  lastRef(group: string): number {
    return this.#groups.find(group)?.refs.last ?? 0;
  }

  onChange(listener: () => void): () => void {
    return this.#groups.changed.on(listener);
  }

  /** Puts a tab that is already open into a group, as its active one. `earlier` is the group as it was saved. */
  adopt(name: string, port: TabPort, browserPort: BrowserPort, earlier?: GroupState): void {
    const group = this.#groups.ensure(name, earlier?.createdAt);
    group.refs.last = Math.max(group.refs.last, earlier?.refs?.ceiling ?? 0);
    const { active } = group;
    this.#groups.adopt(group, port, browserPort);
    if (earlier && earlier.activeTabId !== port.id) group.active = active;
    this.#groups.announce();
  }

  async record(name: string, url: string | undefined, listener: RecordingListener): Promise<RecordingControl> {
    const address = url && allowedAddress(url, this.#refusalFor({}));
    const [group, tab] = await this.#newTab(name, true, true);
    const recording = new Recording(group, tab, listener);
    await tab.port.record?.(true);
    // The person sees for themselves if the page does not load.
    if (address) tab.port.navigate(address).catch(() => {});
    return recording;
  }

  /** Takes a tab out of its group and leaves it open. */
  disown(name: string, tabId: number): void {
    const group = this.#groups.find(name);
    const tab = group?.tabs.get(tabId);
    if (!group || !tab) return;
    group.remove(tab);
    this.#groups.dropIfEmpty(group);
  }

  async run<Name extends ActionName>(
    name: Name,
    params: ActionParams<Name>,
    options: RunOptions,
  ): Promise<ActionResult<Name>> {
    const exits = this.#exits;
    try {
      const group = "group" in params ? params.group : undefined;
      if (group && options.limits && name !== "restrict" && name !== "step_picture")
        this.#restrict(group, options.limits);
      const action =
        name in TAB_ACTIONS
          ? this.#onTab.bind(this, name as TabActionName)
          : this.#groupActions[name as GroupActionName];
      return (await action(params as never, options)) as ActionResult<Name>;
    } catch (thrown) {
      const error = asToolError(thrown);
      // An action that has reached a tab says its own outcome.
      error.outcome ??= error.code === "internal" ? "may_have_been_done" : "not_done";
      throw exits !== this.#exits && /^(no_tab|internal|stale_ref)$/.test(error.code)
        ? browserClosed(error.outcome)
        : error;
    } finally {
      this.#groups.announce();
    }
  }

  #refusalFor(options: Pick<RunOptions, "limits">, group = ""): (url: string) => string | undefined {
    return (url) => refusalOf(url, this.#limitsFor(options, group), this.options.ownPorts());
  }

  /** Limits hold for all of a group's tabs, also for those that the agent has never named. */
  #restrict(name: string, limits: Limits): Promise<unknown> | undefined {
    const before = this.#limits.get(name);
    this.#limits.set(name, limits);
    if (haveSameBlocks(limits.sites, before?.sites ?? [])) return undefined;
    const tabs = [...(this.#groups.find(name)?.tabs.values() ?? [])];
    // A tab that cannot hold to them says so when a call names it.
    return Promise.allSettled(tabs.map(({ port }) => port.restrict(limits, this.#refusalFor({ limits }, name))));
  }

  /** A call that was already under way when a site was blocked must not bring the older rules back. */
  #limitsFor({ limits }: Pick<RunOptions, "limits">, group: string): Limits {
    const latest = this.#limits.get(group);
    if (!limits || !latest || latest === limits) return limits ?? NO_LIMITS;
    return haveSameBlocks(latest.sites, limits.sites) ? limits : { ...limits, sites: latest.sites };
  }

  #contextFor(group: Group, tab: Tab, options: RunOptions): ActionContext {
    return new ActionContext(
      group,
      tab,
      this.#limitsFor(options, group.name),
      this.#refusalFor(options, group.name),
      options.readPdf,
      options.onNote,
    );
  }

  async #runInTab<Name extends TabActionName>(
    group: Group,
    tab: Tab,
    name: Name,
    params: ActionParams<Name>,
    options: RunOptions,
  ): Promise<ActionResult<Name>> {
    const { needs = "page", run, goesOnTyping } = TAB_ACTIONS[name] as unknown as TabAction<Name>;
    const context = this.#contextFor(group, tab, options);
    tab.moments.begin(name, context);
    const exits = this.#exits;
    const result = await runAction(context, { needs }, options, async () => {
      if (needs !== "nothing" && !goesOnTyping?.(params))
        await awaitTypingPause(context, { isLeaving: needs === "tab" });
      return run(context, params);
    });
    // Otherwise this would read as a click that closed its tab.
    if (exits !== this.#exits) throw browserClosed(context.outcome);
    return result;
  }

  async #onTab(name: TabActionName, params: ActionParams<TabActionName>, options: RunOptions): Promise<unknown> {
    const group = await this.#ready(params.group, options);
    const elements = declarationOf(`browser_${name}`)?.elements?.(params) ?? [];
    const tabId = chooseTab(params.tabId, elements, (ref) => group.refs.tabOf(ref));
    const tab = isAgents(options) ? group.tabForAgent(tabId) : group.tab(tabId);
    const wasActive = tab === group.active;
    const result = await this.#runInTab(group, tab, name, params, options);
    // The reply tells of a popup that the action closed, and the work goes on in the page that opened it.
    if (wasActive && !group.active && tab.opener && group.tabs.has(tab.opener.id)) group.active = tab.opener;
    return result;
  }

  async #newTab(name: string, focus: boolean, inOwnWindow = false, replaces?: TabInfo): Promise<[Group, Tab]> {
    const browserPort = await this.options.connect();
    if (browserPort !== this.#browser) void browserPort.closed.then(() => this.#exits++);
    this.#browser = browserPort;
    const port = await browserPort.openTab(focus, name, inOwnWindow);
    const group = this.#groups.ensure(name);
    return [group, this.#groups.adopt(group, port, browserPort, { replaces })];
  }

  /** The group, once the tabs that it lost with the browser are open again. */
  async #ready(name: string, options: RunOptions): Promise<Group> {
    const group = this.#groups.named(name);
    if (!group.needsReopening) return group;
    const reopened = group.steady.then(() => this.#reopen(group, options));
    group.steady = reopened.catch(() => {});
    await reopened;
    return this.#groups.named(name);
  }

  async #reopen(group: Group, options: RunOptions): Promise<void> {
    if (!group.needsReopening) return;
    const { activeWhenLost } = group;
    for (const lost of group.lost) await this.#newTab(group.name, false, false, lost);
    const tabs = group.replacements;
    // The addresses are kept nowhere else, so the loads outlive a caller that gives up. Each has its own time limit.
    const lasting = { ...options, signal: new AbortController().signal };
    const exits = this.#exits;
    const loads = await Promise.allSettled(
      tabs.map((tab) => {
        const { url } = tab.listing;
        return isWebUrl(url) ? this.#runInTab(group, tab, "navigate", { group: group.name, url }, lasting) : undefined;
      }),
    );
    if (exits !== this.#exits) throw browserClosed("not_done");
    group.active = group.replacements.find(({ replaces }) => replaces?.tabId === activeWhenLost);
    for (const tab of tabs) {
      tab.known = undefined;
      tab.replaces = undefined;
    }
    const tabIds = tabs.map(({ id }) => id);
    const notLoaded = tabIds.filter((_, index) => loads[index]?.status === "rejected");
    tabs.at(-1)?.addNotice({ type: "tabsReopened", tabIds, notLoaded });
  }

  async #close(group: Group, tabs: Tab[]): Promise<number[]> {
    for (const tab of tabs) group.remove(tab);
    this.#groups.dropIfEmpty(group);
    await Promise.all(tabs.map(closeForGood));
    return tabs.map(({ id }) => id);
  }

  #liveTab(name: string, tabId: number | undefined): Promise<LiveTab> {
    const group = this.#groups.named(name);
    if (!group.lost.some((lost) => lost.tabId === tabId)) return LiveTab.of(group, group.tab(tabId));
    throw new ToolError("no_tab", "this tab went with its browser, and opens again with the agent's next call");
  }

  readonly #groupActions: GroupActions = {
    open: async ({ group: name, url = "about:blank", focus = false }, options) => {
      const address = allowedAddress(url, this.#refusalFor(options));
      const earlier = this.#groups.find(name);
      if (earlier?.needsReopening) await this.#ready(name, options).catch(() => {});
      const active = earlier?.active;
      const [group, tab] = await this.#newTab(name, focus);
      tab.notices = active?.notices.splice(0) ?? [];
      if (address === "about:blank") return { ...tab.info, effects: { notices: tab.takeNotices() } };
      try {
        return await this.#runInTab(group, tab, "navigate", { group: name, url: address }, options);
      } catch (error) {
        // A hung or slow page stays, since it may yet be recovered.
        if (error instanceof ToolError && /^(blocked_url|navigation_failed|cancelled|unsupported)$/.test(error.code)) {
          await this.#close(group, [tab]);
          if (active && group.tabs.has(active.id)) group.active = active;
        }
        throw error;
      }
    },
    close: async ({ group: name, tabId, discard }, options) => {
      const group = this.#groups.find(name);
      if (!group) {
        this.#limits.delete(name);
        return { closed: [] };
      }
      const lost = group.lost.filter((tab) => tabId === undefined || tab.tabId === tabId);
      const live = tabId === undefined ? [...group.tabs.values()] : lost.length > 0 ? [] : [group.tab(tabId)];
      const asked = discard ? [] : live.map((tab) => this.#contextFor(group, tab, options));
      await refuseUnsaved(asked, options.signal);
      if (tabId === undefined) this.#limits.delete(name);
      group.lost = group.lost.filter((tab) => !lost.includes(tab));
      const { active } = group;
      const closed = [...(await this.#close(group, live)), ...lost.map((tab) => tab.tabId)];
      if (!active || group.active || !isAgents(options)) return { closed };
      return { closed, nowActive: group.activateAfter(active)?.id };
    },
    release: async ({ group: name }) => {
      const names = name === undefined ? this.groups().map((group) => group.name) : [name];
      const tabs = names.flatMap((each) => [...(this.#groups.find(each)?.tabs.values() ?? [])]);
      for (const each of names) LiveTab.endIn(this.#groups.find(each));
      for (const tab of tabs) tab.release();
      for (const each of names) this.#limits.delete(each);
      return { ok: true };
    },
    restrict: async ({ group }, { limits }) => {
      if (limits && this.#limits.has(group)) await this.#restrict(group, limits);
      return {};
    },
    tabs: async ({ group }) => ({ groups: this.groups().filter(({ name }) => group === undefined || name === group) }),
    preview: async ({ group, tabId }) => preview(this.#groups.named(group).tab(tabId)),
    live_look: async ({ group, tabId, after }) => ({ look: await (await this.#liveTab(group, tabId)).look(after) }),
    live_input: async ({ group, tabId, inputs, isRecorded }) =>
      (await this.#liveTab(group, tabId)).hands.give(inputs, { isRecorded, refusalOf: this.#refusalFor({}) }),
    live_end: async ({ group }) => {
      LiveTab.endIn(this.#groups.find(group));
      return {};
    },
    step_picture: async (params, options) => {
      const group = this.#groups.named(params.group);
      return stepPicture(this.#contextFor(group, group.tab(params.tabId), options), params, options.signal);
    },
    cookies: async (params, options) => cookies(await this.options.connect(), params, this.#refusalFor(options)),
  };
}
