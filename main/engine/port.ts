// All that the engine needs from a browser. A port that lacks something throws a ToolError `unsupported`.

import type { BrowserPrompt, UntrustedCertificate } from "../contract/actions/browser-prompts";
import type { Dialog } from "../contract/actions/effects";
import type { Exchange } from "../contract/actions/exchange";
import type { ActionParams } from "../contract/actions/params";
import type { PageReport } from "../contract/actions/person-input";
import type { ConsoleEntry, Cookie, Rect } from "../contract/actions/results";
import type { WebMcpTool } from "../contract/actions/webmcp";
import type { Limits } from "../contract/sites";
import type { PrintOptions } from "../contract/tools/documents";
import type { PageAnswer, PageMethod } from "./injected/api";
import type { ElementHandle } from "./injected/identity/handles";
import type { Point } from "./point";

export type FrameId = string;

export type { Point };

export type MouseButton = "left" | "middle" | "right";

/** In the tab's viewport. `button` on a move is the one held down. `cancel` lets go with no drop. */
export interface MouseInput extends Point {
  type: "move" | "down" | "up" | "cancel" | "wheel";
  button?: MouseButton | undefined;
  clicks?: number;
  modifiers?: Key["modifiers"];
  deltaX?: number;
  deltaY?: number;
}

export interface Key {
  key: string;
  code: string;
  keyCode: number;
  /** What the key types, if anything. */
  text?: string;
  modifiers: ("Alt" | "Control" | "Meta" | "Shift")[];
  /** The editing command of a shortcut, such as selectAll. */
  command?: string;
}

export type KeyInput = ({ type: "down" | "up" } & Key) | { type: "insert"; text: string };

export interface RequestStart {
  id: string;
  frame: FrameId;
  method: string;
  url: string;
  /** In lower case, as CDP names it: document, fetch, xhr, script, stylesheet, image and so on. */
  kind: string;
  /** Absent if the port has not kept the request. */
  read?(withResponseBody: boolean): Promise<Exchange>;
}

export type ToolOutcome = { output: unknown } | { error: string };

/** A tool that a page offers through WebMCP. */
export interface OfferedTool extends WebMcpTool {
  /** It fills a form in, and leaves the sending to someone else. */
  onlyFillsForm: boolean;
  start(input: object): Promise<{ outcome: Promise<ToolOutcome>; cancel(): void }>;
}

/** One of the browser's own prompts, which keeps all input from the page. */
export interface Cover {
  prompt: BrowserPrompt;
  dismiss(): Promise<void>;
}

export interface CertificateWarning {
  certificate: UntrustedCertificate;
  /** Absent when the browser lets nobody past. */
  pass?(): Promise<void>;
}

/** `navigating`, `committed`, `moved`, `parsed` and `loaded` are about the main frame. */
export type TabEvent =
  | { type: "navigating" }
  | { type: "committed"; url: string; isErrorPage: boolean }
  | { type: "moved"; url: string }
  | { type: "parsed" }
  | { type: "loaded" }
  | { type: "titled"; title: string }
  | ({ type: "requested" } & RequestStart)
  /** `checkedBy` is the maker of a check for humans that came in place of what was asked for. */
  | { type: "responded"; id: string; status: number; isStream: boolean; checkedBy?: string | undefined }
  | { type: "finished"; id: string; error?: string }
  | { type: "refused"; url: string; reason: string }
  | { type: "dialog"; dialog: Dialog | undefined }
  | { type: "console"; entry: ConsoleEntry; frame?: FrameId }
  | { type: "prompt"; prompt: BrowserPrompt }
  | { type: "covered"; cover: Cover | undefined }
  | { type: "popupComing"; opening?: { url: string; hasGesture: boolean } }
  /** `isPersons` is for a tab that the person opened beside a recorded one. */
  | { type: "popup"; port: TabPort; isPersons?: true }
  | { type: "person"; report: PageReport; frame: FrameId }
  | { type: "download"; id: string; name: string; state: "started" | "saved" | "failed"; path?: string }
  | { type: "pdfReceived"; frame: FrameId; url: string; base64?: string }
  | { type: "fileChooser"; multiple: boolean; choose(paths: string[]): Promise<void> }
  /** Something that the port could not do as a person's input would, for the next reply to tell. */
  | { type: "noted"; text: string }
  | { type: "crashed" }
  | { type: "closed" };

/** A call into a document that was replaced or removed meanwhile. */
export class DocumentGone extends Error {}

export interface Picture {
  /** In the page's CSS pixels; the viewport when absent. */
  clip?: Rect & { scale: number };
  beyondViewport?: boolean;
  format: "png" | "jpeg";
  /** Nobody waits for it, so it must keep no other picture waiting, and may fail instead. */
  isOptional?: boolean;
}

/** What the live view needs of a tab beside its ordinary input. */
export interface LiveDriver {
  /** Shows an input method's unfinished text at the caret. An empty text takes it back. */
  compose(text: string): Promise<void>;
  stop(): void;
}

export interface TabPort {
  readonly id: number;
  readonly mainFrame: FrameId;
  listen(listener: (event: TabEvent) => void): void;
  /** Refuses each request for which `refusal` gives a reason, in every frame. Popups inherit it. */
  restrict(limits: Limits, refusal: (url: string) => string | undefined): Promise<void>;
  /** While engaged, a background tab keeps drawing, and file choosers come to us instead of the person. */
  engage(engaged: boolean): void;
  /** Undoes what an agent's use changed, such as the viewport and its site rules, until the tab is next engaged. */
  release(): void;

  /** Calls the page script. Rejects with DocumentGone. */
  call(frame: FrameId, method: PageMethod, args: unknown[]): Promise<PageAnswer>;
  frameWithin(frame: FrameId, owner: ElementHandle): Promise<FrameId | undefined>;
  /** Shows the page script the closed shadow roots of its possible hosts. Says whether there were any. */
  revealClosedRoots(frame: FrameId): Promise<boolean>;
  /** Differs from every earlier answer once the main frame has worked out its style or layout again. */
  countRenderings?(): Promise<string | undefined>;
  /** Adds page-files.js to the page script's world in the main frame. */
  loadFiles(): Promise<void>;
  /** Runs code in the frame's own world and gives its value as JSON would. */
  evaluate(frame: FrameId, code: string): Promise<unknown>;
  /** The same, if the browser can run the code with no side effect at all. Otherwise nothing has happened. */
  evaluateReading?(frame: FrameId, code: string): Promise<{ value: unknown } | undefined>;

  /** Undefined where the browser does not tell. It takes no round trip. */
  offeredTools?(frame: FrameId): OfferedTool[] | undefined;

  /** These only start a navigation; events tell how it goes. */
  navigate(url: string): Promise<void>;
  reload(): Promise<void>;
  /** False at the end of the history. */
  traverse(delta: -1 | 1): Promise<boolean>;

  /** Serves HTML drag and drop too. */
  mouse(inputs: MouseInput[]): Promise<void>;
  keyboard(inputs: KeyInput[]): Promise<void>;
  setFiles(frame: FrameId, input: ElementHandle, paths: string[]): Promise<void>;
  answerDialog(accept: boolean, text?: string): Promise<void>;

  /** In base64. */
  capture(picture: Picture): Promise<string>;
  /** In base64. Undefined where the browser cannot print. */
  printPdf?(options: PrintOptions): Promise<string | undefined>;
  setViewport(viewport: ActionParams<"set_viewport">): Promise<void>;
  /** Asked of a page that does not answer. */
  isRunningScript?(): Promise<boolean>;
  /** Ends a script that does not end by itself. */
  stopScript(): Promise<void>;
  /** For the warning that the tab shows. A port without this cannot pass one. */
  readCertificateWarning?(url: string): Promise<CertificateWarning | undefined>;
  /** While on, `person` events tell of real input. Popups, and new tabs of its window, inherit it. */
  record?(isOn: boolean): Promise<void>;
  /** Streams JPEGs in base64. Undefined where the port cannot give real input. */
  goLive?(onPicture: (base64: string) => void): LiveDriver | undefined;
  activate(): Promise<void>;
  close(): Promise<void>;
}

export interface NewCookie {
  url: string;
  name: string;
  value: string;
  domain?: string;
  path?: string;
}

export interface BrowserPort {
  /** Resolves when the browser has gone. */
  readonly closed: Promise<void>;
  /** Opens a blank tab for the group. */
  openTab(focus: boolean, group: string, inOwnWindow?: boolean): Promise<TabPort>;
  cookies(): Promise<Cookie[]>;
  setCookie(cookie: NewCookie): Promise<void>;
  removeCookie(cookie: Cookie): Promise<void>;
}
