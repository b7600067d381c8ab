// The host's side of using a tab through the live view. Nothing that passes here is logged or kept on disk.
import type { OwnedGroup } from "../../browsers/claims";
import type { InputOutcome, LiveInput, LiveLook, TypedSecret } from "../../contract/actions/live-control";
import { ToolError } from "../../contract/errors";
import { runAsPerson } from "./as-person";
import type { DashboardParts } from "./topics/topic";

interface Use {
  /** Input from all dashboards goes to a group in one line. */
  turn: Promise<unknown>;
  /** Who gave input last, and where. */
  last?: { viewer: string; tabId: number };
  /** By field, the starts of secrets that are still being typed. Each is masked only until it has grown. */
  starts: Map<string, string>;
}

/** After these the page may have taken what a field held. */
function maySubmit(input: LiveInput): boolean {
  return "type" in input && input.type === "down" && (input.kind === "mouse" || input.key === "Enter");
}

function explain(error: unknown): never {
  if (!(error instanceof ToolError) || error.code !== "unsupported") throw error;
  throw error.with({ forPerson: `This tab cannot be used from here: ${error.message}. Use its browser's own window.` });
}

export class LiveControl {
  readonly #uses = new Map<string, Use>();

  constructor(private readonly parts: DashboardParts) {
    const { pipeline, recorder, ownership } = parts;
    // At once, so that the keys are up before a call that has waited goes on.
    for (const { changed } of [pipeline.holds, recorder, ownership]) changed.on(() => this.#endLapsed());
  }

  async look(group: string, tabId: number, after: number | undefined): Promise<LiveLook | undefined> {
    return (await runAsPerson(this.#begin(group).found, "live_look", { tabId, after }).catch(explain)).look;
  }

  input(group: string, tabId: number, viewer: string, inputs: LiveInput[]): Promise<InputOutcome> {
    const { use } = this.#begin(group);
    const outcome = use.turn.then(() => this.#give(group, tabId, viewer, inputs));
    use.turn = outcome.catch(() => {});
    return outcome;
  }

  #isRecorded(group: string): boolean {
    const { current } = this.parts.recorder;
    return current?.group === group && !current.isStopped;
  }

  /** No agent can work in such a group. */
  #isPersons(group: string): boolean {
    return this.parts.pipeline.holds.isTaken(group) || this.#isRecorded(group);
  }

  #begin(group: string): { found: OwnedGroup; use: Use } {
    const found = this.parts.ownership.find(group);
    if (!found) throw new ToolError("no_group", "That group is already closed.");
    if (!this.#isPersons(group)) throw new ToolError("denied", "Take over first, to use this tab.");
    const use = this.#uses.get(group) ?? { turn: Promise.resolve(), starts: new Map() };
    this.#uses.set(group, use);
    return { found, use };
  }

  #endLapsed(): void {
    for (const group of this.#uses.keys()) {
      const found = this.parts.ownership.find(group);
      if (found && this.#isPersons(group)) continue;
      this.#uses.delete(group);
      if (found) runAsPerson(found, "live_end", {}).catch(() => {});
    }
  }

  async #give(group: string, tabId: number, viewer: string, inputs: LiveInput[]): Promise<InputOutcome> {
    const { last } = this.#begin(group).use;
    const isRecorded = this.#isRecorded(group);
    if (last && (last.viewer !== viewer || last.tabId !== tabId)) {
      // One dashboard loses the focus as the other gains it, which must not break into a drag or a chord there.
      if (inputs.every((input) => input.kind === "letGo")) return {};
      const letGo = { tabId: last.tabId, inputs: [{ kind: "letGo" as const }], isRecorded };
      await runAsPerson(this.#begin(group).found, "live_input", letGo).catch(() => {});
    }
    const { found, use } = this.#begin(group);
    use.last = { viewer, tabId };
    const url = this.parts.ownership.tab(group, tabId)?.url;
    const { secrets, ...outcome } = await runAsPerson(found, "live_input", { tabId, inputs, isRecorded });
    for (const secret of secrets) this.#mask(use, secret, url);
    if (inputs.some(maySubmit)) use.starts.clear();
    return outcome;
  }

  #mask({ starts }: Use, { field, value }: TypedSecret, url: string | undefined): void {
    const { masker } = this.parts.pipeline;
    const start = starts.get(field);
    if (!value || value === start) return;
    if (start !== undefined) masker.forget(start);
    starts.delete(field);
    if (!masker.entered.some((known) => known.value === value)) starts.set(field, value);
    masker.remember(value, url);
  }
}
