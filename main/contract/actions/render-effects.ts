// The one place where effects become sentences. Nothing reads these back.

import { counted, quote, shorten, showUrl } from "../text";
import { adviceOnPrompt, describePrompt } from "./browser-prompts";
import {
  type Dialog,
  type Effects,
  type Excerpt,
  hasChanges,
  type Look,
  type LookChange,
  type Notice,
  type PageInfo,
  type UnreadFrame,
} from "./effects";
import { withoutRefs } from "./line-parts";
import { quoted, withoutFalseRefs } from "./quoting";
import { renderLine } from "./render-lines";

/** A person's account leaves out the advice on which tool to call next. */
export type Reader = "agent" | "person";

type Sentence = [fact: string, advice?: string];

const LONGEST_REMOVAL = 80;
const LONGEST_PHRASE = 300;
const AROUND_PHRASE = 40;
const STILL_BUSY: Sentence = ["The page is still busy", "browser_wait can wait for a text"];
const STILL_STREAMING: Sentence = [
  "The page is still writing, so its text may be incomplete",
  "browser_wait with only ms waits for the rest",
];
const WHY_UNREAD = { unresponsive: "is not responding", blocked: "is blocked for you", failed: "did not load" };

export function headline({ title, url, status }: PageInfo, longestUrl = 300): string {
  return [title && quote(title), showUrl(url, longestUrl), status && `(HTTP ${status})`].filter(Boolean).join(" ");
}

export function describeDialog({ kind, message, defaultText }: Dialog): string {
  if (kind === "beforeunload") return "a beforeunload dialog asks whether to leave the page";
  return `a ${kind} dialog is waiting: ${quote(message, 500)}${defaultText && ` (default ${quote(defaultText)})`}`;
}

function aroundPhrase({ text, start, end }: { text: string; start: number; end: number }): string {
  const from = Math.max(0, start - AROUND_PHRASE);
  const length = Math.min(end - start, LONGEST_PHRASE) + 2 * AROUND_PHRASE;
  return `${from > 0 ? "…" : ""}${shorten(text.slice(from), length)}`;
}

function sentenceOf(notice: Notice): Sentence {
  switch (notice.type) {
    case "tabOpened": {
      const where = notice.refusal ? `was kept from loading, as ${notice.refusal}` : `opened: ${headline(notice)}`;
      return [`New tab ${where}`, `its tabId is ${notice.tabId}`];
    }
    case "tabClosed":
      return [`Tab ${notice.tabId} closed.`];
    case "tabsReopened": {
      const tabs = `${counted(notice.tabIds.length, "tab")} reopened (tabId ${notice.tabIds.join(", ")})`;
      const failed = notice.notLoaded?.length ? ` The page did not load in tabId ${notice.notLoaded.join(", ")}.` : "";
      return [`The browser had closed. It is back with ${tabs}; old refs and unsaved input are gone.${failed}`];
    }
    case "download": {
      const name = quote(notice.name);
      if (notice.state === "started") return [`Still downloading ${name}`, "a later reply gives its path"];
      return [notice.state === "saved" ? `Downloaded ${name} to ${notice.path}` : `The download of ${name} failed`];
    }
    case "popupBlocked":
      return [`The browser blocked a popup: ${showUrl(notice.url, 300)}`, "browser_open can open that address"];
    case "popupClosed":
      return [`The popup in tab ${notice.tabId} has closed.`];
    case "browserPrompt":
      return [`Browser prompt: ${describePrompt(notice.prompt)}`, adviceOnPrompt(notice.prompt)];
    case "dialogWaiting":
      return [`Not finished: ${describeDialog(notice.dialog)}`, "answer it with browser_handle_dialog."];
    case "alertDismissed":
      return [`Alert, now dismissed: ${quote(notice.message, 500)}`];
    case "pressOnly":
      return [`There was a press but no click on ${notice.element}, as it was then gone or covered.`];
    case "fileChooser":
      return ["That asks for a file", "use browser_upload on it"];
    case "requestFailed":
      return [`A request failed: ${notice.method} ${showUrl(notice.url, 120)} (${notice.status ?? notice.error})`];
    case "formInvalid":
      return [`The form was not sent: ${notice.field} says ${quote(notice.message)}`];
    case "shownBriefly":
      return [`Shown for a moment: ${quote(notice.text, 300)}`];
    case "selected":
      return [`Selected ${quoted(shorten(notice.text.slice(notice.start, notice.end), LONGEST_PHRASE))}`];
    case "edited":
      return [`It now reads ${quoted(aroundPhrase(notice))}`];
    case "notLeft":
      return [`The focus is still in ${notice.field}`, "press Enter or Tab if it needs saving"];
    case "reformatted":
      return [`The page took the text of ${notice.field}, and then added to it or laid it out anew`];
    case "webMcpTools": {
      const names = notice.names.map((name) => quote(name, 60)).join(", ");
      const advice = "in browser_run, page.webmcp.tools() describes them and .callTool(name, input) calls one";
      return [`The page offers tools: ${names}${notice.more > 0 ? ` and ${notice.more} more` : ""}`, advice];
    }
    case "webMcpFormFilled":
      return ["The form was not sent: the page's tool only filled it in", "press its button"];
    case "humanCheck": {
      const advice = "if it is in your way, do not try to pass it: browser_hand_over asks the person to";
      return [`The page seems to have a check for humans${notice.maker && ` (${notice.maker})`}`, advice];
    }
    case "executorLimit":
      return [notice.text];
  }
}

function say([fact, advice]: Sentence, reader: Reader): string {
  return advice && reader === "agent" ? `${fact}; ${advice}` : fact;
}

function renderLook(notice: Notice): string[] {
  if (!("look" in notice) || !notice.look) return [];
  const { lines, more } = notice.look;
  const argument = notice.type === "download" ? "file" : "tabId";
  const rest = `(Not shown: ${lines.length > 0 ? counted(more, "more line") : "its text"}; use browser_snapshot with ${argument}.)`;
  const hasText = lines.length > 1;
  return [...lines.map(renderLine), ...(more > 0 ? [rest] : hasText ? ["(end of document)"] : [])];
}

export function renderNotices(notices: Notice[], reader: Reader = "agent"): string[] {
  return notices.map((notice) =>
    [say(sentenceOf(notice), reader), ...(reader === "agent" ? renderLook(notice) : [])].join("\n"),
  );
}

function addedLines({ lines, more }: Excerpt, reader: Reader): string[] {
  const shown = (reader === "agent" ? lines : lines.map(withoutRefs)).map(renderLine);
  return more > 0
    ? [...shown, `(${say([counted(more, "more changed line"), "use browser_snapshot"], reader)}.)`]
    : shown;
}

function removedLine({ lines, more }: Excerpt): string {
  const rest = more > 0 ? [counted(more, lines.length > 0 ? "more line" : "line")] : [];
  const starts = lines.map((line) => withoutFalseRefs(shorten(renderLine(line), LONGEST_REMOVAL)));
  return `Gone: ${[...starts, ...rest].join("; ")}`;
}

export function describeUnread(frames: UnreadFrame[]): string {
  return frames.map(({ name, why }) => `${name ? `frame ${quote(name)}` : "a frame"} ${WHY_UNREAD[why]}`).join("; ");
}

/** The line that ends a reading, search or wait that passed over these frames. */
export function renderUnread(frames: UnreadFrame[] = []): string[] {
  return frames.length > 0 ? [`(Not read: ${describeUnread(frames)}.)`] : [];
}

export function renderStreaming(isStreaming: boolean | undefined, reader: Reader = "agent"): string[] {
  return isStreaming ? [`(${say(STILL_STREAMING, reader)}.)`] : [];
}

/** What can be claimed of an action that changed no line. */
export function describeNoChange({ look }: Effects): string {
  if (look?.changes.length) return "only the look changed";
  return look?.isComplete ? "nothing visible changed" : "no text changed, and the look could not be compared";
}

function lookLine({ lines, at, what }: LookChange): string {
  const place = [...lines.map((line) => renderLine(line).trim()), at && `at ${at.x},${at.y}`].filter(Boolean).join(" ");
  return `Look: ${place || "the page"}: ${what.join(", ")}`;
}

function lookLines({ changes, more, picture }: Look): string[] {
  const { x, y, width, height } = picture?.area ?? {};
  return [
    ...changes.map(lookLine),
    more > 0 ? `(${counted(more, "more place")} changed.)` : "",
    picture ? `(Pictured: ${width}x${height} from ${x},${y}.)` : "",
  ];
}

/** `otherwise` stands in for effects that hold no change. */
export function renderEffects(effects: Effects, otherwise = "", reader: Reader = "agent"): string {
  const { navigation, notices, added, removed, isBusy, isStreaming, look } = effects;
  const lines = [
    !hasChanges(effects) && otherwise,
    navigation && (navigation.isNewDocument ? headline(navigation) : `Now at ${headline(navigation)}`),
    ...renderNotices(notices, reader),
    added && addedLines(added, reader).join("\n"),
    removed && removedLine(removed),
    ...(look ? lookLines(look) : []),
    isBusy && !isStreaming && `(${say(STILL_BUSY, reader)}.)`,
    ...renderStreaming(isStreaming, reader),
  ];
  return lines.filter(Boolean).join("\n");
}
