import type { ActionParams } from "../../contract/actions/params";
import { messageOf, ToolError } from "../../contract/errors";
import { type Limits, NO_LIMITS } from "../../contract/sites";
import type { PrintOptions } from "../../contract/tools/documents";
import type { PageAnswer, PageMethod } from "../injected/api";
import type { ElementHandle } from "../injected/identity/handles";
import type {
  CertificateWarning,
  FrameId,
  KeyInput,
  LiveDriver,
  MouseInput,
  OfferedTool,
  Picture,
  TabEvent,
  TabPort,
} from "../port";
import { endsWithin, NAVIGATE_REFUSAL_MS, SCRIPT_INTERRUPT_MS } from "../run/timeouts";
import { BrowserPrompts } from "./browser-prompts";
import { CertificateWarnings } from "./certificate";
import type { CdpSession } from "./connection";
import { Drawing } from "./drawing";
import { evaluate, evaluateReading, type MainWorld } from "./evaluate";
import { relayFrameEvents, relayTabEvents } from "./events";
import { Exchanges } from "./exchanges";
import { FirstFrame } from "./first-frame";
import { CdpInput } from "./input";
import { startLiveDriver } from "./live-driver";
import { PersonInput } from "./person-input";
import { printPdf } from "./print";
import { RenderingCounts } from "./rendering-counts";
import { RequestGate } from "./request-gate";
import { type SiteWorkerAccess, TabBlocks } from "./tab-blocks";
import { WebMcpTools } from "./webmcp";
import { type Scripts, Worlds } from "./worlds";

export interface CdpTabOptions {
  id: number;
  /** A tab's target id is also its main frame's id. */
  targetId: string;
  session: CdpSession;
  scripts: Scripts;
  ownPorts(): number[];
  /** In a window, where a tab behind another stops drawing. */
  isHeaded: boolean;
  /** The browser was started so that a page takes input before it has drawn. */
  takesEarlyInput?: boolean;
  /** False where a paused response could not always be let go again. */
  keepsPdfs?: boolean;
  opener?: CdpTab | undefined;
  siteWorkers: SiteWorkerAccess;
  beforeInput?(presses: boolean): Promise<void> | undefined;
  activate(): Promise<void>;
  close(): Promise<void>;
}

/** A tab driven over CDP, in the dedicated profile, a remote browser or through the extension's debugger. */
export class CdpTab implements TabPort {
  readonly id: number;
  readonly mainFrame: FrameId;
  readonly frames = new Set<FrameId>();
  /** Resolves once the tab is instrumented and running. */
  readonly ready: Promise<unknown>;
  readonly #session: CdpSession;
  readonly #sessions = new Set<CdpSession>();
  readonly #exchanges = new Exchanges(this.#sessions);
  readonly #webMcp = new WebMcpTools();
  readonly #worlds: Worlds;
  readonly #gate: RequestGate;
  readonly #blocks: TabBlocks;
  readonly #prompts: BrowserPrompts;
  readonly #certificates: CertificateWarnings;
  readonly #input: CdpInput;
  readonly #renderings: RenderingCounts;
  readonly #firstFrame: FirstFrame | undefined;
  readonly #drawing: Drawing;
  readonly #person: PersonInput;
  #listener: (event: TabEvent) => void = () => {};
  #isEngaged = false;

  constructor(private readonly options: CdpTabOptions) {
    const { id, targetId, session, scripts, ownPorts, opener } = options;
    this.id = id;
    this.mainFrame = targetId;
    this.#session = session;
    this.#worlds = new Worlds(scripts);
    const { isHeaded } = options;
    const emit = (event: TabEvent): void => this.emit(event);
    this.#person = new PersonInput(session, targetId, this.#worlds, emit);
    this.#person.isOn = opener?.isRecorded ?? false;
    this.#prompts = new BrowserPrompts({ session, mainFrame: targetId, worlds: this.#worlds, isHeaded, emit });
    this.#certificates = new CertificateWarnings(session);
    this.#input = new CdpInput(session);
    this.#renderings = new RenderingCounts(session);
    this.#firstFrame = options.takesEarlyInput ? undefined : new FirstFrame(session, this);
    this.#blocks = new TabBlocks(options.siteWorkers);
    this.#gate = new RequestGate(
      ownPorts,
      (event) => this.emit(event),
      (url) => this.#blocks.expect(url),
      options.keepsPdfs ?? true,
    );
    // Without a screen each tab has a window of its own, but a popup joins its opener's.
    this.#drawing = new Drawing(session, options.isHeaded || opener !== undefined);
    if (opener) {
      this.#setLimits(opener.#gate.limits, opener.#gate.refusal).catch(() => {});
      this.#prompts.inheritFrom(opener.#prompts);
      opener.#drawing.shareWindow();
    }
    relayTabEvents(session, targetId, (event) => this.emit(event));
    this.ready = this.#instrument(session, targetId);
  }

  /** All is sent at once: a target that waits for its debugger answers nothing until it is told to run. */
  #instrument(session: CdpSession, frame: FrameId): Promise<unknown> {
    this.#sessions.add(session);
    this.frames.add(frame);
    session.onClose(() => this.#sessions.delete(session));
    this.#prompts.watch(session);
    relayFrameEvents(
      session,
      (event) => this.emit(event),
      (event) => this.#exchanges.begin(session, event),
    );
    session.on("Page.frameAttached", ({ frameId }) => this.frames.add(frameId));
    session.on("Page.frameDetached", ({ frameId, reason }) => reason === "remove" && this.frames.delete(frameId));
    session.on("Target.attachedToTarget", ({ sessionId, targetInfo }) => {
      if (targetInfo.type === "iframe") this.#instrument(session.child(sessionId), targetInfo.targetId);
    });
    return Promise.allSettled([
      this.#gate.guard(session),
      session.send("Page.enable"),
      session.send("Runtime.enable"),
      this.#exchanges.watch(session),
      this.#webMcp.watch(session),
      this.#worlds.install(session, frame),
      this.#blocks.guard(session),
      this.#person.watch(session),
      this.#isEngaged && session.send("Page.setInterceptFileChooserDialog", { enabled: true }),
      session.send("Runtime.runIfWaitingForDebugger"),
    ]);
  }

  emit(event: TabEvent): void {
    if (event.type === "committed") this.#firstFrame?.expect();
    this.#listener(event);
  }

  listen(listener: (event: TabEvent) => void): void {
    this.#listener = listener;
  }

  async restrict(limits: Limits, refusal: (url: string) => string | undefined): Promise<void> {
    // The dashboard's own actions come without limits, and must not lift the agent's.
    if (limits === NO_LIMITS && this.#gate.limits !== NO_LIMITS) return;
    return this.#setLimits(limits, refusal);
  }

  async #setLimits(limits: Limits, refusal: (url: string) => string | undefined): Promise<void> {
    this.#exchanges.keep(limits.keepsBodies ?? false);
    await Promise.all([this.#gate.set(limits, refusal), this.#blocks.set(limits.sites)]);
  }

  engage(engaged: boolean): void {
    if (engaged === this.#isEngaged) return;
    this.#isEngaged = engaged;
    this.#prompts.setActing(engaged);
    for (const session of this.#sessions) session.tell("Page.setInterceptFileChooserDialog", { enabled: engaged });
    // The page keeps its focus between calls, or menus would close and fields would blur.
    if (engaged) this.#session.tell("Emulation.setFocusEmulationEnabled", { enabled: true });
    this.#drawing.keepDrawing(engaged);
  }

  release(): void {
    this.engage(false);
    this.#prompts.release();
    this.#setLimits(NO_LIMITS, () => undefined).catch(() => {});
    void this.#drawing.idle().then(() => this.#session.tell("Emulation.clearDeviceMetricsOverride"));
    this.#session.tell("Emulation.setFocusEmulationEnabled", { enabled: false });
  }

  call(frame: FrameId, method: PageMethod, args: unknown[]): Promise<PageAnswer> {
    return this.#worlds.call(frame, method, args);
  }

  frameWithin(frame: FrameId, owner: ElementHandle): Promise<FrameId | undefined> {
    return this.#worlds.frameWithin(frame, owner);
  }

  revealClosedRoots(frame: FrameId): Promise<boolean> {
    return this.#worlds.revealClosedRoots(frame);
  }

  countRenderings(): Promise<string | undefined> {
    return this.#renderings.count();
  }

  loadFiles(): Promise<void> {
    return this.#worlds.loadFiles(this.mainFrame);
  }

  evaluateReading(frame: FrameId, code: string): Promise<{ value: unknown } | undefined> {
    return evaluateReading(this.#mainWorldOf(frame), code);
  }

  offeredTools(frame: FrameId): OfferedTool[] | undefined {
    return this.#webMcp.in(frame);
  }

  evaluate(frame: FrameId, code: string): Promise<unknown> {
    return evaluate(this.#mainWorldOf(frame), code);
  }

  #mainWorldOf(frame: FrameId): MainWorld {
    return frame === this.mainFrame ? { session: this.#session } : this.#worlds.mainWorldOf(frame);
  }

  /** The command answers only when the server has, so its end is left to the events. */
  async navigate(url: string): Promise<void> {
    await endsWithin(this.#session.send("Page.navigate", { url }), NAVIGATE_REFUSAL_MS).catch((error) => {
      throw new ToolError("navigation_failed", `${messageOf(error)}`, "check the address");
    });
  }

  async reload(): Promise<void> {
    this.#session.tell("Page.reload", {});
  }

  async traverse(delta: -1 | 1): Promise<boolean> {
    const { entries, currentIndex } = await this.#session.send("Page.getNavigationHistory");
    const entry = entries[currentIndex + delta];
    // The blank page that every tab starts on is no part of its history.
    if (!entry || (currentIndex + delta === 0 && entry.url === "about:blank")) return false;
    await this.#session.send("Page.navigateToHistoryEntry", { entryId: entry.id });
    return true;
  }

  async mouse(inputs: MouseInput[]): Promise<void> {
    await this.#firstFrame?.drawn();
    await this.options.beforeInput?.(inputs.some(({ type }) => type === "down"));
    return this.#input.mouse(inputs);
  }

  async keyboard(inputs: KeyInput[]): Promise<void> {
    await this.#firstFrame?.drawn();
    this.options.beforeInput?.(false);
    return this.#input.keyboard(inputs);
  }

  setFiles(frame: FrameId, input: ElementHandle, files: string[]): Promise<void> {
    return this.#worlds.withElement(frame, input, (session, objectId) =>
      session.send("DOM.setFileInputFiles", { files, objectId }),
    );
  }

  answerDialog(accept: boolean, promptText?: string): Promise<void> {
    return this.#session.send("Page.handleJavaScriptDialog", { accept, promptText });
  }

  capture(picture: Picture): Promise<string> {
    return this.#drawing.capture(picture);
  }

  printPdf(options: PrintOptions): Promise<string> {
    return printPdf(this.#session, options);
  }

  async setViewport({
    width,
    height,
    mobile = false,
    deviceScaleFactor = 0,
  }: ActionParams<"set_viewport">): Promise<void> {
    await this.#drawing.idle();
    return this.#session.send("Emulation.setDeviceMetricsOverride", { width, height, mobile, deviceScaleFactor });
  }

  /** This command is answered in the middle of a script, but not during other work such as layout. */
  isRunningScript(): Promise<boolean> {
    return endsWithin(this.#session.tell("Performance.getMetrics"), SCRIPT_INTERRUPT_MS);
  }

  /** An idle process would have its next script terminated, so only those that do not answer are stopped. */
  async stopScript(): Promise<void> {
    const stop = async (session: CdpSession): Promise<void> => {
      const answers = await endsWithin(session.tell("Runtime.evaluate", { expression: "" }), SCRIPT_INTERRUPT_MS);
      if (!answers) session.tell("Runtime.terminateExecution");
    };
    await Promise.all(Array.from(this.#sessions, stop));
  }

  readCertificateWarning(url: string): Promise<CertificateWarning | undefined> {
    return this.#certificates.read(url);
  }

  get isRecorded(): boolean {
    return this.#person.isOn;
  }

  record(isOn: boolean): Promise<void> {
    return this.#person.set(isOn);
  }

  goLive(onPicture: (base64: string) => void): LiveDriver {
    const { session, isHeaded } = this.options;
    return startLiveDriver({ session, sessions: this.#sessions, drawing: this.#drawing, isHeaded }, onPicture);
  }

  activate(): Promise<void> {
    return this.options.activate();
  }

  close(): Promise<void> {
    return this.options.close();
  }
}
