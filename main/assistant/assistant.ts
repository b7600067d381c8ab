import type { OwnedGroup } from "../browsers/claims";
import type { Agent, AgentSettings } from "../contract/agents";
import type { ConversationState, WaitingPlan } from "../contract/assistant";
import type { Draft, Message, Review, Verdict } from "../contract/dashboard/assistant";
import { Emitter } from "../contract/emitter";
import { folderOf } from "../contract/site-files/routes";
import type { Account } from "../models/provider";
import { assembleContext } from "./context";
import { Conversation, newState } from "./conversation";
import { Engines } from "./engines";
import { Passes } from "./mcp-passes";
import { type AssistantParts, refusal } from "./toolbox";
import { withoutKnownSecrets } from "./typed-passwords";

const AS_PAIRED: AgentSettings = {
  name: "Assistant",
  toolGroups: ["page", "control", "site", "workflow"],
  disabledTools: [],
  approval: "smart",
};

type Sent = { id: string; index: number };

/** The plan's text is sent too: plan.md belongs to the site, and another conversation may have written it since. */
function approvalOf({ text, isEdited }: WaitingPlan): string {
  return `I approve this plan${isEdited ? ", which I have edited" : ""}. Carry it out.\n\n${text.trim()}`;
}

/** The conversations. All act as one paired agent, and each owns its groups. */
export class Assistant {
  readonly listChanged = new Emitter();
  readonly passes: Passes;
  readonly engines: Engines;
  private loaded: Map<string, Conversation> | undefined;

  constructor(
    private readonly parts: AssistantParts,
    port: number,
    fetch?: Account["fetch"],
  ) {
    const { store } = parts;
    this.passes = new Passes(port);
    const showcase = {
      get agent(): Agent | undefined {
        return store.agents.get(store.settings.get().assistantAgentId);
      },
      call: async () => refusal("this token is only for a check"),
    };
    this.engines = new Engines(store, { passes: this.passes, showcase }, fetch);
    store.todos.changed.on(({ ownerId, todos }) => this.loaded?.get(ownerId)?.transcript.update({ todos }));
    parts.ownership.tookBack.on(({ ownerId }) => void this.loaded?.get(ownerId)?.cancel("You took a tab back."));
    store.agents.accessChanged.on((id) => {
      if (id !== store.settings.get().assistantAgentId) return;
      if (!store.agents.get(id)) void this.stop("You revoked the assistant.");
      for (const { planning } of this.loaded?.values() ?? []) planning.followPermissions();
    });
  }

  /**
   * The assistant is a paired agent, so its tools, approvals, site rules and grants are set as usual. Its token is
   * unused.
   */
  agent(): Agent {
    const { agents, settings } = this.parts.store;
    const agent = agents.get(settings.get().assistantAgentId) ?? agents.pair(AS_PAIRED).agent;
    if (agent.id !== settings.get().assistantAgentId) settings.update({ assistantAgentId: agent.id });
    return agent;
  }

  get isWorking(): boolean {
    return [...(this.loaded?.values() ?? [])].some(({ state }) => state.isWorking);
  }

  list(): ConversationState[] {
    return [...this.conversations.values()].map(({ state }) => state).sort((a, b) => b.updatedAt - a.updatedAt);
  }

  get(id: string): Conversation {
    const conversation = this.conversations.get(id);
    if (!conversation) throw new Error("There is no such conversation; it may have been deleted.");
    return conversation;
  }

  send(message: Message): Sent {
    const { id, text, mode, browserId, terminal } = message;
    const conversation = id ? this.get(id) : new Conversation(newState(this.wordsOf(message), browserId), this.parts);
    const { plan } = conversation.state;
    // A terminal has no Approve button: there, `--execute` answers the plan that was printed.
    if (terminal && mode === "execute" && plan) {
      return this.begin(conversation, { ...message, text: `${text}\n\n${approvalOf(plan)}` }, "approve");
    }
    conversation.planning.assertAllowed(mode);
    return this.begin(conversation, { ...message, group: message.group ?? (plan && this.leftWithOther(plan)) });
  }

  /** The context block as the next message would carry it. */
  async preview({ id, group, tabId, mode, browserId }: Draft): Promise<string> {
    const state = id ? this.get(id).state : newState("", browserId);
    const agentId = this.agent().id;
    this.keepGroupsApart();
    const { owner, target } = (group && this.usable(group, state)) || {};
    const caller = { agentId, ownerId: owner?.ownerId ?? state.id };
    try {
      return await assembleContext(
        { ...state, mode: mode ?? state.mode, tabId, groups: group ? [group] : state.groups },
        caller,
        this.parts,
      );
    } finally {
      // Reading a group that has no owner would make it the assistant's.
      if (target && !owner && !id) await this.parts.ownership.release(({ ownerId }) => ownerId === state.id);
    }
  }

  review({ id, number, answer, group: given, tabId }: Review): void {
    const conversation = this.get(id);
    const { planning, transcript } = conversation;
    conversation.assertIdle();
    const plan = planning.waiting(number);
    if (answer.verdict === "approve") {
      planning.edit(answer.text === plan.text.trim() ? plan.text : answer.text);
      const group = this.placeFor(plan, conversation.state, given, tabId);
      const moved =
        plan.group && !group ? `\n\nThe tabs of “${plan.group}” are gone. Open new ones, in a new group.` : "";
      this.begin(conversation, { text: approvalOf(planning.waiting()) + moved, group, tabId }, "approve");
      return;
    }
    if (answer.comment) {
      const text = `I reject the plan. Write a new one: ${answer.comment}`;
      this.begin(conversation, { text, mode: "plan", group: given ?? this.leftWithOther(plan), tabId }, "reject");
      return;
    }
    planning.setMode("plan");
    // It starts no turn, and goes to the model with the next message.
    transcript.put({ kind: "user", text: "I reject the plan. Do not carry it out.", context: "" });
    transcript.update({ plan: undefined });
  }

  async delete(id: string): Promise<void> {
    const conversation = this.get(id);
    await conversation.cancel();
    this.conversations.delete(id);
    conversation.toolbox.isDeleted = true;
    // The change wakes whoever follows it, who then finds it gone.
    conversation.transcript.update({ plan: undefined });
    conversation.transcript.save();
    this.parts.store.conversations.delete(id);
    this.parts.documents.forgetConversation(id);
    this.listChanged.emit();
    await Promise.all([conversation.letGo(), this.engines.stop(id)]);
  }

  /** Ends every turn and every process. */
  async stop(notice?: string): Promise<void> {
    const conversations = [...(this.loaded?.values() ?? [])];
    await Promise.all(conversations.map((conversation) => conversation.cancel(notice)));
    await this.engines.stop();
    for (const { transcript } of conversations) transcript.save();
  }

  private get conversations(): Map<string, Conversation> {
    if (this.loaded) return this.loaded;
    this.loaded = new Map();
    for (const state of this.parts.store.conversations.list()) this.adopt(new Conversation(state, this.parts));
    return this.loaded;
  }

  private begin(conversation: Conversation, message: Message, verdict?: Verdict["verdict"]): Sent {
    const { group, terminal } = message;
    const { id } = conversation.state;
    conversation.assertIdle();
    this.parts.documents.attachments.assertArrived(message.files ?? []);
    this.parts.store.agents.noteSeen(this.agent());
    this.keepGroupsApart();
    if (group) {
      this.give(group, conversation.state);
      conversation.toolbox.noteGroup(group);
    }
    const engine = terminal?.claude
      ? Promise.resolve(this.engines.direct({ provider: "claude", ...terminal.claude }))
      : this.engines.current();
    const text = this.wordsOf({ ...message, group: conversation.state.groups[0] });
    if (!this.conversations.has(id)) this.adopt(conversation);
    return { id, index: conversation.begin({ ...message, text }, engine, verdict) };
  }

  /** The message's text as it is stored and sent. */
  private wordsOf({ text, group = "", tabId }: Message): string {
    const { ownership, store } = this.parts;
    return withoutKnownSecrets(text, ownership.tab(group, tabId)?.url ?? "", store, this.agent().id);
  }

  /** The group that an approval gives to the conversation. Without one, it opens its own. */
  private placeFor(plan: WaitingPlan, state: ConversationState, given?: string, tabId?: number): string | undefined {
    const { ownership } = this.parts;
    const { group = state.groups[0] } = plan;
    const [, site] = plan.path.split("/");
    if (given && given !== group && folderOf(ownership.tab(given, tabId)?.url ?? "")?.site !== site) {
      throw new Error(`This plan was written for ${site}. Approve it beside a page of that site.`);
    }
    if (given) return given;
    const target = group && ownership.find(group)?.target;
    if (!state.browserId) return target ? group : undefined;
    if (target && target.id === state.browserId) return group;
    throw new Error("The assistant no longer has this plan's tab. Approve it in the side panel, beside that page.");
  }

  /** The plan's group, if a conversation that is at rest has it. */
  private leftWithOther({ group = "" }: WaitingPlan): string | undefined {
    const holder = this.conversations.get(this.parts.ownership.find(group)?.owner?.ownerId ?? "");
    return holder && !holder.state.isWorking ? group : undefined;
  }

  private adopt(conversation: Conversation): void {
    this.conversations.set(conversation.state.id, conversation);
    conversation.transcript.stateChanged.on(() => this.listChanged.emit());
  }

  /** After a restart a group waits for any caller of its agent, which here would be any conversation. */
  private keepGroupsApart(): void {
    const { ownership } = this.parts;
    for (const { owner } of ownership.all()) {
      if (owner?.isAway && this.conversations.has(owner.ownerId)) ownership.markReconnected(owner.ownerId);
    }
  }

  private usable(group: string, { browserId }: ConversationState): OwnedGroup {
    const found = this.parts.ownership.find(group);
    if (!found || (browserId && found.target.id !== browserId)) throw new Error(`The group “${group}” is not open.`);
    if (found.owner && found.owner.agentId !== this.agent().id) {
      throw new Error("Another agent is working in that tab. Take it back first.");
    }
    return found;
  }

  private give(group: string, state: ConversationState): void {
    const { ownership } = this.parts;
    const agentId = this.agent().id;
    const { target, owner } = this.usable(group, state);
    if (owner?.ownerId === state.id) return;
    const holder = this.conversations.get(owner?.ownerId ?? "")?.state;
    if (holder?.isWorking) {
      throw new Error("Another conversation is working in that tab. Wait for it, or stop it.");
    }
    ownership.give(agentId, group, target);
    ownership.claim({ agentId, ownerId: state.id }, group);
  }
}
