import type { UnreadFrame } from "../../contract/actions/effects";
import type { RunOptions } from "../../contract/actions/executor";
import { withoutFalseRefs } from "../../contract/actions/quoting";
import type { ActedElement, Rect } from "../../contract/actions/results";
import { ApprovalNeeded, type Outcome, ToolError } from "../../contract/errors";
import { type Limits, siteOf, takesSecret, verdictFor } from "../../contract/sites";
import { showSecretSite } from "../../contract/typed-site";
import type { PageMethod, PageMethods } from "../injected/api";
import type { Message } from "../injected/message";
import { keystrokesOf } from "../input/keys";
import type { FrameId, KeyInput, TabPort } from "../port";
import { needsSecrets, shareSecrets } from "../secrets/share";
import type { Group } from "../tabs/group";
import { documentOf, type Frame } from "../tabs/refs";
import type { Tab } from "../tabs/tab";

type Answer<Method extends PageMethod> = Awaited<ReturnType<PageMethods[Method]>>;

/** What one action has of its tab. Once the action has ended, whatever is left of it can no longer reach the tab. */
export class ActionContext {
  readonly mainFrame: Frame;
  /** The frame that the action works in. */
  frame: Frame;
  /** Set once the last input is on its way: a dialog or a closing tab is then its result, not an interruption. */
  isDelivered = false;
  /** Whether the page's long timers are awaited while it shows nothing but the input. */
  awaitsLateResult = true;
  /** What a failure at this moment would mean for the action. */
  outcome: Outcome = "not_done";
  /** Parts of the result that are known before the action ends. */
  readonly partial: { acted?: ActedElement[]; filled?: number } = {};
  readonly before: { commits: number; moves: number; wasNavigating: boolean };
  /** When the first input began. */
  inputAt: number | undefined;
  /** The frames that could not be looked into, by the keys of their elements. */
  readonly unreadFrames = new Map<string, { outer: Frame; why: UnreadFrame["why"] }>();
  readonly #ending = new AbortController();
  readonly #framesGivenInput = new Set<FrameId>();
  #hasGivenInput = false;

  constructor(
    readonly group: Group,
    readonly tab: Tab,
    readonly limits: Limits,
    readonly refusalOf: (url: string) => string | undefined,
    readonly readPdf?: RunOptions["readPdf"],
    readonly note: NonNullable<RunOptions["onNote"]> = () => {},
  ) {
    this.mainFrame = { id: tab.port.mainFrame };
    this.frame = this.mainFrame;
    const { commits, moves, expectedUntil } = tab.navigation;
    this.before = { commits, moves, wasNavigating: expectedUntil > 0 };
  }

  end(): void {
    this.#ending.abort(new ToolError("cancelled", "the call has ended"));
    if (this.#hasGivenInput) this.tab.requests.endAction();
    if (this.#hasGivenInput) this.tab.lastInputEndedAt = Date.now();
    for (const frame of this.#framesGivenInput) this.tab.port.call(frame, "endOwnInput", []).catch(() => {});
    this.tab.changed.emit();
  }

  assertRunning(): void {
    this.ended.throwIfAborted();
  }

  /** Aborts when the action ends. */
  get ended(): AbortSignal {
    return this.#ending.signal;
  }

  get port(): Omit<TabPort, "keyboard"> {
    this.assertRunning();
    return this.tab.port;
  }

  /**
   * Sends each keystroke once the page has taken the one before, since a browser cannot be made to drop keys that it
   * has been sent. Those that remain when a key leads to another page were not meant for that page.
   */
  async keyboard(inputs: KeyInput[]): Promise<void> {
    const { navigation, port } = this.tab;
    const { commits } = navigation;
    for (const keystroke of keystrokesOf(inputs)) {
      this.assertRunning();
      if (navigation.commits !== commits) return;
      await port.keyboard(keystroke);
    }
  }

  async call<Method extends PageMethod>(
    frame: Frame,
    method: Method,
    ...args: Parameters<PageMethods[Method]>
  ): Promise<Answer<Method>> {
    if (this.limits.knownSecrets.length > 0 && needsSecrets(method, args)) await shareSecrets(this, frame);
    const { value, error } = await this.port.call(frame.id, method, args);
    if (error) throw new ToolError(error.code, this.show(frame, error.message), error.advice);
    return value as Answer<Method>;
  }

  /** A message from the frame's page script as text, with refs for the elements that it names. */
  show(frame: Frame, message: Message): string {
    const { refs } = this.group;
    const texts = message.map((part) => {
      if (typeof part === "string") return withoutFalseRefs(part);
      refs.noteDocument(documentOf(part.key), this.tab.id, frame);
      return `[${refs.refFor(part.key)}]`;
    });
    return texts.join("");
  }

  /** Resolves when the condition holds, at the latest at `deadline`. Conditions are about the tab's events. */
  async until(condition: () => boolean, deadline: number): Promise<void> {
    this.assertRunning();
    if (condition()) return;
    await new Promise<void>((resolve) => {
      const finish = (): void => {
        unsubscribe();
        clearTimeout(timer);
        resolve();
      };
      const unsubscribe = this.tab.changed.on(() => (this.ended.aborted || condition()) && finish());
      const timer = setTimeout(finish, deadline - Date.now());
    });
    this.assertRunning();
  }

  pause(ms: number): Promise<void> {
    return this.until(() => false, Date.now() + ms);
  }

  /** Marks the requests from here on as caused by the action. */
  beginInput(frame: Frame): void {
    this.frame = frame;
    this.#ringInLastPicture(frame);
    if (!this.#hasGivenInput) this.tab.requests.beginAction(this.mainFrame.id);
    this.tab.requests.includeFrame(frame.id);
    this.#framesGivenInput.add(frame.id);
    this.#hasGivenInput = true;
    this.inputAt ??= Date.now();
    this.outcome = "may_have_been_done";
  }

  /** The input does not wait for the answer. If the input overtakes the question, the answer is that the page has changed. */
  #ringInLastPicture(frame: Frame): void {
    const { moments, port } = this.tab;
    const step = moments.picturedStep;
    moments.picturedStep = undefined;
    if (step === undefined || frame.outer) return;
    port.call(frame.id, "ringInLastPicture", []).then(
      ({ value }) => value && this.note({ type: "asPictured", step, ring: value as Rect }),
      () => {},
    );
  }

  finishInput(): void {
    if (this.#hasGivenInput) this.outcome = "done";
  }

  /** Throws unless the caller may give input to a document at this URL. */
  allowInput(url: string): void {
    // It may be a warning, which a click or a typed phrase would pass.
    if (this.tab.navigation.isErrorPage) {
      throw new ToolError(
        "denied",
        "the tab shows a page of the browser's own, which takes no input from agents",
        "reload, go back or navigate elsewhere",
      );
    }
    for (const address of [url, this.tab.navigation.url]) {
      const verdict = verdictFor(this.limits.sites, address);
      const { approvedSites = [], grantedSites } = this.limits;
      const site = siteOf(address);
      const isRuled = verdict === "ask" && !approvedSites.includes(site);
      const isAsked = verdict !== "block" && site !== "" && (isRuled || grantedSites?.includes(site) === false);
      if (isAsked && !this.#hasGivenInput) throw new ApprovalNeeded(site);
      // An approved action is run again from its start, which would repeat the input so far.
      if (isAsked) {
        const advice = "do the rest in a call of its own, and they will be asked";
        throw new ToolError("needs_approval", `the person must approve acting on ${siteOf(address)}`, advice);
      }
      if (verdict === "block") throw new ToolError("blocked_url", `the person has blocked ${siteOf(address)} for you`);
    }
    const foreign = this.limits.secretSites.find((site) => !takesSecret(url, site));
    if (!foreign) return;
    const where = takesSecret(url, { ...foreign, allowsHttp: true })
      ? "a page without https"
      : (siteOf(url) && new URL(url).host) || "no site";
    throw new ToolError(
      "denied",
      `that secret is only for ${showSecretSite(foreign)}, and this field is on ${where}`,
      `fill other sites' fields separately, without it`,
    );
  }
}
