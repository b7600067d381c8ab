// Whether a sign of trouble fails the step that met it.
import { ToolError } from "../contract/errors";
import { readsAsRefusal } from "../contract/workflows/refusal-guesses";
import type { Observation } from "../contract/workflows/trace";
import { answerTo, type Trouble } from "../contract/workflows/troubles";
import type { Rule, Step } from "../contract/workflows/workflow";
import { findPhrase, hasInAddress, hasPath } from "./phrases";

export interface StepSetting {
  step: Step;
  /** The workflow's own, like its `rules`. */
  steps: Step[];
  rules: Rule[];
  /** The parameters' values. */
  values: string[];
  /** All that the workflow types. */
  entered: string[];
  before: Observation | undefined;
}

/** A refusal is a guess, so anything that explains the words takes it back. */
function isExplained(words: string, { step, rules, values, entered, before }: StepSetting): boolean {
  const wanted = [...(step.expected ?? []), ...rules].flatMap((rule) =>
    rule.kind === "text_contains" ? rule.value : [],
  );
  const isWanted = (text: string): boolean =>
    words.toLowerCase().includes(text.toLowerCase()) && readsAsRefusal(text, true);
  const isEcho = (text: string): boolean => text.includes(words) || isWanted(text);
  const isAllowed = step.allow?.some((text) => findPhrase([words], text, false, values).times > 0);
  const wasThere = readsAsRefusal(words, true) && before?.text.includes(words);
  return Boolean(isAllowed || wasThere) || wanted.some(isWanted) || [...entered, ...values].some(isEcho);
}

export function isExpected(trouble: Trouble, setting: StepSetting): boolean {
  const { kind, about } = trouble;
  const { step, steps, values } = setting;
  if (kind === "refusal" || kind === "form") return isExplained(about, setting);
  if (kind === "page" && "allow_error" in step.args && step.args.allow_error) return true;
  // What a page reads in the background fails at whichever step is under way by then.
  const readings = steps.flatMap(({ allow = [] }) => allow.filter((allowed) => allowed.startsWith("GET ")));
  return [...(step.allow ?? []), ...readings].some((allowed) => {
    const [, method = "", part = ""] = /^([A-Z]+ )?(.*)/s.exec(allowed) ?? [];
    const [, path, answer] = /^(\/.*) (\d{3}|unanswered)$/s.exec(part) ?? [];
    if (!about.startsWith(method)) return false;
    if (!path) return hasInAddress(about, part, values);
    return answer === answerTo(trouble) && hasPath(about.slice(method.length), path, values);
  });
}

/** Whether opening the address hands the site one of the run's values. */
export function carriesValue(url: string, values: string[]): boolean {
  const { pathname = "", search = "" } = URL.parse(url) ?? {};
  return values.some((value) => value.trim() && hasInAddress(pathname + search, value, [value]));
}

/** A site may act on a request and fail afterwards. Only a visit, and a form that the browser kept back, did nothing. */
export function failureOf({ kind, message }: Trouble, hasSent: boolean): ToolError {
  const code = kind === "page" ? "navigation_failed" : kind === "form" ? "value_rejected" : "not_verified";
  return new ToolError(code, message).with({
    outcome: hasSent || kind === "request" ? "may_have_been_done" : "not_done",
  });
}
