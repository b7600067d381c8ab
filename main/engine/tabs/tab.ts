import type { Dialog, Notice } from "../../contract/actions/effects";
import type { TabInfo } from "../../contract/actions/groups";
import type { Line } from "../../contract/actions/lines";
import type { ConsoleEntry } from "../../contract/actions/results";
import { Emitter } from "../../contract/emitter";
import { TabPdfs } from "../documents/tab-pdfs";
import type { PageOutline } from "../injected/snapshot/outline";
import { Moments } from "../pictures/moments";
import type { Cover, TabEvent, TabPort } from "../port";
import { ENGAGED_MS, POPUP_MS } from "../run/timeouts";
import { Pagination } from "../snapshot/pagination";
import { failureNotice, noteRetry } from "./failed-requests";
import { LogSources } from "./log-sources";
import { Navigation } from "./navigation";
import { AnnouncedPopups } from "./popups";
import { Requests } from "./requests";

const CONSOLE_LENGTH = 100;
const MOST_NOTICES = 10;

/** What is known of one tab, kept up by its port's events. */
export class Tab {
  readonly navigation: Navigation;
  readonly requests = new Requests();
  readonly console: ConsoleEntry[] = [];
  readonly logSources: LogSources;
  title = "";
  /** The tab that went down with the browser and that this one replaces, until its page has loaded again. */
  replaces: TabInfo | undefined;
  dialog: Dialog | undefined;
  cover: Cover | undefined;
  health: "well" | "hung" | "crashed" | "closed" = "well";
  /** What happened that an outline does not show, until a reply tells it. */
  notices: Notice[] = [];
  /** Since then, the page has changed only by itself. */
  lastInputEndedAt = 0;
  popups: Tab[] = [];
  popupExpectedUntil = 0;
  readonly announcedPopups = new AnnouncedPopups();
  readonly downloads = new Map<string, string>();
  downloadsStarted = 0;
  /** The last request of a whole page that was refused, and why. */
  refusal: { url: string; reason: string } | undefined;
  fileChooser: Extract<TabEvent, { type: "fileChooser" }> | undefined;
  /** The outline that the agent was last told of, and the document that it came from. */
  known: { lines: Line[]; busySigns: number; commits: number; url: string } | undefined;
  /** What a script's latest action brought up. These lines get refs only if the script's reply comes to show them. */
  unreadLines: Line[] = [];
  /** A large page's last reading, with the browser's count of style and layout passes from just before it. */
  reading: { page: PageOutline<Line> & { readAt: number }; renderings: string } | undefined;
  readonly moments = new Moments();
  readonly pdfs = new TabPdfs();
  readonly pagination = new Pagination();
  /** Fires after every event, and when an action on the tab ends. */
  readonly changed = new Emitter();
  #actionsRunning = 0;
  #restTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly port: TabPort,
    readonly opener?: Tab,
  ) {
    this.navigation = new Navigation(port.mainFrame);
    this.logSources = new LogSources(port.mainFrame);
  }

  get id(): number {
    return this.port.id;
  }

  get info(): TabInfo {
    return { tabId: this.id, url: this.navigation.url, title: this.title };
  }

  /** As its group lists and saves it. A replacement starts blank, and the address that it is to load is kept nowhere else. */
  get listing(): TabInfo {
    return this.replaces ? { ...this.replaces, tabId: this.id } : this.info;
  }

  get isInUse(): boolean {
    return this.#actionsRunning > 0;
  }

  addNotice(notice: Notice): void {
    if (this.notices.length < MOST_NOTICES) this.notices.push(notice);
  }

  /** All that has happened since the last reply. Each notice is handed out once. */
  takeNotices(): Notice[] {
    const opened = this.popups.filter(({ health }) => health !== "closed");
    const notices: Notice[] = [
      ...this.notices,
      ...opened.map(({ info, navigation, refusal }): Notice => {
        return { type: "tabOpened", ...info, status: navigation.page?.status, refusal: refusal?.reason };
      }),
      ...Array.from(this.downloads.values(), (name): Notice => ({ type: "download", name, state: "started" })),
    ];
    if (Date.now() >= this.popupExpectedUntil) notices.push(...this.announcedPopups.takeBlocked());
    if (this.fileChooser) notices.push({ type: "fileChooser" });
    this.notices = [];
    this.popups = [];
    this.downloads.clear();
    this.fileChooser = undefined;
    return notices;
  }

  /** Keeps the tab engaged until shortly after the returned function is called. */
  engage(): () => void {
    clearTimeout(this.#restTimer);
    this.#actionsRunning++;
    this.port.engage(true);
    this.#dismissAlert();
    return () => {
      if (--this.#actionsRunning === 0) this.#restTimer = setTimeout(() => this.port.engage(false), ENGAGED_MS);
    };
  }

  /** Gives the tab back to the person as it was. The next caller has seen none of it. */
  release(): void {
    this.known = undefined;
    this.unreadLines = [];
    this.moments.current = undefined;
    this.reading = undefined;
    this.pagination.forget();
    this.port.release();
  }

  /** An alert has only one answer. Between calls it stays up, since the person may be the one who caused it. */
  #dismissAlert(): void {
    if (this.dialog?.kind !== "alert" || this.#actionsRunning === 0) return;
    this.addNotice({ type: "alertDismissed", message: this.dialog.message });
    this.dialog = undefined;
    this.port.answerDialog(true).catch(() => {});
  }

  handleEvent(event: TabEvent): void {
    this.navigation.handleEvent(event);
    this.pdfs.handleEvent(event);
    switch (event.type) {
      case "committed":
        this.requests.newDocument();
        this.title = "";
        this.health = "well";
        break;
      case "titled":
        this.title = event.title;
        break;
      case "requested": {
        const entry = this.requests.requested(event, this.navigation.url);
        if (entry) this.logSources.noteRequest(entry, event, this.navigation.url);
        break;
      }
      case "responded": {
        const entry = this.requests.responded(event.id, event.status, event.isStream);
        if (entry && event.status < 400) noteRetry(this.notices, entry);
        break;
      }
      case "finished": {
        const failed = this.requests.finished(event.id, event.error, this.port.mainFrame);
        if (failed) this.addNotice(failureNotice(failed, this.navigation.url));
        break;
      }
      case "refused":
        this.refusal = event;
        break;
      case "dialog":
        this.dialog = event.dialog;
        this.#dismissAlert();
        break;
      case "console":
        this.logSources.noteConsole(event, this.navigation.url);
        if (this.console.push(event.entry) > CONSOLE_LENGTH) this.console.shift();
        break;
      case "prompt": {
        const notice: Notice = { type: "browserPrompt", prompt: event.prompt };
        if (!this.notices.some((told) => JSON.stringify(told) === JSON.stringify(notice))) this.addNotice(notice);
        break;
      }
      case "covered":
        this.cover = event.cover;
        break;
      case "popup":
        this.announcedPopups.arrived();
        break;
      case "popupComing":
        if (event.opening) this.announcedPopups.announced(event.opening.url, event.opening.hasGesture);
        this.popupExpectedUntil = Date.now() + POPUP_MS;
        break;
      case "download":
        this.#handleDownload(event);
        break;
      case "fileChooser":
        this.fileChooser = event;
        break;
      case "noted":
        this.addNotice({ type: "executorLimit", text: event.text });
        break;
      case "crashed":
      case "closed":
        this.health = event.type;
        this.dialog = undefined;
        clearTimeout(this.#restTimer);
        break;
    }
    this.changed.emit();
    this.opener?.changed.emit();
  }

  #handleDownload({ id, name, state, path }: Extract<TabEvent, { type: "download" }>): void {
    // A tab that was opened only for a download closes before anyone asks it.
    const { downloads, notices } = this.navigation.commits === 0 && this.opener ? this.opener : this;
    (this.moments.current ?? this.opener?.moments.current)?.note({ type: "download", id, name, state, path });
    if (state === "started") {
      downloads.set(id, name);
      this.downloadsStarted++;
    } else {
      downloads.delete(id);
      notices.push({ type: "download", name, state, path });
    }
  }
}
