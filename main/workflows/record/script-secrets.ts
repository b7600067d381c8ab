// Which parts of a script's code must not be stored.
import type { LogDetail } from "../../contract/dashboard/log";
import { isPlaceholder } from "../../contract/dashboard/secrets";
import { literally } from "../../contract/text";
import { HIDDEN } from "../../contract/tools/hidden";
import { isNamedAsSecret, namesSecretField } from "../secret-guesses";
import { flowsInto } from "./script-flow";
import { ENTERS, readScript, type ScriptLiteral } from "./script-literals";

export interface SecretKnowledge {
  /** Hides known secrets, and what looks like a credential. */
  redact(text: string): string;
  /** Whether the log has this text already, as it does once the browser has said that its field is not secret. */
  isLogged(text: string): boolean;
  /** Likewise, if only as a part of a longer text. */
  isPartlyLogged(text: string): boolean;
}

const SHORTEST_SECRET = 3;
/** A format, a separator or a count has less. */
const SHORTEST_DISGUISED_SECRET = 6;
/** The log keeps only the start of a long text. */
const COMPARED_LENGTH = 1000;

export function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

export function knowledgeFrom(rows: LogDetail[], redact: SecretKnowledge["redact"]): SecretKnowledge {
  const start = (text: string): string => text.slice(0, COMPARED_LENGTH);
  const logged = new Set(textsIn(rows.map(({ args }) => args)).map(start));
  const folded = [...logged].map((text) => text.toLowerCase());
  return {
    redact,
    isLogged: (text) => logged.has(start(text)),
    isPartlyLogged: (text) => folded.some((whole) => whole.includes(start(text).toLowerCase())),
  };
}

function hiddenParts(text: string, redacted: string): string[] {
  const shape = new RegExp(`^${redacted.split(HIDDEN).map(literally).join("(.+?)")}$`, "s");
  return shape.exec(text)?.slice(1) ?? [text];
}

/** A branch that did not run, as for a sign-in that was not needed, never showed the browser its password. */
export function secretsIn({ text, form, use, name }: ScriptLiteral, { redact, isLogged }: SecretKnowledge): string[] {
  if (isPlaceholder(text) || use === "keyword") return [];
  const redacted = redact(text);
  if (redacted !== text) return hiddenParts(text, redacted);
  const isDoubtful = form !== "piece" && form !== "key" && (use === "entered" || isNamedAsSecret(name));
  return isDoubtful && text.length >= SHORTEST_SECRET && !isLogged(text) ? [text] : [];
}

/**
 * The same for texts that reach a field by way of variables, lists or functions, whatever those are called.
 * A call with one field, that typed one of its texts there or may have typed what it read, has shown that field to be ordinary.
 */
export function untypedTextsIn(code: string, { isLogged, isPartlyLogged }: SecretKnowledge): string[] {
  return flowsInto(code, ENTERS).flatMap(({ about, sources, hasSeveralFields }) => {
    const texts = sources.flatMap((text) =>
      text && text.length >= SHORTEST_SECRET && !isPlaceholder(text) ? text : [],
    );
    if (about.some(namesSecretField)) return texts.filter((text) => !isLogged(text));
    if (hasSeveralFields) return texts.filter((text) => !isPartlyLogged(text));
    return sources.some((text) => text === undefined || (text && isPartlyLogged(text))) ? [] : texts;
  });
}

/**
 * Whether the code may put a password together or work it out, so that no parameter could stand in for it.
 * `hasEnteredSecret` is whether a secret field got a text of the script's.
 */
export function mayComputeSecret(code: string, hasEnteredSecret: boolean, knowledge: SecretKnowledge): boolean {
  const { redact, isPartlyLogged } = knowledge;
  const holdsKnownSecret = (text: string): boolean => redact(text) !== text;
  const isUnaccounted = hasEnteredSecret && !readScript(code).literals.some(({ text }) => holdsKnownSecret(text));
  const wasTyped = (text: string): boolean =>
    (text.match(/[\p{L}\p{N}]+/gu) ?? []).some((word) => word.length >= SHORTEST_SECRET && isPartlyLogged(word));
  return flowsInto(code, ENTERS).some(({ about, ingredients, mayBeRead }) => {
    const isSettled = (text: string): boolean => holdsKnownSecret(text) || text.includes("{{secret:");
    if (ingredients.length === 0 || ingredients.some(isSettled)) return false;
    if (about.some(namesSecretField)) return true;
    if (ingredients.some(wasTyped)) return false;
    return isUnaccounted || (!mayBeRead && ingredients.join("").length >= SHORTEST_DISGUISED_SECRET);
  });
}
