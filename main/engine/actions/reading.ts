import type { ActionParams } from "../../contract/actions/params";
import { renderRest, renderVerbatim } from "../../contract/actions/render-lines";
import { renderLead } from "../../contract/actions/render-reading";
import type { ActionResult } from "../../contract/actions/results";
import { parseSelector } from "../../contract/selectors/parse";
import { REPLY_BYTES } from "../../contract/tools/fit";
import { withPdfText } from "../documents/read-pdfs";
import type { Located } from "../locate/find-element";
import { locate, locateIfGiven } from "../locate/find-element";
import { askAboutMatches } from "../locate/match-selector";
import { nameUnreadFrames } from "../locate/unread-frames";
import type { ActionContext } from "../run/action-context";
import { noteAsKnown } from "../run/collect-effects";
import { knownSecrets, searchableLines } from "../secrets/search";
import { findLines } from "../snapshot/find";
import { bytesOf, forReply, isShown, withShortOptionLists } from "../snapshot/fitting";
import { unfoldLongValues } from "../snapshot/long-values";
import type { Page } from "../snapshot/pagination";
import { type Outline, type ReadOptions, readOutline } from "../snapshot/read";
import { humanCheckNotices } from "../tabs/human-check-notice";
import { documentOf } from "../tabs/refs";
import type { Tab } from "../tabs/tab";
import { webMcpNotices } from "../tabs/webmcp-notice";
import { isStreaming } from "../wait/sources";
import { unlessNavigating, waitForNavigation } from "../wait/wait-for-navigation";

const QUERY_LIMIT = 50;

export async function readSteadily(context: ActionContext, options: ReadOptions): Promise<Outline> {
  if (options.within) return readOutline(context, options);
  for (;;) {
    await waitForNavigation(context);
    const outline = await unlessNavigating(context, readOutline(context, options));
    if (outline) return outline;
  }
}

/** Has readings show all the text of code editors, which draw only a part of it. */
async function readWholeEditors(context: ActionContext, part?: Located): Promise<void> {
  if (context.tab.navigation.expectedUntil) return;
  const asked = context.call(part?.frame ?? context.mainFrame, "readWholeEditors", part?.handle ?? null);
  // The reading that follows deals with a page that has gone meanwhile.
  await unlessNavigating(context, asked).catch(() => undefined);
}

export async function snapshot(
  context: ActionContext,
  { find, ref, selector, cursor, full }: ActionParams<"snapshot">,
): Promise<ActionResult<"snapshot">> {
  const { tab, group } = context;
  const withRefs = ({ lines, rest }: Page): Page => ({ lines: group.refs.assign(lines), rest });
  if (cursor) return { notices: [], ...withRefs(tab.pagination.next("snapshot", cursor)) };
  const part = await locateIfGiven(context, { ref, selector });
  if (part || find || full) await readWholeEditors(context, part);
  const outline = await readSteadily(context, { frame: part?.frame, within: part?.handle });
  if (!part) noteAsKnown(context, outline);
  const read = await withPdfText(context, outline.lines);
  const found = find
    ? findLines(unfoldLongValues(searchableLines(context, read, find)), find)
    : part && !full
      ? unfoldLongValues(read)
      : read;
  const page = part || find ? undefined : { title: outline.title, url: tab.navigation.url };
  // Without `find`, each frame's own line says whether it was read.
  const unread = find ? await nameUnreadFrames(context) : undefined;
  const lead = {
    page,
    notices: [
      ...tab.takeNotices(),
      ...webMcpNotices(tab, page !== undefined),
      ...(part ? [] : humanCheckNotices(tab, outline.humanChecks, page !== undefined)),
    ],
    unread,
    isStreaming: isStreaming(context, outline),
  };
  // A script's snapshots are all full, so that it can search them, but it reads options through their locator.
  if (full) {
    const kept = context.limits.isInScript ? withShortOptionLists(found, find) : found;
    return { ...lead, ...withRefs({ lines: kept.filter(isShown) }) };
  }
  // What was searched for may lie in the part of a value or list that is normally left out.
  const lines = find || part ? forReply(withShortOptionLists(found, find), { whole: true }) : forReply(found);
  const room = REPLY_BYTES - bytesOf(renderLead(lead).join("\n"));
  return { ...lead, ...withRefs(tab.pagination.first("snapshot", lines, room)) };
}

export async function getText(
  context: ActionContext,
  { cursor, full }: ActionParams<"get_text">,
): Promise<ActionResult<"get_text">> {
  const { pagination } = context.tab;
  if (cursor) return pagination.next("get_text", cursor);
  await readWholeEditors(context);
  const outline = await readSteadily(context, { plain: true });
  const lines = await withPdfText(context, outline.lines);
  const caveats = { unread: await nameUnreadFrames(context), isStreaming: isStreaming(context, outline) };
  return { ...(full ? { lines } : pagination.first("get_text", forReply(lines))), ...caveats };
}

/** HTML is paginated as the pieces of one long line. */
function htmlIn({ pagination }: Tab, { lines, rest }: Page): string {
  const html = lines.map(renderVerbatim).join("");
  if (!rest) return html;
  const count = pagination.last(rest.count).reduce((sum, line) => sum + renderVerbatim(line).length, 0);
  return `${html}\n${renderRest({ ...rest, count }, "character")}`;
}

export async function getHtml(
  context: ActionContext,
  { cursor, full, outer = true, ...element }: ActionParams<"get_html">,
): Promise<ActionResult<"get_html">> {
  const { tab } = context;
  if (cursor) return { found: true, html: htmlIn(tab, tab.pagination.next("get_html", cursor)) };
  const located = await locateIfGiven(context, element);
  const html = await context.call(located?.frame ?? context.mainFrame, "html", located?.handle ?? null, outer);
  if (full) return { found: true, html };
  // Masked first, since the end of a page could cut a secret in two.
  const pieces = forReply([{ kind: "text", parts: [knownSecrets(context).mask(html)] }]);
  return { found: true, html: htmlIn(tab, tab.pagination.first("get_html", pieces)) };
}

export async function getAttribute(
  context: ActionContext,
  { name, ...element }: ActionParams<"get_attribute">,
): Promise<ActionResult<"get_attribute">> {
  const { frame, handle } = await locate(context, element);
  const result = await context.call(frame, "attributes", handle);
  if (name === undefined) return result;
  const value = Object.entries(result.attributes).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1];
  return { ...result, attribute: value ?? null };
}

export async function query(
  context: ActionContext,
  { selector, limit = QUERY_LIMIT }: ActionParams<"query">,
): Promise<ActionResult<"query">> {
  const { refs } = context.group;
  const chain = parseSelector(selector);
  const answers = await askAboutMatches(
    context,
    chain,
    async (frame, query) => ({ frame, ...(await context.call(frame, "listMatches", query, limit)) }),
    // Each frame has a first match of its own, and only one is meant.
    ({ total }) => total > 0 && chain.some(({ kind }) => kind === "nth"),
  );
  const matches = answers.flatMap(({ frame, matches }) => matches.map((match) => ({ frame, match })));
  const elements = matches.slice(0, limit).map(({ frame, match: { key, ...rest } }) => {
    refs.noteDocument(documentOf(key), context.tab.id, frame);
    return { ref: refs.refFor(key), ...rest };
  });
  const total = answers.reduce((sum, answer) => sum + answer.total, 0);
  const unread = await nameUnreadFrames(context);
  return { count: elements.length, total, elements, unread: unread.length > 0 ? unread : undefined };
}
