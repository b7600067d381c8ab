// Turns what was entered into parameters, and has the other steps follow them.
import { stateNamedBy } from "../../contract/actions/checked-words";
import type { Locator } from "../../contract/actions/replay";
import type { ActedElement } from "../../contract/actions/result-parts";
import type { Draft } from "../../contract/dashboard/workflows";
import { HIDDEN } from "../../contract/tools/hidden";
import { idFor, type Param, type Step } from "../../contract/workflows/workflow";
import { mapTexts } from "../document-paths";
import { PAGES } from "../params";
import { asksTheSame, isOrdinaryWord, isSmallNumber } from "./coincidence-guesses";
import { type Entered, followInAddress, followInLocator, followInText, followInTyped, inEveryForm } from "./follow";
import { lastingAllowance, lastingPieces } from "./lasting-text";
import { wholeWords } from "./script-code";
import { type Entry, elementsOf, entriesOf, type Toggle, togglesOf } from "./step-parts";
import { unfollowedIn } from "./unfollowed";

interface Parameterised {
  steps: Step[];
  params: Record<string, Param>;
  offered: Draft["offered"];
  /** Every value that is not secret, whether or not it is a parameter. */
  entered: Entered[];
  warnings: string[];
}

export interface ParameterChoice {
  /** Of the names that an earlier draft offered. */
  wanted: string[];
  /** The values that an agent has given names to. They need not have been typed. */
  named: { name: string; value: string }[];
}

/** With the name of the URL parameter that it is the value of, if any. */
const HIDDEN_IN_URL = new RegExp(`((?:([\\w-]{1,60})=)?)${HIDDEN}`, "g");

export function nameFor(label: string, taken: string[]): string {
  const words = idFor(label.normalize("NFD").replace(/[^\w\s]/g, ""))
    .replaceAll("-", "_")
    .slice(0, 40);
  const base = /^[a-z]/.test(words) && /\w/.test(label) ? words : "value";
  let name = base;
  for (let number = 2; name === PAGES || taken.includes(name); number++) name = `${base}_${number}`;
  return name;
}

class Parameters {
  readonly params: Record<string, Param> = {};
  readonly offered: Draft["offered"] = [];
  readonly entered: Entered[] = [];
  readonly warnings: string[] = [];

  constructor(private readonly choice: ParameterChoice) {}

  get chosen(): Entered[] {
    return this.entered.filter(({ name }) => name);
  }

  /** A hidden value always becomes a secret parameter, since the log does not have it. */
  askForSecret(label: string): string {
    const name = this.#offer(label, undefined);
    this.params[name] = { label, secret: true };
    return `{{${name}}}`;
  }

  /** A field that gets the same value twice is offered once. */
  note({ label, text: value }: Entry, step: number): void {
    if (this.entered.some((known) => known.label === label && known.value === value)) return;
    const given = this.choice.named.find((each) => each.value === value && !Object.hasOwn(this.params, each.name));
    const name = given?.name ?? this.#offer(label, value);
    if (given || this.choice.wanted.includes(name)) this.#choose({ name, label, value, step });
    else this.entered.push({ label, value, step });
  }

  /** A named "yes" or "no" goes to the box of that name, or to the only one in that state. No other text follows such a word. */
  noteToggles(toggles: Toggle[]): void {
    for (const { name, value } of this.choice.named.filter((each) => !Object.hasOwn(this.params, each.name))) {
      const alike = toggles.filter(({ isOn }) => isOn === stateNamedBy(value));
      const called = alike.filter(({ label }) => nameFor(label, []).includes(nameFor(name, [])));
      // A 1 or a 0 is more often a number.
      const [toggle, rival] = called.length > 0 || /\d/.test(value) ? called : alike;
      if (!toggle || rival) continue;
      this.params[name] = { label: toggle.label, default: value };
      toggle.set(`{{${name}}}`);
    }
  }

  /** Those that no field took, since they stand only in an address or on a link. */
  noteUntyped(): void {
    for (const { name, value } of this.choice.named)
      if (!Object.hasOwn(this.params, name)) this.#choose({ name, label: name, value, step: -1 });
  }

  /** A text that has a parameter in it does not stay the same, so a page that shows it shows the parameter. */
  #noteVarying(text: string): void {
    const index = this.entered.findIndex(({ name, value }) => !name && value === text);
    if (index >= 0) this.entered.splice(index, 1);
  }

  /** For a text that a script entered, whose code has a parameter wherever it spelt the value out. */
  followInScript({ text }: Entry): void {
    if (this.chosen.some(({ value }) => wholeWords(value).test(text))) this.#noteVarying(text);
  }

  /** The entry's text with parameters in it. */
  followInEntry({ label, text, isChoice }: Entry, step: number): string {
    const own = this.chosen.find((each) => each.label === label && each.value === text);
    if (own) return `{{${own.name}}}`;
    const spelt = inEveryForm(this.chosen);
    const twin = [
      ...spelt.filter(({ value }) => value === text),
      ...this.chosen.filter(({ value }) => isChoice && value.toLowerCase() === text.toLowerCase()),
    ].find((each) => asksTheSame(each, label)) as (typeof spelt)[number] | undefined;
    const followed = twin ? `{{${twin.name}${twin.form ? `|${twin.form}` : ""}}}` : followInTyped(text, this.chosen);
    if (followed === text) return text;
    this.#noteVarying(text);
    if (step >= 0)
      this.warnings.push(`In step ${step + 1}, “${label}” held the same value, so it now gets “${followed}”.`);
    return followed;
  }

  #offer(label: string, value: string | undefined): string {
    const taken = [...this.offered, ...this.choice.named].map(({ name }) => name);
    const name = nameFor(label, taken);
    this.offered.push({ name, label, value });
    return name;
  }

  #choose(entered: Entered & { name: string }): void {
    this.entered.push(entered);
    this.params[entered.name] = { label: entered.label, default: entered.value.replace(/\\(?=\{\{)/g, "") };
  }
}

function loggedAs({ role, name, row, href }: Locator, acted: ActedElement[]): ActedElement | undefined {
  return acted.find(
    (each) => each.role === role && each.name === name && each.context === (row ?? each.context) && each.href === href,
  );
}

/**
 * Changes `step`, which will be the saved workflow's `number`, counted from 0, or else belongs to a script.
 * Before a short or ordinary value was entered, a page can have had it only by chance.
 */
function followInStep(step: Step, index: number, number: number, parameters: Parameters, acted: ActedElement[]): void {
  const { chosen, entered } = parameters;
  const known = chosen.filter(
    ({ value, step: at }) => at < index || !(value.length <= 2 || isSmallNumber(value) || isOrdinaryWord(value)),
  );
  const entries = entriesOf(step);
  for (const element of elementsOf(step)) {
    const { locator, selector } = element;
    // A field is not called after what was then typed into it.
    const own = entries.find((entry) => entry.locator === locator)?.text;
    const others = known.filter(({ value }) => value !== own);
    if (locator && others.length > 0) element.locator = followInLocator(locator, others, loggedAs(locator, acted));
    if (selector) element.selector = selector.replace(/(?<==|["'])[^"'=\]]+/g, (text) => followInText(text, known));
  }
  for (const entry of entries.filter(({ text }) => !text.includes("{{secret:"))) {
    if (number < 0) parameters.followInScript(entry);
    entry.set(parameters.followInEntry(entry, number));
  }
  if ("url" in step.args) step.args.url = followInAddress(step.args.url, chosen);
  if (step.type === "wait_for" && step.args.text) {
    const pieces = lastingPieces(step.args.text, entered).toSorted((a, b) => b.text.length - a.text.length);
    step.args.text = pieces[0]?.text ?? step.args.text;
  }
  step.allow &&= [...new Set(step.allow.map((about) => lastingAllowance(about, entered)))];
}

/** `acted` are the recording's elements as the log has them. */
export function parameterise(recorded: Step[], acted: ActedElement[], choice: ParameterChoice): Parameterised {
  const parameters = new Parameters(choice);
  const askForHidden = (url: string): string =>
    url.replace(
      HIDDEN_IN_URL,
      (_whole, lead: string, key = "Secret in the address") => lead + parameters.askForSecret(key),
    );
  const steps = recorded.map((original, index) => {
    const step = mapTexts(original, (text, path) => (path.at(-1) === "url" ? askForHidden(text) : text));
    for (const entry of entriesOf(step)) {
      if (entry.text.includes(HIDDEN)) entry.set(parameters.askForSecret(entry.label));
      else if (!entry.text.includes("{{secret:")) parameters.note(entry, index);
    }
    return step;
  });
  parameters.noteToggles(steps.filter(({ id }) => !id).flatMap(togglesOf));
  parameters.noteUntyped();
  // A script's own steps are not kept, and it is judged by its code.
  const kept = steps.filter(({ id, type }) => !id || type === "script");
  for (const [index, step] of steps.entries()) followInStep(step, index, kept.indexOf(step), parameters, acted);
  const { params, offered, entered, chosen, warnings } = parameters;
  const renumbered = chosen.map((each) => ({ ...each, step: kept.indexOf(steps[each.step] as Step) }));
  return { steps, params, offered, entered, warnings: [...warnings, ...unfollowedIn(kept, renumbered)] };
}
