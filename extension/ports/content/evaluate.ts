import { ToolError } from "../../../main/contract/errors";

type Outcome = { json?: string; error?: string; isForbidden?: boolean };

/** Runs in the page's own world, so it can use nothing from this file. */
async function run(code: string): Promise<Outcome> {
  // biome-ignore lint/security/noGlobalEval: running the caller's code is the point.
  const evaluate = globalThis.eval;
  try {
    evaluate("0");
  } catch {
    return { isForbidden: true };
  }
  const parses = (body: string): boolean => {
    try {
      return Boolean(evaluate(`(async () => {${body}\n})`));
    } catch {
      return false;
    }
  };
  // Code that awaits runs as a function, which must be told to return its last statement.
  const asFunction = (): string => {
    const statements = code.trim().replace(/;$/, "");
    const starts = [0, ...Array.from(statements.matchAll(/[;\n]/g), ({ index }) => index + 1)];
    const bodies = starts.map((at) => `${statements.slice(0, at)};return (${statements.slice(at)}\n)`);
    return `(async () => {${bodies.find(parses) ?? code}\n})()`;
  };
  try {
    const value = await evaluate(/\bawait\b/.test(code) ? asFunction() : code);
    const plain = (_: string, it: unknown): unknown => {
      if (typeof it === "bigint" || it instanceof Error || it instanceof RegExp) return String(it);
      if (it instanceof Map || it instanceof Set) return [...it];
      if (!(it instanceof Element)) return it;
      return it.outerHTML.length <= 500
        ? it.outerHTML
        : (it.cloneNode() as Element).outerHTML.replace(/<\/[^<]+$/, "…$&");
    };
    return { json: JSON.stringify(value, plain) };
  } catch (error) {
    return { error: String(error) };
  }
}

export async function evaluate(tabId: number, frameId: number, code: string): Promise<unknown> {
  const injection = { target: { tabId, frameIds: [frameId] }, world: "MAIN" as const, injectImmediately: true };
  const [answer] = await chrome.scripting.executeScript({ ...injection, func: run, args: [code] }).catch(() => []);
  if (!answer?.result)
    throw new ToolError("script_error", "the page went away, or is closed to extensions", "take a snapshot");
  const { json, error, isForbidden } = answer.result;
  if (isForbidden) {
    throw new ToolError(
      "unsupported",
      "this page's security policy forbids eval, and the content executor is bound by it",
      "use the other tools",
    );
  }
  if (error !== undefined) throw new ToolError("script_error", error);
  return json === undefined ? undefined : JSON.parse(json);
}
