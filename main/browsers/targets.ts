import { ToolError } from "../contract/errors";
import type { Executor } from "../contract/executor";
import { Emitter } from "../store/emitter";

/** A browser that agents can open groups in. */
export interface Target {
  id: string;
  label: string;
  /** Its kind, such as `chromium`. */
  browser: string;
  executor: Executor;
}

/** The browsers at hand. The one that has been here longest is the primary. */
export class Targets {
  /** A browser came or went, or its groups changed. */
  readonly changed = new Emitter();
  private readonly targets = new Set<Target>();

  /** Returns the way to remove it. */
  add(target: Target): () => void {
    const stopListening = target.executor.onChange(() => this.changed.emit());
    this.targets.add(target);
    this.changed.emit();
    return () => {
      stopListening();
      this.targets.delete(target);
      this.changed.emit();
    };
  }

  list(): Target[] {
    return [...this.targets];
  }

  /** By id, else by label; with nothing wanted, the primary. */
  pick(wanted?: string): Target {
    const all = this.list();
    const [primary] = all;
    if (!primary) throw new ToolError("not_connected", "no browser is connected; ask the person to launch one");
    if (!wanted) return primary;
    const exact = all.find(({ id }) => id === wanted);
    const [match, rival] = exact ? [exact] : all.filter(({ label }) => label === wanted);
    const advice = `set "target" to one of these ids: ${all.map(({ id }) => id).join(", ")}`;
    if (!match) throw new ToolError("unknown_target", `no browser is called "${wanted}"; ${advice}`);
    if (rival) throw new ToolError("ambiguous_target", `several browsers are called "${wanted}"; ${advice}`);
    return match;
  }
}
