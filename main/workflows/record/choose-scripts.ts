// Which of a stretch's scripts are saved as scripts, which as the actions that they took, and which not at all.
import type { LogDetail } from "../../contract/dashboard/log";
import { formatSelector } from "../../contract/selectors/format";
import { refInSelector } from "../../contract/selectors/parse";
import { counted } from "../../contract/text";
import { declarationOf } from "../../contract/tools";
import { HIDDEN } from "../../contract/tools/hidden";
import { recordedElement } from "../../contract/workflows/recording";
import { reachOf } from "../../contract/workflows/tool-steps";
import type { PastScript } from "../../tools/tool";
import { withTextsReplaced } from "./script-code";
import { readScript } from "./script-literals";
import { knowledgeFrom, mayComputeSecret, type SecretKnowledge, textsIn } from "./script-secrets";

export interface KeptScript extends PastScript {
  rows: LogDetail[];
}

export interface ChosenScripts {
  /** The stretch, without the visits of scripts that only looked around. */
  rows: LogDetail[];
  /** By id. */
  kept: Map<string, KeptScript>;
  warnings: string[];
}

/** What such a script prints is for a model to find its way by. */
const EXPLORES = /\.(ariaSnapshot|screenshot|content)\(/;

function isAction({ tool, outcome }: LogDetail): boolean {
  return (
    declarationOf(tool)?.group !== "delegated" &&
    declarationOf(tool)?.effect !== "read" &&
    !/^(failed|denied|cancelled)$/.test(outcome)
  );
}

export function onlyLooks(rows: LogDetail[]): boolean {
  return rows.filter(isAction).every(({ tool, args }) => reachOf(tool, args) === "looks");
}

/** A ref means nothing in another run. Nothing if the log does not say what one of them stood for. */
function withoutRefs(code: string, rows: LogDetail[]): string | undefined {
  const replacements = new Map<string, string>();
  for (const { tool, args, acted } of rows) {
    for (const [index, { selector = "" }] of (declarationOf(tool)?.elements?.(args) ?? []).entries()) {
      const { locator } = acted[index] && refInSelector(selector) === selector ? recordedElement(acted[index]) : {};
      if (!locator) continue;
      const { selector: _selector, ...control } = locator;
      replacements.set(selector, formatSelector([{ kind: "control", ...control }]));
    }
  }
  const changed = withTextsReplaced(code, replacements);
  const hasRef = readScript(changed).literals.some(({ use, text }) => use !== "entered" && refInSelector(text));
  return hasRef ? undefined : changed;
}

/** An address with a query may have done something, such as signing in, unless the next visit does it again. */
function isOutdatedBy(next: LogDetail | undefined, rows: LogDetail[]): boolean {
  if (typeof next?.args.url !== "string") return false;
  return rows.every(({ args: { url } }) => typeof url !== "string" || !url.includes("?") || url === next.args.url);
}

/** `log` is all that is known of the group, by which a script that the stretch cuts through is told. */
export function chooseScripts(
  stretch: LogDetail[],
  log: LogDetail[],
  past: (id: string) => PastScript | undefined,
  redact: SecretKnowledge["redact"],
): ChosenScripts {
  const ids = [...new Set(stretch.flatMap(({ scriptId }) => scriptId ?? []))];
  const actions = stretch.filter(isAction);
  const kept = new Map<string, KeptScript>();
  const dropped = new Set<string | undefined>();
  const warnings: string[] = [];
  for (const [index, id] of ids.entries()) {
    const rows = stretch.filter(({ scriptId }) => scriptId === id);
    const [script, done] = [past(id), rows.filter(isAction)];
    const next = actions.find((action) => action.id > (rows.at(-1)?.id ?? 0));
    const isResult =
      !next && index === ids.length - 1 && script?.hasSucceeded && !EXPLORES.test(script.code) && script.hasReturned;
    if (onlyLooks(rows) && !isResult) {
      if (done.length === 0 || isOutdatedBy(next, done)) dropped.add(id);
      continue;
    }
    const isWhole = log.filter((row) => row.scriptId === id && isAction(row)).length === done.length;
    const code = script?.hasSucceeded && isWhole ? withoutRefs(script.code, rows) : undefined;
    const hasEnteredSecret = rows.some(
      ({ args, acted }) => acted.some(({ secret }) => secret) && textsIn(args).includes(HIDDEN),
    );
    if (code && mayComputeSecret(code, hasEnteredSecret, knowledgeFrom(stretch, redact))) {
      warnings.push(
        `A script may work out a password, which is never stored, so the ${counted(done.length, "action")} that it took became single steps. To keep it as a script, spell out what it enters, or use {{secret:name}}.`,
      );
    } else if (script && code) {
      kept.set(id, { ...script, code, rows });
      if (rows.some(({ tool }) => declarationOf(tool)?.groups.every((group) => group === "debug")))
        warnings.push("A script needs the debug tools, so it works only in a run by an agent that has them.");
    } else if (isWhole) {
      const why = !script ? "is no longer known" : script.hasSucceeded ? "names elements by refs" : "failed partway";
      warnings.push(`A script ${why}, so the ${counted(done.length, "action")} that it took became single steps.`);
    }
  }
  if (dropped.size > 0) warnings.push(`Left out ${counted(dropped.size, "script")} that changed nothing.`);
  return { rows: stretch.filter(({ scriptId }) => !dropped.has(scriptId)), kept, warnings };
}
