import type { GroupState, TabInfo } from "../contract/actions/groups";
import { Emitter } from "../contract/emitter";
import type { TabCount } from "./tab-limits";
import type { Target, Targets } from "./targets";

export interface Owner {
  agentId: string;
  /** Who owns groups: the agent's id over MCP, or the id of one connection on the bridge. */
  ownerId: string;
  /** One of the chats that share the owner's token, where the transport tells them apart. */
  chatId?: string;
  /** The owner is disconnected. The group goes to the next caller with the agent's token. */
  isAway?: boolean;
}

export interface OwnedGroup {
  state: GroupState;
  target: Target;
  /** Absent for a released group, which goes to the next agent that uses it. */
  owner?: Owner;
  lentTabId?: number;
}

export interface Claim {
  owner: Owner;
  target: Target;
  /** `open` calls under way. They reserve the group's name until the browser lists it. */
  opening: Set<Promise<unknown>>;
  /** The tab that the person handed over. An agent with no grant has the group only while that tab is in it. */
  lentTabId?: number;
  /** The person gave it to the agent, and none of its chats has used it yet. */
  isGift?: boolean;
  /** The other chats that have tried to open it, and so have shown that they are not its owner, reconnected. */
  rivals?: (string | undefined)[];
}

/** Which agent holds which group, and in which browser. Group names are shared by all browsers. */
export class Claims {
  /** An owner, a group or a tab changed. */
  readonly changed = new Emitter();
  protected readonly claims = new Map<string, Claim>();

  constructor(protected readonly targets: Targets) {}

  /** Every group, including those of disconnected browsers as they were last seen. */
  all(): OwnedGroup[] {
    return this.targets.list().flatMap((target) => target.executor.groups().map((state) => this.owned(state, target)));
  }

  /**
   * The groups of connected browsers. If an extension brings a name that is taken, its group stays hidden until it is
   * free.
   */
  list(): OwnedGroup[] {
    const byName = new Map<string, OwnedGroup>();
    for (const group of this.all()) {
      if (group.owner || !byName.has(group.state.name)) byName.set(group.state.name, group);
    }
    return [...byName.values()].filter(({ target }) => target.isConnected);
  }

  find(group: string): OwnedGroup | undefined {
    const claimed = this.claims.get(group)?.target;
    const within = (target: Target): OwnedGroup | undefined => {
      const state = target.executor.groups().find(({ name }) => name === group);
      return state && this.owned(state, target);
    };
    const own = claimed && this.targets.get(claimed.id) === claimed ? within(claimed) : undefined;
    return own ?? this.targets.list().flatMap((target) => (target.isConnected && within(target)) || [])[0];
  }

  /** The named tab, or else the active one, as last seen. */
  tab(group: string, tabId?: number): TabInfo | undefined {
    const state = this.find(group)?.state;
    return state?.tabs.find((tab) => tab.tabId === (tabId ?? state.activeTabId));
  }

  /** The browser that has the group, or in which it is being opened. */
  targetOf(group: string): Target | undefined {
    return this.find(group)?.target ?? this.claims.get(group)?.target;
  }

  /** The agent's groups, including those that are still being opened. */
  heldBy(agentId: string): { group: string; target: Target }[] {
    return [...this.claims].flatMap(([group, { owner, target }]) =>
      owner.agentId === agentId ? { group, target } : [],
    );
  }

  /** The groups of this very chat, with those that it is opening and those that the person has given its agent. */
  groupsOfChat(caller: Owner): string[] {
    return [...this.claims].flatMap(([group, { owner, isGift }]) => {
      const isOwn = owner.ownerId === caller.ownerId && owner.chatId === caller.chatId;
      return (isGift ? owner.agentId === caller.agentId : isOwn) && !this.isFree(group) ? group : [];
    });
  }

  isFree(group: string): boolean {
    return !this.claims.get(group)?.opening.size && !this.find(group);
  }

  /** Resolves once the group's `open` calls under way have ended. */
  async opensDone(group: string): Promise<void> {
    await Promise.allSettled(this.claims.get(group)?.opening ?? []);
  }

  forgetIfGone(group: string): void {
    if (this.isFree(group)) this.claims.delete(group);
  }

  /** The same connection is back, as after a restart of the host. */
  markReconnected(ownerId: string): void {
    this.setAway((owner) => owner.ownerId === ownerId, false);
  }

  /** A tab that is being opened counts twice once the browser has made it, which errs on the safe side. */
  protected tabCounts(): TabCount[] {
    return [
      ...this.all().map(({ owner, target, state }) => ({ agentId: owner?.agentId, target, tabs: state.tabs.length })),
      ...[...this.claims.values()].map(({ owner, target, opening }) => ({
        agentId: owner.agentId,
        target,
        tabs: opening.size,
      })),
    ];
  }

  protected setAway(chosen: (owner: Owner) => boolean, isAway: boolean): void {
    const claims = [...this.claims.values()].filter(({ owner }) => chosen(owner));
    for (const claim of claims) claim.owner = { ...claim.owner, isAway };
    if (claims.length > 0) this.changed.emit();
  }

  protected async reserveWhile<Result>(group: string, claim: Claim, opened: Promise<Result>): Promise<Result> {
    claim.opening.add(opened);
    try {
      return await opened;
    } finally {
      claim.opening.delete(opened);
      this.forgetIfGone(group);
    }
  }

  private owned(state: GroupState, target: Target): OwnedGroup {
    const claim = this.claims.get(state.name);
    const { owner, lentTabId } = claim?.target === target ? claim : ({} as Partial<Claim>);
    return { state, target, owner, lentTabId };
  }
}
