// Sets up a script's globals, and runs it.
import { escapeInSelector } from "../../contract/selectors/escape";
import { literally, quote } from "../../contract/text";
import type { Failure, ScriptSource } from "../messages";
import { Dialog } from "./dialog";
import { Expectation, expect } from "./expect";
import { Poll } from "./expect-retry";
import { ValueExpectation } from "./expect-value";
import { Download, FileChooser } from "./files";
import { Finder, FrameLocator } from "./finder";
import { Frame, PageDocument } from "./frame";
import { clearTimer, deliver, readNow, setTimer, sleep } from "./host";
import { Keyboard, Mouse, shortcut } from "./input";
import { addLocales } from "./locale";
import { Locator } from "./locator";
import { finishUnawaited, lineIn, offer, progress } from "./methods";
import { standInFor } from "./missing";
import { ApiError, apiError, native } from "./native";
import { HeaderMethods, Request, Response } from "./network";
import { Context, context, Page, pageOf } from "./page";
import { printed, printedTogether } from "./print";
import { ScriptURL, ScriptURLSearchParams } from "./url";
import { WebMcp } from "./webmcp";

const OFFERED = {
  page: [Finder, PageDocument, Page],
  locator: [Locator, FrameLocator],
  frame: [Frame],
  context: [Context],
  keyboard: [Keyboard],
  mouse: [Mouse],
  dialog: [Dialog],
  download: [Download],
  fileChooser: [FileChooser],
  webmcp: [WebMcp],
  request: [HeaderMethods, Request],
  response: [Response],
  expect: [ValueExpectation, Expectation, Poll],
};

function failureOf(error: unknown): Failure {
  if (error instanceof ApiError) return { line: lineIn(error.stack), ...error.failure, ...error.place };
  const isError = error instanceof Error;
  const missing = error instanceof ReferenceError ? /\w+/.exec(error.message)?.[0] : undefined;
  // The script may have put a page's words into its error.
  const message = error === null ? "it ran out of memory" : quote(printed(error), 1000);
  return {
    code: "script_error",
    message,
    advice: missing && standInFor(missing),
    line: isError ? lineIn(error.stack) : undefined,
  };
}

function end(value: string | undefined, ...thrown: unknown[]): void {
  const [error] = thrown;
  const passedOver = progress.failedActions.filter((each) => each !== error).map(failureOf);
  native("end", { value, failure: thrown.length > 0 ? failureOf(error) : undefined, passedOver });
}

const fail = (error: unknown): void => end(undefined, error);

function log(...values: unknown[]): void {
  native("log", printedTogether(values));
}

function guarded(callback: (...args: unknown[]) => unknown, args: unknown[]): () => void {
  return () => void (async () => callback(...args))().catch(fail);
}

function setInterval(callback: () => unknown, ms: number, ...args: unknown[]): number {
  const tick = (): void => {
    setTimer(tick, ms, id);
    guarded(callback, args)();
  };
  const id = setTimer(tick, ms);
  return id;
}

async function run(script: () => Promise<unknown>, tabId: number | undefined): Promise<string | undefined> {
  const { tabs, activeTabId } = readNow("read_tabs");
  if (tabId !== undefined && !tabs.some((tab) => tab.tabId === tabId))
    throw apiError("no_tab", `the group has no tab ${tabId}`, "see browser_tabs");
  const page = pageOf(tabId ?? activeTabId);
  Object.assign(globalThis, { page });
  const given = await script();
  const value = typeof given === "function" ? await given(page) : given;
  // An action that the script forgot to await is still meant to happen, and may lead to another.
  await finishUnawaited(() => sleep(5));
  return value === undefined ? undefined : value === "" ? '""' : printed(value) || undefined;
}

for (const [noun, classes] of Object.entries(OFFERED)) for (const offered of classes) offer(noun, offered);

Object.assign(RegExp, { escape: literally });
addLocales();

Object.assign(globalThis, {
  context,
  expect,
  console: { log, info: log, warn: log, error: log, debug: log, dir: log, table: log },
  CSS: { escape: (text: unknown) => escapeInSelector(String(text)) },
  URL: ScriptURL,
  URLSearchParams: ScriptURLSearchParams,
  setTimeout: (callback: () => unknown, ms: number, ...args: unknown[]) => setTimer(guarded(callback, args), ms),
  setInterval,
  clearTimeout: clearTimer,
  clearInterval: clearTimer,
  atob: (text: string) => native("atob", text),
  btoa: (text: string) => native("btoa", text),
  sandbox: {
    deliver,
    fail,
    start(script: () => Promise<unknown>, given: string): void {
      const { tabId, params = {} }: Omit<ScriptSource, "code"> = JSON.parse(given);
      Object.assign(globalThis, { params });
      shortcut.modifier = native("shortcutModifier");
      run(script, tabId).then((value) => end(value), fail);
    },
  },
});
