import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { ToolError } from "../contract/errors";
import { isWebUrl, parseAddress } from "../engine/urls";
import { Emitter } from "../store/emitter";

export interface SignInOptions {
  profileDir: string;
  findExecutable(): Promise<string>;
  /** The browser that agents drive on the same profile. */
  automated: { readonly running: boolean; close(): Promise<void>; launch(): Promise<void> };
}

/** A browser that ends sooner than this never showed a window. */
const START_MS = 1500;
/** A page may ask whether to leave, and the person has to answer it. */
const QUIT_MS = 15_000;

/** "Sign in yourself": the profile in an ordinary browser, since some sites refuse a login in one that is driven. */
export class SignIn {
  readonly changed = new Emitter();
  private session: { browser?: ChildProcess; ended: Promise<void> } | undefined;
  private isClosing = false;

  constructor(private readonly options: SignInOptions) {}

  get isActive(): boolean {
    return this.session !== undefined;
  }

  async start(typed?: string): Promise<void> {
    if (this.session) throw new ToolError("bad_argument", "The browser is already open for you to sign in.");
    const url = typed?.trim() ? parseAddress(typed) : "about:blank";
    if (!isWebUrl(url)) throw new ToolError("bad_argument", "Give a web address, such as example.com.");
    const { automated } = this.options;
    const wasRunning = automated.running;
    const ended = Promise.resolve()
      .then(() => this.runBrowser(url))
      .finally(() => {
        this.session = undefined;
        this.changed.emit();
        if (wasRunning && !this.isClosing) automated.launch().catch(() => {});
      });
    this.session = { ended: ended.catch(() => {}) };
    const started = new Promise<void>((resolve) => {
      this.onSpawn = () => void setTimeout(resolve, START_MS);
    });
    this.changed.emit();
    await Promise.race([ended, started]);
  }

  async finish(): Promise<void> {
    const { session } = this;
    if (!session) return;
    this.quit(session.browser);
    const late = new Promise((resolve) => setTimeout(resolve, QUIT_MS, "late").unref());
    if (await Promise.race([session.ended, late])) {
      throw new ToolError("timeout", "The browser has not closed. Quit it yourself, and agents get it back.");
    }
  }

  close(): Promise<void> {
    this.isClosing = true;
    return this.finish();
  }

  private onSpawn = (): void => {};

  private async runBrowser(url: string): Promise<void> {
    const { profileDir, findExecutable, automated } = this.options;
    const executable = await findExecutable();
    await automated.close();
    // The last session is restored for its cookies, without the agents' tabs.
    await rm(join(profileDir, "Default", "Sessions"), { recursive: true, force: true });
    if (this.isClosing) return;
    const flags = ["--no-first-run", "--no-default-browser-check", "--hide-crash-restore-bubble"];
    const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
    const browser = spawn(
      executable,
      [`--user-data-dir=${profileDir}`, "--restore-last-session", ...flags, ...asRoot, url],
      { stdio: "ignore" },
    );
    if (this.session) this.session.browser = browser;
    this.onSpawn();
    const [code] = await once(browser, "exit");
    if (code) {
      throw new ToolError("browser_unavailable", "The browser could not open a window. Signing in needs a display.");
    }
  }

  /** Asks as the Quit menu does. After SIGTERM, or a kill on Windows, the newest cookies are not written. */
  private quit(browser: ChildProcess | undefined): void {
    if (process.platform === "win32" && browser?.pid) execFile("taskkill", ["/pid", String(browser.pid)], () => {});
    else browser?.kill("SIGINT");
  }
}
