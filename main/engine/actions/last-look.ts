// What the reply to a script tells of the page that it leaves.
import type { Excerpt } from "../../contract/actions/effects";
import { linesOfModal } from "../../contract/actions/line-parts";
import type { Line } from "../../contract/actions/lines";
import type { ActionParams } from "../../contract/actions/params";
import type { ActionResult } from "../../contract/actions/results";
import type { ActionContext } from "../run/action-context";
import { PING_EVERY_MS, within } from "../run/timeouts";
import { countFitting, forReply } from "../snapshot/fitting";
import { readMainFrame } from "../snapshot/reuse";
import { humanCheckNotices } from "../tabs/human-check-notice";

const MODAL_BYTES = 400;

/** Of a longer one, only the line that names it. */
function modalIn(lines: Line[]): Line[] {
  const modal = forReply(linesOfModal(lines));
  return countFitting(modal, MODAL_BYTES) === modal.length ? modal : modal.slice(0, 1);
}

/** A modal or a check for humans often comes after its page, so the page is read again. */
export async function readLastLook(
  context: ActionContext,
  { withChanges }: ActionParams<"read_last_look">,
): Promise<ActionResult<"read_last_look">> {
  const { tab, group, mainFrame } = context;
  const { url, expectedUntil } = tab.navigation;
  if (context.refusalOf(url)) return { effects: { notices: tab.takeNotices() } };
  const isReadable = !tab.dialog && tab.health === "well" && !expectedUntil;
  const page = isReadable ? await within(readMainFrame(context), PING_EVERY_MS).catch(() => undefined) : undefined;
  if (page) group.refs.noteDocument(page.document, tab.id, mainFrame);
  const checks = page ? humanCheckNotices(tab, { own: page.humanCheck }, true) : [];
  const withRefs = (lines: Line[]): Excerpt | undefined =>
    lines.length > 0 ? { lines: group.refs.assign(lines), more: 0 } : undefined;
  const added = withChanges ? withRefs(tab.unreadLines) : undefined;
  return {
    effects: { notices: [...tab.takeNotices(), ...checks], added },
    modal: withRefs(modalIn(page?.lines ?? [])),
  };
}
