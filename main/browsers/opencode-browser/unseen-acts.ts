// opencode-browser's extension does not tell what it is about to press, so each press counts as weighty.

import type { RunOptions } from "../../contract/actions/executor";
import type { TabInfo } from "../../contract/actions/groups";
import type { ActionName } from "../../contract/actions/params";
import { noteOfAct } from "../../contract/actions/step-notes";
import { ApprovalNeeded } from "../../contract/errors";
import { siteOf } from "../../contract/sites";
import { isAllowed, type WeightyAct } from "../../contract/weighty";

const SUMMARIES: Partial<Record<ActionName, string>> = {
  click: "click",
  double_click: "double-click",
  drag: "drag something",
  press_key: "press a key",
  select: "choose an option",
  type: "type and press Enter",
  handle_dialog: "accept the page's question",
  eval: "run a script",
};

export function stopUnlessAllowed(
  action: ActionName,
  params: Record<string, unknown>,
  { url }: TabInfo,
  { limits, onNote }: RunOptions,
): void {
  const summary = SUMMARIES[action];
  if (!limits?.weighty || !summary || (action === "type" && !params.submit) || params.accept === false) return;
  const act: WeightyAct = {
    weight: action === "eval" ? "script" : "unseen",
    site: siteOf(url),
    summary,
    particulars: [],
    around: "",
    fingerprint: JSON.stringify([url, action, { ...params, tabId: undefined }]),
  };
  if (!isAllowed(limits.weighty, act)) throw new ApprovalNeeded(act.site, act);
  onNote?.(noteOfAct(act));
}
