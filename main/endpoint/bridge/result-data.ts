// The `data` of a result frame. Protocol 1 has readings as strings, where the pipeline has lines.
import { effectsIn } from "../../contract/actions/effects";
import { controlsOf } from "../../contract/actions/line-parts";
import { renderText } from "../../contract/actions/render-reading";
import type { ActionResult } from "../../contract/actions/results";

/** `text` is the reply as a model would read it. */
export function resultData(tool: string, data: unknown, text: string): unknown {
  if (tool === "browser_get_text") return { text: renderText(data as ActionResult<"get_text">) };
  if (tool === "browser_snapshot") {
    const result = data as ActionResult<"snapshot">;
    return "lines" in result ? { snapshot: text, refs: result.lines.flatMap(controlsOf).length } : result;
  }
  return effectsIn(data) || tool === "browser_release" ? { ...(data as object), report: text } : data;
}
