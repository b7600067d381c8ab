import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Emitter } from "../../contract/emitter";
import { ToolError } from "../../contract/errors";
import { isWebUrl, parseAddress } from "../../engine/urls";
import type { BrowserRegistry } from "../registry";
import { prepareProfile } from "./launch";
import { profileEnvironment, profileFlags } from "./profile-flags";

export interface SignInOptions {
  home: string;
  downloadsDir: string;
  findExecutable(): Promise<string>;
}

interface Session {
  browser: Promise<ChildProcess>;
  ended: Promise<unknown>;
}

/** A browser that ends sooner than this never showed a window. */
const START_MS = 1500;
/** A page may ask whether to leave, and the person has to answer it. */
const QUIT_MS = 15_000;

/** "Sign in yourself": a profile in an ordinary browser, since some sites refuse a login in one that is driven. */
export class SignIn {
  /** The id of the profile in which the person is signing in, if any. */
  readonly changed = new Emitter<string | undefined>();
  private session: Session | undefined;
  private isClosing = false;

  constructor(
    private readonly browsers: BrowserRegistry,
    private readonly options: SignInOptions,
  ) {}

  async start(target: string, typed = ""): Promise<void> {
    const folder = this.browsers.targets.get(target)?.record.folder;
    if (!folder) throw new ToolError("unsupported", "Only a profile of Pilothouse's own can be reopened.");
    const url = addressOf(typed);
    const executable = await this.options.findExecutable();
    if (this.session) throw new ToolError("bad_argument", "A browser is already open for you to sign in.");

    const automated = this.browsers.control(target);
    const wasRunning = automated.status().state !== "stopped";
    this.changed.emit(target);
    const profileDir = join(this.options.home, folder);
    const browser = automated
      .close()
      .then(() => prepareProfile({ profileDir, downloadsDir: this.options.downloadsDir }))
      .then(() =>
        spawn(executable, [...profileFlags(profileDir), url], { stdio: "ignore", env: profileEnvironment() }),
      );
    const ended = browser
      .then((child) => once(child, "exit"))
      .finally(() => {
        this.session = undefined;
        this.changed.emit(undefined);
        // A failure shows beside the Launch button.
        if (wasRunning && !this.isClosing) automated.launch().catch(() => {});
      });
    this.session = { browser, ended: ended.catch(() => {}) };
    if (await Promise.race([ended, browser.then(() => sleep(START_MS))])) {
      throw new ToolError(
        "browser_unavailable",
        "The browser closed at once. Signing in needs a display, and the profile must not be open in another window.",
      );
    }
  }

  async finish(): Promise<void> {
    const { session } = this;
    if (!session) return;
    await session.browser.then(askToQuit, () => {});
    if ((await Promise.race([session.ended, sleep(QUIT_MS, "late", { ref: false })])) === "late") {
      throw new ToolError("timeout", "The browser has not closed. Quit it yourself, and agents get it back.");
    }
  }

  close(): Promise<void> {
    this.isClosing = true;
    return this.finish();
  }
}

function addressOf(typed: string): string {
  try {
    const url = parseAddress(typed.trim() || "about:blank");
    if (isWebUrl(url)) return url;
  } catch {
    // The error's own message is worded for agents, not for the person.
  }
  throw new ToolError("bad_argument", "Give a web address, such as example.com.");
}

/** Quits the browser as its Quit menu does, so that the newest cookies are written. */
function askToQuit(browser: ChildProcess): void {
  if (process.platform === "win32") execFile("taskkill", ["/pid", String(browser.pid)], () => {});
  else browser.kill("SIGINT");
}
