// Starts a profile's browser through playwright-core, and hands its pipe to the engine.
import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Writable } from "node:stream";
import type { Browser, ConnectOverCDPTransport } from "playwright-core";
import { messageOf, ToolError } from "../../contract/errors";
import { CdpConnection, type CdpMessage, type CdpSession } from "../../engine/cdp/connection";
import { unlessForbidden } from "./debugging-policy";
import { openInPersonsBrowser, turnAwayOutsideLinks } from "./outside-links";
import { preparePreferences } from "./preferences";
import { profileEnvironment, profileFlags } from "./profile-flags";

export interface LaunchOptions {
  executable: string;
  profileDir: string;
  downloadsDir: string;
  headless: boolean;
}

export interface Launched {
  root: CdpSession;
  /** Resolves when the process has ended and written its profile. */
  close(): Promise<void>;
}

const LAUNCH_MS = 45_000;
/** Above any id that playwright-core used before the pipe changed hands. */
const FIRST_MESSAGE_ID = 1_000_000;

/** Toolbar parts that are web pages cost a process each, and work on every navigation. */
export const TOOLBAR_PAGES = [
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  "InitialWebUI",
  "WebUIReloadButton",
  "PreloadTopChromeWebUI",
];

const DISABLED_FEATURES = [
  // One tab's endless script must not freeze the same site in another.
  "ProcessPerSiteUpToMainFrameThreshold",
  // Each of these delays an action's result by a frame or more.
  "PaintHolding",
  "DeferRendererTasksAfterInput",
  "RenderDocument",
  // With requests being intercepted, this aborts cross-origin redirects that need a preflight.
  "AvoidCorsURLLoaderRestartOnRedirect",
  ...TOOLBAR_PAGES,
];

const HEADLESS_FLAGS = [
  "--headless",
  "--screen-info={1280x720}",
  // Reports a mouse. Without one, many sites switch their hover styles off.
  "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
  "--disable-smooth-scrolling",
  "--hide-scrollbars",
  "--mute-audio",
  "--no-startup-window",
];

/**
 * Playwright's own flags suit throwaway profiles: they turn off the sandbox, the keychain, the popup blocker, HTTPS
 * upgrades, storage partitioning and security updates. This profile has real logins, so we choose the flags.
 */
function flagsFor({ profileDir, headless }: LaunchOptions): string[] {
  return [
    ...profileFlags(profileDir, DISABLED_FEATURES),
    "--remote-debugging-pipe",
    // Lets the pipe load the extension that shows tab groups.
    "--enable-unsafe-extension-debugging",
    "--disable-search-engine-choice-screen",
    // Writes local storage, where many sites keep a login, after 1 s instead of 5 or more.
    "--enable-aggressive-domstorage-flushing",
    // Keeps an agent's tab at full speed while it is in the background.
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-ipc-flooding-protection",
    "--disable-hang-monitor",
    "--disable-back-forward-cache",
    "--disable-prompt-on-repost",
    "--disable-field-trial-config",
    "--allow-pre-commit-input",
    "--enable-features=CDPScreenshotNewSurface,WebMCP",
    "--window-size=1280,860",
    ...(headless ? HEADLESS_FLAGS : ["about:blank"]),
  ];
}

export async function prepareProfile({
  profileDir,
  downloadsDir,
}: Pick<LaunchOptions, "profileDir" | "downloadsDir">): Promise<void> {
  const folder = join(profileDir, "Default");
  await Promise.all([folder, downloadsDir].map((path) => mkdir(path, { recursive: true, mode: 0o700 })));
  await preparePreferences(join(folder, "Preferences"), downloadsDir);
  // The last session is restored for its cookies. Its tabs would load with no group and no site rules.
  await rm(join(folder, "Sessions"), { recursive: true, force: true });
}

/**
 * Playwright's public sessions attach to a popup or frame only after it has begun to load, and instrument the person's
 * own tabs. The pipe itself has no public handle, which is why package.json pins playwright-core exactly.
 */
function takePipe(launched: Browser): CdpSession {
  type Pipe = ConnectOverCDPTransport & { _pipeWrite: Writable };
  type Internals = {
    _connection: { toImpl(client: Browser): { _connection: { _transport: Pipe } } };
  };
  const pipe = (launched as unknown as Internals)._connection.toImpl(launched)._connection._transport;
  const send = (message: CdpMessage): void => {
    // Messages sent in one tick, such as a word's keys, are written together so that they wake the browser once.
    pipe._pipeWrite.cork();
    process.nextTick(() => pipe._pipeWrite.uncork());
    pipe.send(message);
  };
  const connection = new CdpConnection(send, FIRST_MESSAGE_ID);
  pipe.onmessage = (message) => connection.receive(message);
  const { onclose } = pipe;
  pipe.onclose = (reason) => {
    connection.root.close();
    onclose?.(reason);
  };
  return connection.root;
}

function explain(error: unknown, { executable, profileDir }: LaunchOptions): ToolError {
  const log = messageOf(error);
  const causes: [RegExp, string][] = [
    [
      /already in use|ProcessSingleton|existing browser session|SingletonLock/i,
      `the profile in ${profileDir} is open in another browser window; close that window and try again`,
    ],
    [
      /Missing X server|\$DISPLAY|platform failed to initialize/i,
      "there is no display to show the browser on; run `pilothouse serve --headless`",
    ],
    [
      /No usable sandbox/i,
      `${executable} cannot start its sandbox here; install Chrome or your system's Chromium package`,
    ],
  ];
  const other = `${executable} did not start (${log.split("\n")[0]}); run \`pilothouse doctor\`, or choose another browser`;
  return new ToolError("browser_unavailable", causes.find(([pattern]) => pattern.test(log))?.[1] ?? other);
}

export function launchBrowser(options: LaunchOptions): Promise<Launched> {
  return unlessForbidden(options.profileDir, () => launch(options));
}

async function launch(options: LaunchOptions): Promise<Launched> {
  const [{ chromium }] = await Promise.all([import("playwright-core"), prepareProfile(options)]);
  try {
    const launched = await chromium.launch({
      executablePath: options.executable,
      args: flagsFor(options),
      env: profileEnvironment(),
      ignoreDefaultArgs: true,
      timeout: LAUNCH_MS,
      // The host closes the browser itself, so that the profile is written.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
    const root = takePipe(launched);
    await root.send("Target.setAutoAttach", { autoAttach: false, waitForDebuggerOnStart: false, flatten: true });
    if (process.platform === "darwin") {
      await turnAwayOutsideLinks(root, (url) => openInPersonsBrowser(options.executable, url)).catch(console.error);
    }
    return { root, close: () => launched.close() };
  } catch (error) {
    throw explain(error, options);
  }
}
