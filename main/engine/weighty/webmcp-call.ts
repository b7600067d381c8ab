import { noteOfAct } from "../../contract/actions/step-notes";
import type { WebMcpTool } from "../../contract/actions/webmcp";
import { ApprovalNeeded } from "../../contract/errors";
import { maskCredentials } from "../../contract/secrets/credentials";
import { oneLine, shorten } from "../../contract/text";
import { isAllowed, type WeightyAct } from "../../contract/weighty";
import type { ActionContext } from "../run/action-context";
import { scopeOf } from "./weigh";
import { guessWeight } from "./weight-guesses";

/** Every call is weighty, whatever the page says of its tool. Its words can only make it a graver kind. */
export function weighWebMcpCall(context: ActionContext, origin: string, tool: WebMcpTool, input: string): void {
  const { tab, limits } = context;
  if (!limits.weighty) return;
  const { name, description, annotations } = tool;
  const { url } = tab.navigation;
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|[_.-]+/g, " ");
  const guess = guessWeight({ gesture: "press", kind: "button", name: words, page: "" });
  const act: WeightyAct = {
    ...scopeOf(context, guess ?? (annotations?.consequential ? "final" : "tool"), origin),
    summary: `call the page's tool “${shorten(oneLine(name), 80)}”`,
    particulars: input === "{}" ? [] : [{ label: "Input", value: maskCredentials(input) }],
    around: shorten(oneLine(description), 500),
    fingerprint: JSON.stringify([url, origin, name, description, input]),
  };
  if (!isAllowed(limits.weighty, act)) throw new ApprovalNeeded(act.site, act);
  context.note(noteOfAct(act));
}
