import { ToolError } from "../contract/errors";
import type { GroupState, TabInfo } from "../contract/groups";
import { Emitter } from "../store/emitter";
import type { Target, Targets } from "./targets";

export interface Owner {
  agentId: string;
  /** What holds groups: the agent's id where the token is the owner, or an id of one connection. */
  ownerId: string;
}

export interface OwnedGroup {
  state: GroupState;
  target: Target;
  /** Absent for an orphan, which goes to the next agent that uses it. */
  owner?: Owner;
}

interface Claim {
  owner: Owner;
  target: Target;
  /** Opens under way. They hold the name while the browser does not know it yet. */
  opening: Set<Promise<unknown>>;
}

/** Which agent owns which group, and in which browser. Group names are shared by all browsers. */
export class Ownership {
  /** An owner, a group or a tab changed. */
  readonly changed = new Emitter();
  private readonly claims = new Map<string, Claim>();

  constructor(private readonly targets: Targets) {
    targets.changed.on(() => this.changed.emit());
  }

  list(): OwnedGroup[] {
    return this.targets
      .list()
      .flatMap((target) =>
        target.executor.groups().map((state) => ({ state, target, owner: this.claims.get(state.name)?.owner })),
      );
  }

  find(group: string): OwnedGroup | undefined {
    return this.list().find(({ state }) => state.name === group);
  }

  /** The named tab, or else the active one, as last seen. */
  tab(group: string, tabId?: number): TabInfo | undefined {
    const state = this.find(group)?.state;
    return state?.tabs.find((tab) => tab.tabId === (tabId ?? state.activeTabId));
  }

  owns(owner: Owner, group: string): boolean {
    return this.claims.get(group)?.owner.ownerId === owner.ownerId;
  }

  /** The browser of an existing group. An orphan becomes the caller's. */
  claim(owner: Owner, group: string): Target {
    const target = this.holder(owner, group);
    if (target) return this.assign(owner, group, target).target;
    this.claims.delete(group);
    const own = this.list().filter(({ state }) => this.owns(owner, state.name));
    const others = own.length > 0 ? `, or use one of yours: ${own.map(({ state }) => state.name).join(", ")}` : "";
    throw new ToolError("no_group", `there is no group "${group}"; create it with browser_open${others}`);
  }

  /** Like `claim`, but a new name goes to the wanted browser, and is held while `open` runs. */
  async claimToOpen<Result>(
    owner: Owner,
    group: string,
    wanted: string | undefined,
    open: (target: Target) => Promise<Result>,
  ): Promise<Result> {
    const claim = this.assign(owner, group, this.holder(owner, group) ?? this.targets.pick(wanted));
    const opened = open(claim.target);
    claim.opening.add(opened);
    try {
      return await opened;
    } finally {
      claim.opening.delete(opened);
      this.forgetIfGone(group);
    }
  }

  /** Settles once the opens that are under way in the group have. */
  async opensDone(group: string): Promise<void> {
    await Promise.allSettled(this.claims.get(group)?.opening ?? []);
  }

  forgetIfGone(group: string): void {
    if (!this.claims.get(group)?.opening.size && !this.find(group)) this.claims.delete(group);
  }

  /** Makes orphans of the groups that `chosen` picks, and lets their browsers go of the tabs. Returns their names. */
  async release(chosen: (owner: Owner, group: string) => boolean): Promise<string[]> {
    const released = this.list().filter(({ owner, state }) => owner && chosen(owner, state.name));
    for (const [group, { owner }] of this.claims) if (chosen(owner, group)) this.claims.delete(group);
    this.changed.emit();
    // The groups are free even if a browser fails to detach.
    await Promise.allSettled(
      released.map(({ target, state }) =>
        target.executor.run("release", { group: state.name }, { signal: AbortSignal.timeout(5000) }),
      ),
    );
    return released.map(({ state }) => state.name);
  }

  /** The browser that holds the group now, if any. Fails if the group is someone else's. */
  private holder(owner: Owner, group: string): Target | undefined {
    const claim = this.claims.get(group);
    const target = claim?.opening.size ? claim.target : this.find(group)?.target;
    if (target && claim && claim.owner.ownerId !== owner.ownerId) {
      throw new ToolError("group_owned", `the group "${group}" belongs to another agent; use another group name`);
    }
    return target;
  }

  private assign(owner: Owner, group: string, target: Target): Claim {
    const known = this.claims.get(group);
    if (known?.owner.ownerId === owner.ownerId && known.target === target) return known;
    const claim: Claim = { owner, target, opening: new Set() };
    this.claims.set(group, claim);
    this.changed.emit();
    return claim;
  }
}
