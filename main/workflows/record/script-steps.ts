// A script's actions are drafted like any others, which gives its parameters and rules. Then one step takes their place.
import type { Draft } from "../../contract/dashboard/workflows";
import { HIDDEN } from "../../contract/tools/hidden";
import type { Param, Rule, Step } from "../../contract/workflows/workflow";
import { PAGES } from "../params";
import { SCRIPT_RESULT } from "../script-step";
import { isNamedAsSecret } from "../secret-guesses";
import { type ChosenScripts, type KeptScript, onlyLooks } from "./choose-scripts";
import { type Entered, occurrencesIn } from "./follow";
import { nameFor } from "./parameters";
import { type ScriptValue, wholeWords, withParams } from "./script-code";
import { readScript } from "./script-literals";
import { knowledgeFrom, type SecretKnowledge, secretsIn, textsIn, untypedTextsIn } from "./script-secrets";
import { entriesOf } from "./step-parts";

export interface Drafted {
  steps: Step[];
  rules: Rule[];
  params: Record<string, Param>;
  offered: Draft["offered"];
}

export interface ScriptSurroundings extends Pick<SecretKnowledge, "redact"> {
  pagesOrigin: string;
  /** The values that an agent has given names to. Its script may hold one that no action shows. */
  plain: ScriptValue[];
  secrets: ScriptValue[];
}

/** A loop's last turn may pick its item, and then confirm. */
const LAST_ELEMENTS = 3;

/** The steps of a script's row, marked as its own. The first of all may have to bring the run to its tab. */
export function markedAsScript(id: string, toTab: Step[], steps: Step[], earlier: Step[]): Step[] {
  const mark = (step: Step): Step => ({ ...step, id });
  if (earlier.findLast((step) => step.id === id)) return [...toTab, ...steps].map(mark);
  return [...toTab, { id, type: "script", args: { code: "" } }, ...steps.map(mark)];
}

/** What scripts came upon and did not spell out, such as the items of a loop. Their next run comes upon others. */
export function textsFoundBy({ kept }: ChosenScripts, entered: Entered[]): string[] {
  const params = entered.filter(({ name }) => name);
  const scripts = [...kept.values()];
  const latest = scripts.flatMap(({ rows }) => rows.flatMap(({ acted }) => acted)).slice(-LAST_ELEMENTS);
  const texts = latest.flatMap(({ role, name = "", cells = [] }) => [
    ...cells.filter((cell) => cell !== name),
    ...(role === "link" ? [name] : []),
  ]);
  const typed = new Set(scripts.flatMap(({ rows }) => textsIn(rows.map(({ args }) => args))));
  return [...texts, ...entered.flatMap(({ value }) => (typed.has(value) ? value : []))].filter(
    (text) =>
      text.length > 2 && scripts.every(({ code }) => !code.includes(text)) && occurrencesIn(text, params).length === 0,
  );
}

export function namesUsedIn(value: unknown): Set<string> {
  return new Set(textsIn(value).flatMap((text) => text.match(/(?<=\{\{)[\w-]+(?![\w:-])/g) ?? []));
}

class ScriptFolder {
  readonly params: Record<string, Param>;
  readonly warnings: string[] = [];
  readonly #secrets: ScriptValue[];

  constructor(
    params: Record<string, Param>,
    private readonly surroundings: ScriptSurroundings & SecretKnowledge,
  ) {
    const named = surroundings.plain.map(({ name, value }) => [name, { default: value }]);
    this.params = { ...Object.fromEntries(named), ...params };
    this.#secrets = surroundings.secrets.map((secret) => ({ ...secret, isSecret: true }));
  }

  stepFor({ code: given, rows }: KeptScript, drafted: Step[], number: number, as: string | undefined): Step {
    const labels = rows.flatMap(({ acted }) => acted.flatMap(({ secret, name }) => (secret && name) || []));
    const untyped = untypedTextsIn(given, this.surroundings);
    for (const literal of readScript(given).literals) {
      const found = secretsIn(literal, this.surroundings);
      for (const value of found.length === 0 && untyped.includes(literal.text) ? [literal.text] : found) {
        if (this.#secrets.some((known) => known.value === value)) continue;
        const wasEntered = this.surroundings.redact(value) === HIDDEN;
        const label = (wasEntered && labels.shift()) || (isNamedAsSecret(literal.name) && literal.name) || "Secret";
        this.#addSecret(label, value);
      }
    }
    const entries = drafted.flatMap(entriesOf);
    const plain = Object.entries(this.params).flatMap(([name, { secret, default: value }]) => {
      const fields = entries.filter(({ text }) => text === value || text === `{{${name}}}`);
      return !secret && value ? { name, value, fieldsFollow: fields.map(({ text }) => text !== value) } : [];
    });
    const values = [...this.#secrets, ...plain, { name: PAGES, value: this.surroundings.pagesOrigin }];
    const isUnsafe = (comment: string): boolean =>
      this.surroundings.redact(comment) !== comment || this.#secrets.some(({ value }) => comment.includes(value));
    const { code, used } = withParams(given, values, isUnsafe);
    for (const { name } of this.#secrets) if (used.includes(name)) this.params[name] ??= { secret: true };
    const texts = readScript(code).literals.filter(({ form, use }) => form !== "number" && use !== "keyword");
    for (const { name, value, fieldsFollow } of plain) {
      if (
        (value.length > 2 || fieldsFollow.includes(false)) &&
        texts.some(({ text }) => wholeWords(value, "i").test(text))
      )
        this.warnings.push(
          `Step ${number} still spells out “${value}” where ${name} could not take its place; check it.`,
        );
    }
    const params = used.length > 0 ? Object.fromEntries(used.map((name) => [name, `{{${name}}}`])) : undefined;
    return { type: "script", args: { code, params, as } };
  }

  /** The draft of the script's actions has a parameter for each field that took a secret. */
  #addSecret(label: string, value: string): void {
    const isTaken = (name: string): boolean => this.#secrets.some((known) => known.name === name);
    const [name = nameFor(label, [...Object.keys(this.params), ...this.#secrets.map((known) => known.name)])] =
      Object.entries(this.params).flatMap(([name, param]) =>
        param.secret && param.label === label && !isTaken(name) ? name : [],
      );
    this.params[name] ??= { label, secret: true };
    this.#secrets.push({ name, value, isSecret: true });
  }
}

/** A value that a script worked out, or read from a page, is not one that a run could be given. */
function isSpelledOut(value: string, kept: KeptScript[]): boolean {
  return kept.some(({ code }) => withParams(code, [{ name: "value", value }], () => false).used.length > 0);
}

export function withScriptSteps(
  drafted: Drafted,
  { kept, rows }: ChosenScripts,
  surroundings: ScriptSurroundings,
): Drafted & { warnings: string[] } {
  if (kept.size === 0) return { ...drafted, warnings: [] };
  const folder = new ScriptFolder(drafted.params, { ...surroundings, ...knowledgeFrom(rows, surroundings.redact) });
  const outer = drafted.steps.filter(({ id, type }) => type === "script" || !kept.has(id ?? ""));
  const last = outer.findLast(({ type }) => type === "script");
  const steps = outer.map((step, index) => {
    const script = kept.get(step.id ?? "");
    if (!script) return step;
    const own = drafted.steps.filter(({ id }) => id === step.id);
    const allow = [...new Set(own.flatMap((each) => each.allow ?? []))];
    const folded = folder.stepFor(script, own, index + 1, step !== last && script.hasReturned ? "output" : undefined);
    return allow.length > 0 ? { ...folded, allow } : folded;
  });
  const used = namesUsedIn(steps);
  const params = Object.fromEntries(Object.entries(folder.params).filter(([name]) => used.has(name)));
  const singleSteps = JSON.stringify(steps.filter(({ type }) => type !== "script"));
  const isSettable = ({ name, value }: Draft["offered"][number]): boolean =>
    value !== undefined &&
    (used.has(name) || singleSteps.includes(JSON.stringify(value)) || isSpelledOut(value, [...kept.values()]));
  const secrets = Object.entries(params).flatMap(([name, { secret, label = name }]) => (secret ? { name, label } : []));
  // What a script returns after it has changed something, such as "done", is only its own word.
  const isReading = onlyLooks(rows) && kept.get(last?.id ?? "")?.hasReturned;
  const rules = [
    ...(isReading ? [{ kind: "artifact_exists" as const, value: SCRIPT_RESULT }] : []),
    ...drafted.rules.filter((rule) => [...namesUsedIn(rule)].every((name) => used.has(name))),
  ];
  return {
    steps,
    rules,
    params,
    offered: [...drafted.offered.filter(isSettable), ...secrets],
    warnings: folder.warnings,
  };
}
