// What lies behind a `page`: its calls, and the events that their results tell of.
import type { Dialog, Effects, Notice } from "../../contract/actions/effects";
import type { ActionName } from "../../contract/actions/params";
import { wasAskedToStay } from "../leaving";
import { type Args, callTool, type Result, sleep } from "./host";
import { progress } from "./methods";
import { apiError, hasCode } from "./native";
import { Deadline, type Timeout } from "./waiting";

export type RequestSeen = Result<"read_events">["requests"][number];

/** What each event carries, before it is dressed as Playwright's object. */
export interface Happenings {
  dialog: Dialog;
  popup: { tabId: number };
  download: { name: string; endedBefore: number };
  filechooser: { selector: string | undefined };
  navigation: { url: string; status?: number };
  request: RequestSeen;
  response: RequestSeen;
  close: undefined;
}
export type EventName = keyof Happenings;

interface Happened {
  name: EventName;
  detail: unknown;
  at: number;
  isTaken?: boolean;
}

type Listener = (name: EventName, detail: unknown) => Promise<unknown> | undefined;
export type DownloadNotice = Extract<Notice, { type: "download" }>;

const MOST_EVENTS = 500;
/** A longer sleep is for something other than the page's drawing. */
const LONGEST_CUT_SLEEP_MS = 5000;
const LOOK_EVERY_MS = 100;
const ADD_HANDLER = "before the action, add page.once('dialog', (d) => d.accept()); or use browser_handle_dialog now";

export class Tab {
  isClosed = false;
  /** The element that `focus()` chose, where no tool could give it the focus ahead of a key. */
  keyTarget: string | undefined;
  /** Kept for the action that opened the dialog, since a handler need not await it. */
  dialogAnswer: Promise<unknown> | undefined;
  readonly endedDownloads: DownloadNotice[] = [];
  /** The events that a script listens for or awaits. Requests are read only if they are among them. */
  readonly wanted = new Set<EventName>();
  /** Gives a promise if the script has a handler for the event. */
  listener: Listener = () => undefined;
  #events: Happened[] = [];
  readonly #startedDownloads = new Set<string>();
  readonly #actionsTaken = new Set<string>();
  readonly #requestsSeen = new Set<string>();
  #lastAction = {
    startedAt: Date.now(),
    endedAt: Date.now(),
    isSettled: false,
    selector: undefined as string | undefined,
  };
  #url: string | undefined;
  #openDialog: Dialog | undefined;
  /** Until when the script meant to sleep, the last time that a sleep was cut short. */
  #sleepsUntil = 0;

  /** It has no `id` until the group's first page is opened. */
  constructor(public id: number | undefined) {}

  async read<Name extends ActionName>(name: Name, args: Args<Name>): Promise<Result<Name>> {
    if (this.id === undefined && name !== "open")
      throw apiError("no_group", "no page is open yet", "begin with page.goto(url)");
    try {
      const result = await callTool(name, name === "open" ? args : { ...args, tabId: this.id });
      if (name === "open") this.id = (result as Result<"open">).tabId;
      await this.#follow((result as { effects?: Effects }).effects);
      return result;
    } catch (error) {
      if (!hasCode(error, /^dialog_open$/) || (error.failure.outcome ?? "not_done") !== "not_done") throw error;
      // The dialog came between two calls, or before its handler was added.
      const wasKnown = this.#openDialog !== undefined;
      await this.poll();
      if (wasKnown && this.#openDialog) await this.listener("dialog", this.#openDialog);
      if (this.#openDialog) throw Object.assign(error, { failure: { ...error.failure, advice: ADD_HANDLER } });
      return this.read(name, args);
    }
  }

  async act<Name extends ActionName>(name: Name, args: Args<Name>): Promise<Result<Name>> {
    const signature = JSON.stringify([name, args]);
    if (this.#actionsTaken.has(signature)) await this.finishSleep();
    this.#actionsTaken.add(signature);
    const { selector } = args as { selector?: string };
    const action = { startedAt: Date.now(), endedAt: Number.POSITIVE_INFINITY, isSettled: false, selector };
    this.#lastAction = action;
    if (name !== "press_key") this.keyTarget = undefined;
    try {
      const result = await this.read(name, args);
      action.isSettled = (result as { effects?: Effects }).effects?.isBusy === false;
      if (this.#wantsRequests && !this.isClosed) await this.poll();
      return result;
    } finally {
      action.endedAt = Date.now();
    }
  }

  /** Like `act`, for a call that leaves the page, which the page may ask about. */
  async leave<Name extends "open" | "navigate" | "reload" | "back" | "forward">(
    name: Name,
    args: Args<Name>,
  ): Promise<{ url: string; status?: number }> {
    const result = (await this.act(name, args)) as Result<"navigate">;
    if (!wasAskedToStay(result.effects)) return result;
    if (this.#openDialog) throw apiError("dialog_open", "the page has unsaved changes, and was not left", ADD_HANDLER);
    const { effects } = (await this.dialogAnswer) as Result<"handle_dialog">;
    if (!effects?.navigation) throw apiError("navigation_failed", "the page was not left, as its dialog was dismissed");
    return effects.navigation;
  }

  get actedAt(): number {
    return this.#lastAction.startedAt;
  }

  answerDialog(accept: boolean, promptText?: string): Promise<unknown> {
    this.#openDialog = undefined;
    this.dialogAnswer = this.read("handle_dialog", { accept, promptText });
    return this.dialogAnswer;
  }

  /** Learns what has happened since the last action. */
  async poll(): Promise<Result<"read_events">> {
    const result = await this.read("read_events", { withRequests: this.#wantsRequests });
    const { page, requests, dialog } = result;
    const [time, wasDialogOpen] = [Date.now(), this.#openDialog !== undefined];
    this.#openDialog = dialog;
    if (dialog && !wasDialogOpen) await this.#emit("dialog", dialog);
    const isNewPage = time - page.ageMs > Math.max(this.#lastAction.endedAt, this.#latest("navigation"));
    if (page.isParsed && (isNewPage || page.url !== (this.#url ?? page.url))) await this.#emit("navigation", page);
    if (page.isParsed) this.#url = page.url;
    for (const request of requests) {
      for (const name of request.status ? (["request", "response"] as const) : (["request"] as const)) {
        const key = `${name} ${request.ts} ${request.method} ${request.url}`;
        if (this.#requestsSeen.has(key)) continue;
        this.#requestsSeen.add(key);
        await this.#emit(name, request, time - request.ageMs);
      }
    }
    return result;
  }

  /** An action waits for what it causes, so a wait that comes after it also takes the events of that action. */
  async waitFor<Name extends EventName>(
    name: Name,
    isWanted: (detail: Happenings[Name]) => unknown,
    options?: Timeout,
  ): Promise<Happenings[Name]> {
    const [actionBefore, deadline] = [this.#lastAction, new Deadline("wait", options, this)];
    let since = Date.now();
    this.wanted.add(name);
    await sleep(0);
    for (;;) {
      const isScriptWaiting = progress.busy === 0;
      if (this.#lastAction === actionBefore && (isScriptWaiting || actionBefore.endedAt > since))
        since = actionBefore.startedAt;
      const take = async (): Promise<Happened | undefined> => {
        const open = this.#events.filter((event) => event.name === name && event.at >= since && !event.isTaken);
        for (const event of open)
          if (await isWanted(event.detail as Happenings[Name])) return Object.assign(event, { isTaken: true });
        return undefined;
      };
      const event = (await take()) ?? (isScriptWaiting && !this.isClosed ? await this.poll().then(take) : undefined);
      if (event) return event.detail as Happenings[Name];
      if (!(await deadline.allowsRetry()) && isScriptWaiting)
        throw apiError("timeout", `no such ${name} came in ${deadline.waited}`);
      if (!isScriptWaiting) await sleep(5);
    }
  }

  /** The navigation of a `goto` is not what a later wait is for, unless the page has sent the tab on. */
  takeNavigationTo(url: string): void {
    const latest = this.#events.findLast(({ name }) => name === "navigation");
    if (latest && this.#url === url) latest.isTaken = true;
  }

  /** A page that cannot be asked, as under a dialog, may. */
  mayChangeWithin(ms: number): Promise<boolean> {
    return callTool("read_activity", { ms, tabId: this.id }).then(
      ({ mayChange }) => mayChange,
      () => true,
    );
  }

  /** A sleep just after an action is cut short if nothing in the page could change meanwhile. */
  async sleep(ms: number): Promise<void> {
    const until = Date.now() + ms;
    const { isSettled } = this.#lastAction;
    this.#lastAction.isSettled = false;
    for (let left = ms; left > 0; left = until - Date.now()) {
      if (!isSettled || ms > LONGEST_CUT_SLEEP_MS || left < LOOK_EVERY_MS) {
        await sleep(left);
        break;
      }
      if (!(await this.mayChangeWithin(left))) {
        this.#sleepsUntil = until;
        break;
      }
      await sleep(LOOK_EVERY_MS);
    }
    if (this.id !== undefined && !this.isClosed && this.wanted.size > 0) await this.poll();
  }

  /** Before a page is loaded again or an action repeated, as in polling: the sleep may have been for the server. */
  async finishSleep(url = this.#url): Promise<void> {
    if (url === this.#url && this.#sleepsUntil > Date.now()) await sleep(this.#sleepsUntil - Date.now());
  }

  get #wantsRequests(): boolean {
    return this.wanted.has("request") || this.wanted.has("response");
  }

  #latest(name: EventName): number {
    return this.#events.findLast((event) => event.name === name)?.at ?? 0;
  }

  async #emit<Name extends EventName>(name: Name, detail: Happenings[Name], at = Date.now()): Promise<void> {
    if (this.#events.push({ name, detail, at }) > MOST_EVENTS) this.#events.shift();
    await this.listener(name, detail);
  }

  async #follow(effects: Effects | undefined): Promise<void> {
    if (effects?.navigation) {
      this.#url = effects.navigation.url;
      await this.#emit("navigation", effects.navigation);
    }
    for (const notice of effects?.notices ?? []) await this.#followNotice(notice);
  }

  #followNotice(notice: Notice): Promise<void> | undefined {
    switch (notice.type) {
      case "dialogWaiting":
        this.#openDialog = notice.dialog;
        return this.#emit("dialog", notice.dialog);
      case "alertDismissed":
        return this.#emit("dialog", { kind: "alert", message: notice.message, defaultText: "" });
      case "tabOpened":
        return this.#emit("popup", notice);
      case "fileChooser":
        return this.#emit("filechooser", { selector: this.#lastAction.selector });
      case "tabClosed":
        this.isClosed ||= notice.tabId === this.id;
        return this.isClosed ? this.#emit("close", undefined) : undefined;
      case "download": {
        const [isKnown, endedBefore] = [this.#startedDownloads.delete(notice.name), this.endedDownloads.length];
        if (notice.state === "started") this.#startedDownloads.add(notice.name);
        else this.endedDownloads.push(notice);
        return isKnown ? undefined : this.#emit("download", { name: notice.name, endedBefore });
      }
      default:
        return undefined;
    }
  }
}
