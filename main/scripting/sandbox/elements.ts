// Reading and acting on what a selector matches, with Playwright's waiting.
import type { ActionName } from "../../contract/actions/params";
import type { Property, PropertyValue } from "../../contract/actions/script-actions";
import { formatSelector } from "../../contract/selectors/format";
import type { Args, Result } from "./host";
import { apiError, hasCode, native } from "./native";
import type { Tab } from "./tab";
import { Deadline, type Timeout } from "./waiting";

export type WaitState = "attached" | "detached" | "visible" | "hidden";

/** Refusals that time may lift. An element that was redrawn is found again, unless a ref named it. */
const NOT_YET = /^(not_found|not_visible|covered|disabled|unstable|stale_ref)$/;

export class Elements {
  /** How long the page had asked for nothing, at the last look. */
  quietMs = 0;

  constructor(
    readonly tab: Tab,
    readonly selector: string,
  ) {}

  async readAll<Name extends Property>(property: Name, name?: string): Promise<PropertyValue<Name>[]> {
    return (await this.look({ property, name })).values as PropertyValue<Name>[];
  }

  /** Of the one element that is meant, if it is there now. */
  async peek<Name extends Property>(property: Name, name?: string): Promise<PropertyValue<Name> | undefined> {
    return (await this.#lookUnlessGone({ property, name, one: true })).values[0] as PropertyValue<Name> | undefined;
  }

  /** Of the one element that is meant, once it is there. */
  async readOne<Name extends Property>(property: Name, options?: Timeout, name?: string): Promise<PropertyValue<Name>> {
    return (await this.whenThere({ property, name, one: true }, options))[0] as PropertyValue<Name>;
  }

  async whenThere(query: Omit<Args<"read_matches">, "selector">, options?: Timeout): Promise<unknown[]> {
    const deadline = new Deadline("element", options, this.tab);
    for (let required = false; ; ) {
      const { count, values, quietMs } = await this.look({ ...query, required });
      if (count > 0) return values;
      required = !(await deadline.allowsRetry(quietMs));
    }
  }

  async look(query: Omit<Args<"read_matches">, "selector">): Promise<Result<"read_matches">> {
    const found = await this.tab.read("read_matches", { ...query, selector: this.selector });
    this.quietMs = found.quietMs;
    return found;
  }

  async waitFor(state: WaitState, deadline: Deadline): Promise<void> {
    const isWanted = state === "attached" || state === "visible";
    const matching =
      state === "visible" || state === "hidden" ? new Elements(this.tab, `${this.selector} >> visible=true`) : this;
    while ((await matching.#lookUnlessGone({ property: "count" })).count > 0 !== isWanted) {
      if (await deadline.allowsRetry(matching.quietMs)) continue;
      const { count } = await this.look({ property: "count", required: isWanted }).catch((error) => {
        if (hasCode(error, /^not_found$/) && deadline.stillness)
          error.failure.advice = `the wait ended early${deadline.stillness}, which a timeout option prevents`;
        throw error;
      });
      throw apiError(
        "timeout",
        `\`${this.selector}\` was not ${state} after ${deadline.waited}; it has ${count} matches`,
      );
    }
  }

  /** Most elements are ready, so the action is tried first. It is tried again only if nothing was done. */
  async act<Name extends ActionName>(name: Name, args: Args<Name>, options?: Timeout): Promise<Result<Name>> {
    const deadline = new Deadline("element", options, this.tab);
    for (;;) {
      try {
        return await this.tab.act(name, args);
      } catch (error) {
        if (!hasCode(error, NOT_YET) || error.failure.outcome !== "not_done") throw error;
        if (await this.#becomesReady(deadline, error.failure.code === "not_visible").catch(asNotDone)) continue;
        // The page may have changed meanwhile, so the nearest matches are looked for again.
        await this.look({ property: "count", required: true }).catch(asNotDone);
        if (error.failure.code === "not_visible")
          error.failure.advice = (await this.#visibleOthers()) ?? error.failure.advice;
        throw error;
      }
    }
  }

  /** `first()` counts hidden matches, which is seldom meant. */
  async #visibleOthers(): Promise<string | undefined> {
    const chain = native("parseSelector", this.selector);
    if (chain.pop()?.kind !== "nth") return undefined;
    const selector = formatSelector([...chain, { kind: "visible", visible: true }]);
    const { count } = await this.tab.read("read_matches", { selector, property: "count" });
    return count > 0
      ? `other matches are visible (${count}), so put .filter({ visible: true }) before first() or nth()`
      : undefined;
  }

  /** A hidden element is worth one try, as a styled checkbox or a file input can be worked all the same. */
  async #becomesReady(deadline: Deadline, mustShow: boolean): Promise<boolean> {
    for (let isFirstLook = true; ; isFirstLook = false) {
      const { values, quietMs } = await this.look({ property: "state", one: true });
      const state = values[0] as PropertyValue<"state"> | undefined;
      const isReady = state?.enabled && (state.visible || !mustShow);
      // One that has only now become ready gets its try, even if the time is up.
      if (isReady && !isFirstLook) return true;
      if (!(await deadline.allowsRetry(quietMs))) return false;
      if (isReady) return true;
    }
  }

  /** A ref whose element has gone matches nothing. */
  #lookUnlessGone(
    query: Omit<Args<"read_matches">, "selector">,
  ): Promise<Pick<Result<"read_matches">, "count" | "values">> {
    return this.look(query).catch((error) => {
      if (hasCode(error, /^stale_ref$/)) return { count: 0, values: [] };
      throw error;
    });
  }
}

/** A reading has no outcome, but the action that waited on it has. */
function asNotDone(error: unknown): never {
  if (hasCode(error, /./)) error.failure.outcome = "not_done";
  throw error;
}
