import { isDeepStrictEqual } from "node:util";
import { Emitter } from "../contract/emitter";
import { type ErrorCode, ToolError } from "../contract/errors";
import { Chats } from "./chats";
import { type Claim, Claims, type OwnedGroup, type Owner } from "./claims";
import { refuseTooManyTabs } from "./tab-limits";
import { notGranted, type Target, type Targets } from "./targets";
import { type Withdrawal, Withdrawals, withdrawn } from "./withdrawals";

const DETACH_MS = 5000;

/** The rules by which agents and their chats get, share and lose groups. */
export class Ownership extends Claims {
  /** The person took a group from its owner, whose calls there must end. */
  readonly withdrawn = new Emitter<Withdrawal>();
  /** The person took one of this owner's tabs back. */
  readonly tookBack = new Emitter<Owner>();
  readonly chats = new Chats();
  private readonly withdrawals = new Withdrawals();

  constructor(targets: Targets) {
    super(targets);
    targets.changed.on(() => {
      this.endLoans();
      this.changed.emit();
    });
  }

  /** Whether the caller owns the group, or the group waits for the caller's token. */
  owns(caller: Owner, group: string): boolean {
    const { owner, rivals } = this.claims.get(group) ?? {};
    if (!owner) return false;
    if (isOtherChat(owner, caller)) {
      if (caller.chatId && owner.chatId && this.chats.isConnected(owner)) return false;
      if (rivals?.includes(caller.chatId) && this.chats.isAtWork(owner)) return false;
    }
    return owner.isAway ? owner.agentId === caller.agentId : owner.ownerId === caller.ownerId;
  }

  /** A name like this one that no group has, and that the agent may open. */
  freeName(name: string, agentId?: string): string {
    const isTaken = (group: string): boolean =>
      !this.isFree(group) ||
      this.all().some(({ state }) => state.name === group) ||
      Boolean(agentId && this.withdrawals.find(agentId, group));
    let group = name;
    for (let number = 2; isTaken(group); number++) group = `${name.slice(0, 90)} ${number}`;
    return group;
  }

  /** Why the caller has no group of this name, or none that goes without saying. */
  noGroup(caller: Owner, group?: string): ToolError {
    const withdrawal = group && this.withdrawals.find(caller.agentId, group);
    if (withdrawal) return withdrawn("no_group", withdrawal);
    const own = this.list().filter(({ state }) => this.owns(caller, state.name));
    const others = own.length > 0 ? `, or use one of yours: ${own.map(({ state }) => state.name).join(", ")}` : "";
    return group
      ? new ToolError("no_group", `there is no group "${group}"`, `create it with browser_open${others}`)
      : new ToolError("no_group", "this chat has no group", `begin with browser_open${others}`);
  }

  /** Whether the group is the caller's or nobody's. */
  mayUse(caller: Owner, group: string): boolean {
    return this.owns(caller, group) || !this.find(group)?.owner;
  }

  /** Returns the browser of an existing group. A group with no owner becomes the caller's. */
  claim(owner: Owner, group: string): Target {
    this.refuseTakenBack(owner, group, "no_group");
    const target = this.existingTarget(owner, group);
    if (!target) {
      this.claims.delete(group);
      throw this.noGroup(owner, group);
    }
    // Where either of them may be any chat, a group that is in use stays with the one that opened it.
    const known = this.claims.get(group)?.owner;
    const isShared = known && !(known.chatId && owner.chatId) && this.isWithOtherChat(owner, group);
    return isShared ? target : this.assign(owner, group, target).target;
  }

  /** Like `claim`, but a new name goes to the wanted browser, and is reserved while `open` runs. */
  async claimToOpen<Result>(
    owner: Owner,
    group: string,
    wanted: string | undefined,
    open: (target: Target) => Promise<Result>,
  ): Promise<Result> {
    this.refuseTakenBack(owner, group, "denied");
    const existing = this.existingTarget(owner, group);
    const known = this.claims.get(group);
    if (existing && known && this.isWithOtherChat(owner, group)) {
      known.rivals = [...new Set(known.rivals).add(owner.chatId)];
      throw otherChats(group);
    }
    if (existing && wanted && !this.targets.named(wanted).includes(existing)) {
      const { id } = this.targets.pick(wanted, owner.agentId);
      throw new ToolError(
        "bad_argument",
        `the group "${group}" is in the browser "${existing.id}"`,
        `use another group name for "${id}"`,
      );
    }
    const target = existing ?? this.targets.pick(wanted, owner.agentId);
    refuseTooManyTabs(this.tabCounts(), owner.agentId, target);
    const claim = this.assign(owner, group, target);
    return this.reserveWhile(group, claim, open(claim.target));
  }

  /** The person gives a group to an agent, which needs no grant for it. A new name is reserved until `arrived`. */
  give(agentId: string, group: string, target: Target, arrived?: Promise<void>): void {
    const claim = this.assign({ agentId, ownerId: agentId, isAway: true }, group, target);
    claim.isGift = true;
    if (!arrived) return;
    void this.reserveWhile(group, claim, arrived).then(() => {
      const current = this.claims.get(group);
      if (current?.opening !== claim.opening) return;
      current.lentTabId = this.find(group)?.state.tabIds[0];
      this.changed.emit();
    });
  }

  /** The person takes a group from its owner. Its tabs stay open. */
  async withdraw(group: string, how: Withdrawal["how"]): Promise<void> {
    const agentId = this.claims.get(group)?.owner.agentId;
    if (!agentId) return;
    this.withdrawals.add({ group, agentId, how });
    this.withdrawn.emit({ group, agentId, how });
    await this.release((_owner, name) => name === group);
  }

  /** The person has taken a tab out of a group in this browser. Only an agent with a grant keeps the other tabs. */
  takeBack(targetId: string, group: string): void {
    const { owner, target } = this.claims.get(group) ?? {};
    if (!owner || target?.id !== targetId) return;
    if (!target.isGrantedTo(owner.agentId) || !this.find(group)) void this.withdraw(group, "took back");
    this.tookBack.emit(owner);
  }

  /** Takes the owner from each group that `chosen` picks, and detaches from its tabs. Returns the groups' names. */
  async release(chosen: (owner: Owner, group: string) => boolean): Promise<string[]> {
    const released = this.all().filter(({ owner, state }) => owner && chosen(owner, state.name));
    for (const [group, { owner }] of this.claims) if (chosen(owner, group)) this.claims.delete(group);
    this.changed.emit();
    await detach(released);
    return released.map(({ state }) => state.name);
  }

  /** The owner's connection has dropped: detaches from its tabs, and keeps its groups for the same token. */
  async leave(ownerId: string): Promise<void> {
    const leaves = (owner?: Owner): boolean =>
      owner?.ownerId === ownerId && !owner.isAway && !(owner.chatId && this.chats.isConnected(owner));
    const left = this.all().filter(({ owner }) => leaves(owner));
    for (const { owner } of left) if (owner?.chatId) this.chats.noteLeft(owner);
    this.setAway(leaves, true);
    await detach(left);
  }

  /** Restores an owner that an earlier host saved. */
  restore(owner: Owner, group: string, target: Target, lentTabId?: number): void {
    this.assign({ ...owner, isAway: true }, group, target).lentTabId = lentTabId;
  }

  /** This goes by what the browser lists, as the tab may also have been closed, or taken back while disconnected. */
  private endLoans(): void {
    for (const [group, { owner, target, lentTabId }] of this.claims) {
      if (lentTabId === undefined || !target.isConnected || target.isGrantedTo(owner.agentId)) continue;
      if (!target.executor.groups().some(({ tabIds }) => tabIds.includes(lentTabId))) this.takeBack(target.id, group);
    }
  }

  private refuseTakenBack({ agentId }: Owner, group: string, code: ErrorCode): void {
    const withdrawal = this.withdrawals.find(agentId, group);
    if (withdrawal?.how === "took back") throw withdrawn(code, withdrawal);
  }

  /** Whether another chat with the caller's token has the group, and may still be at work in it. */
  private isWithOtherChat(caller: Owner, group: string): boolean {
    const owner = this.claims.get(group)?.owner;
    if (!owner || !isOtherChat(owner, caller)) return false;
    return owner.chatId ? !this.chats.hasLeft(owner) : !owner.isAway;
  }

  /** The browser that has the group now, if any. Throws if the caller may not use the group. */
  private existingTarget(caller: Owner, group: string): Target | undefined {
    const claim = this.claims.get(group);
    const { target, owner } = (claim?.opening.size ? claim : this.find(group)) ?? {};
    if (owner && !this.owns(caller, group)) {
      if (isOtherChat(owner, caller)) throw otherChats(group);
      throw new ToolError("group_owned", `the group "${group}" belongs to another agent`, "use another group name");
    }
    if (target && !owner && !target.isGrantedTo(caller.agentId)) {
      const { message } = notGranted(target.id);
      throw new ToolError("denied", `use another group name: "${group}" is taken, and ${message}`);
    }
    return target;
  }

  private assign({ agentId, ownerId, chatId, isAway = false }: Owner, group: string, target: Target): Claim {
    const known = this.claims.get(group);
    const stays = known?.target === target && known.owner.agentId === agentId;
    const owner = { agentId, ownerId, chatId, isAway };
    if (stays && !known.isGift && isDeepStrictEqual(known.owner, owner)) return known;
    const kept = stays && !this.isFree(group) ? known : undefined;
    const claim: Claim = { owner, target, opening: kept?.opening ?? new Set(), lentTabId: kept?.lentTabId };
    if (this.withdrawals.find(agentId, group)) this.withdrawals.forget(group);
    this.claims.set(group, claim);
    this.changed.emit();
    return claim;
  }
}

function isOtherChat(owner: Owner, caller: Owner): boolean {
  return owner.ownerId === caller.ownerId && owner.chatId !== caller.chatId;
}

function otherChats(group: string): ToolError {
  return new ToolError("group_owned", `the group "${group}" is in use by another chat`, "use another name, or none");
}

/** The groups are free even if a browser fails to detach. */
async function detach(groups: OwnedGroup[]): Promise<void> {
  const signal = AbortSignal.timeout(DETACH_MS);
  await Promise.allSettled(
    groups
      .filter(({ target }) => target.isConnected)
      .map(({ target, state }) => target.executor.run("release", { group: state.name }, { signal })),
  );
}
