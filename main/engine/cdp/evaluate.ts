import { messageOf, ToolError } from "../../contract/errors";
import { EVAL_MS } from "../run/timeouts";
import { CdpError, type CdpSession } from "./connection";
import { errorText } from "./events";

/** JSON alone would give `{}` for these. A long element shows `…` for its content. */
const TO_JSON = `(value) => JSON.stringify(value, (_, it) => {
    if (typeof it === "bigint" || it instanceof Error || it instanceof RegExp) return String(it);
    if (it instanceof Map || it instanceof Set) return [...it];
    if (!(it instanceof Element)) return it;
    return it.outerHTML.length <= 500 ? it.outerHTML : it.cloneNode().outerHTML.replace(/<\\/[^<]+$/, "…$&");
  })`;

/** A frame's own world. Without an id, it is that of the session's top frame. */
export interface MainWorld {
  session: CdpSession;
  uniqueId?: string;
}

/** Runs code as the browser's console does: statements, top-level await, and the last value as the result. */
export async function evaluate(
  { session, uniqueId }: MainWorld,
  expression: string,
  onlyReads = false,
): Promise<unknown> {
  const objectGroup = `eval-${Math.random()}`;
  try {
    let answer = await session.send("Runtime.evaluate", {
      expression,
      uniqueContextId: uniqueId,
      replMode: !onlyReads,
      throwOnSideEffect: onlyReads,
      timeout: EVAL_MS,
      objectGroup,
    });
    const { objectId, subtype } = answer.result;
    if (onlyReads && subtype === "promise") throw new ToolError("unsupported", "a promise goes on by itself");
    if (objectId && !answer.exceptionDetails) {
      answer = await session.send("Runtime.callFunctionOn", {
        objectId,
        functionDeclaration: `${onlyReads ? "" : "async "}function () { return (${TO_JSON})(${onlyReads ? "" : "await "}this) }`,
        awaitPromise: !onlyReads,
        throwOnSideEffect: onlyReads,
      });
    }
    if (answer.exceptionDetails) throw new ToolError("script_error", errorText(answer.exceptionDetails));
    const { value, unserializableValue } = answer.result;
    return objectId && value !== undefined ? JSON.parse(value) : (value ?? unserializableValue);
  } catch (error) {
    if (!(error instanceof CdpError)) throw error;
    const wasStopped = /terminated|Internal error/i.test(error.message);
    throw new ToolError(
      "script_error",
      wasStopped ? `the code ran for ${EVAL_MS / 1000} s and was stopped` : messageOf(error),
    );
  } finally {
    session.tell("Runtime.releaseObjectGroup", { objectGroup });
  }
}

/** V8 stops the code before its first side effect. What would run later, as after an `await`, counts as one. */
export function evaluateReading(world: MainWorld, expression: string): Promise<{ value: unknown } | undefined> {
  return evaluate(world, expression, true).then(
    (value) => ({ value }),
    () => undefined,
  );
}
