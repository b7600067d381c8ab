// Running a script's function in the page, which takes the debug tools.
import type { Chain } from "../../contract/selectors/chain";
import { formatSelector } from "../../contract/selectors/format";
import type { Elements } from "./elements";
import { native } from "./native";
import type { Tab } from "./tab";

export type PageFunction = string | ((...args: never[]) => unknown);

const ELEMENT_AT = "((path) => path.reduce((at, index) => (index < 0 ? at.shadowRoot : at.children[index]), document))";

interface Setting {
  /** A selector of something in the frame to run in. */
  inFrameOf?: string;
  /** The source of the function's first argument. */
  elements?: string;
}

/** A selector of the root of the last frame that the chain enters. */
export function rootOfFrame(chain: Chain): string | undefined {
  const frames = chain.slice(0, chain.findLastIndex(({ kind }) => kind === "frame") + 1);
  return frames.length > 0 ? `${formatSelector(frames)} >> :root` : undefined;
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
  const inFrameOf = paths.length > 0 ? `${selector} >> nth=0` : rootOfFrame(native("parseSelector", selector));
  return evaluate(tab, code, argument, { inFrameOf, elements: all });
}
