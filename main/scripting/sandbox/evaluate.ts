// Running a script's function in the page, which takes the debug tools.
import type { Elements } from "./elements";
import type { Tab } from "./tab";

export type PageFunction = string | ((...args: never[]) => unknown);

const ELEMENT_AT = "((path) => path.reduce((at, index) => (index < 0 ? at.shadowRoot : at.children[index]), document))";

interface Setting {
  /** A selector of something in the frame to run in. */
  inFrameOf?: string;
  /** The source of the function's first argument. */
  elements?: string;
}

export async function evaluate(
  tab: Tab,
  code: PageFunction,
  argument: unknown,
  { inFrameOf, elements }: Setting,
): Promise<unknown> {
  const args = [...(elements ? [elements] : []), JSON.stringify(argument) ?? "undefined"].join(", ");
  const found = typeof code === "string" ? `(0, eval)(${JSON.stringify(code)})` : `(${code})`;
  const source = `((it) => (typeof it === "function" ? it(${args}) : it))(${found})`;
  return (await tab.act("eval", { code: source, inFrameOf })).result;
}

export async function evaluateOn(
  matches: Elements,
  which: "one" | "all",
  code: PageFunction,
  argument: unknown,
): Promise<unknown> {
  const { tab, selector } = matches;
  const paths = which === "one" ? [await matches.readOne("path")] : await matches.readAll("path");
  const all = `${JSON.stringify(paths)}.map(${ELEMENT_AT})`;
  if (which === "one") return evaluate(tab, code, argument, { inFrameOf: selector, elements: `${all}[0]` });
  const inFrameOf = paths.length > 0 ? `${selector} >> nth=0` : undefined;
  return evaluate(tab, code, argument, { inFrameOf, elements: all });
}
