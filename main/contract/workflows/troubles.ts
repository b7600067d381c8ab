// The signs, in what an action brought about, that the site did not take it. The action itself succeeded.
import { z } from "zod";
import type { Effects, Notice } from "../actions/effects";
import { controlsOf, isSpan, textOfSpan } from "../actions/line-parts";
import type { Line } from "../actions/lines";
import type { ActedElement } from "../actions/result-parts";
import { quote } from "../text";
import { readsAsRefusal } from "./refusal-guesses";

export const Trouble = z.object({
  kind: z.enum(["page", "request", "download", "form", "refusal"]),
  /** An address, after its method if it is a request's, or the page's words. A step's `allow` is compared with this. */
  about: z.string(),
  message: z.string(),
  /** The HTTP status of a page or a request. */
  status: z.int().optional(),
});
export type Trouble = z.infer<typeof Trouble>;

/** How a page or a request failed, as an entry of `allow` ends with it. */
export function answerTo({ status }: Trouble): string {
  return String(status ?? "unanswered");
}

/** The entry of `allow` for just this trouble. */
export function allowanceOf(trouble: Trouble): string {
  return /^(page|request)$/.test(trouble.kind) ? `${trouble.about} ${answerTo(trouble)}` : trouble.about;
}

/** A call only `looks` at a site, `fills in` a form that is yet to be sent, or may `send` something. */
export type Reach = "looks" | "fills in" | "sends";

/** A guess: the job does not depend on these. */
const MEASURING = /\b(analytics|telemetry|beacon|metrics|rum|sentry|envelope|csp-report|[gj]\/collect)\b/i;
const MOST_LINES_OF_MESSAGE = 3;
const MOST_LINES_OF_ERROR_PAGE = 25;
const MOST_MESSAGES = 12;

function errorPage({ url, status = 0 }: { url: string; status?: number | undefined }): Trouble[] {
  return status >= 400 ? [{ kind: "page", about: url, message: `${url} answered with HTTP ${status}`, status }] : [];
}

function failedRequest(notice: Extract<Notice, { type: "requestFailed" }>, { navigation }: Effects): Trouble[] {
  const { method, url, status, error, isThirdParty, wasRetried } = notice;
  const isReading = method === "GET" || method === "HEAD";
  // After 401 a page renews its token and asks again. Another write that succeeds may be of another item.
  const isMadeUpFor = wasRetried && (isReading || status === 401);
  const isAside = isReading ? isThirdParty || navigation?.isNewDocument : isThirdParty && status === undefined;
  if (isMadeUpFor || isAside || MEASURING.test(url)) return [];
  const answer = status ? `was answered with HTTP ${status}` : `got no answer (${error})`;
  return [{ kind: "request", about: `${method} ${url}`, message: `its request to ${url} ${answer}`, status }];
}

function troublesOf(notice: Notice, effects: Effects): Trouble[] {
  if (notice.type === "requestFailed") return failedRequest(notice, effects);
  if (notice.type === "tabOpened") return errorPage(notice);
  if (notice.type === "download" && notice.state === "failed")
    return [{ kind: "download", about: notice.name, message: `the download of ${quote(notice.name)} failed` }];
  if (notice.type !== "formInvalid") return [];
  const message = `the form was not sent: ${notice.field} says ${quote(notice.message)}`;
  return [{ kind: "form", about: notice.message, message }];
}

/** A message may have a button that closes it. A line with a link or in a table is content. */
function messageIn(line: Line): string[] {
  if (!("parts" in line) || controlsOf(line).some(({ role }) => role !== "button" && role !== "")) return [];
  return [line.parts.filter(isSpan).map(textOfSpan).join("").trim()].filter(Boolean);
}

function refusals({ navigation, notices, added }: Effects, [control]: ActedElement[]): Trouble[] {
  const lines = added?.lines ?? [];
  // What an article or a discussion says is no answer to the link that led there.
  const isContent = navigation && control?.role === "link" && lines.length > MOST_LINES_OF_ERROR_PAGE;
  const isAlone = !navigation && lines.length <= MOST_LINES_OF_MESSAGE;
  const passing = notices.flatMap((notice) =>
    notice.type === "alertDismissed" ? notice.message : notice.type === "shownBriefly" ? notice.text : [],
  );
  const said = [...passing, ...(isContent ? [] : lines.flatMap(messageIn).slice(0, MOST_MESSAGES))]
    .filter((text) => text !== control?.name && readsAsRefusal(text, isAlone))
    .map((text) => ({ about: text, message: `the page answered ${quote(text)}, which reads as a refusal` }));
  const marked = (navigation && control?.role === "link" ? [] : lines.flatMap(controlsOf))
    .filter(({ states }) => states?.includes("invalid"))
    .map(({ name = "" }) => ({ about: name, message: `the page marked the field ${quote(name)} as invalid` }));
  return [...said, ...marked].map((trouble) => ({ kind: "refusal", ...trouble }));
}

/** The surest first. */
export function troublesIn(effects: Effects, reach: Reach, acted: ActedElement[]): Trouble[] {
  const page = effects.navigation ? errorPage(effects.navigation) : [];
  if (reach === "looks") return page;
  const noticed = effects.notices.flatMap((notice) => troublesOf(notice, effects));
  // While a form is half filled in, its messages are about what is still to come.
  return [...page, ...noticed, ...(reach === "sends" ? refusals(effects, acted) : [])];
}
