import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Readable, Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { TOOLBAR_PAGES } from "../../main/browsers/profile/launch";
import { CdpConnection, type CdpSession } from "../../main/engine/cdp/connection";

export async function eventually<Value>(look: () => Promise<Value | undefined | false>, what: string) {
  for (const deadline = Date.now() + 25_000; Date.now() < deadline; await sleep(25)) {
    const value = await look();
    if (value) return value;
  }
  throw new Error(`Waited in vain for ${what}.`);
}

function evaluatorOf(session: CdpSession) {
  return async (expression: string) => {
    const options = { expression, awaitPromise: true, returnByValue: true };
    const { result, exceptionDetails } = await session.send("Runtime.evaluate", options);
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description);
    return result.value;
  };
}

/** A person's own Chromium, with its ordinary settings and our extension. Nothing instruments its tabs. */
export async function startEverydayChromium(executable: string, isHeaded: boolean) {
  const profile = mkdtempSync(join(tmpdir(), "everyday-"));
  mkdirSync(join(profile, "Default"));
  const preferences = { download: { default_directory: join(profile, "downloads") } };
  writeFileSync(join(profile, "Default/Preferences"), JSON.stringify(preferences));
  const flags = [`--user-data-dir=${profile}`, "--remote-debugging-pipe", "--enable-unsafe-extension-debugging"];
  // What an origin trial gives a real site.
  flags.push("--enable-features=WebMCP");
  // The toolbar's own web pages take half of the browser's time, and no extension meets them.
  flags.push(`--disable-features=${TOOLBAR_PAGES.join(",")}`);
  // Tests share one display, and a window that another test's has covered would fetch nothing ahead.
  flags.push("--disable-backgrounding-occluded-windows");
  const window = ["--no-first-run", "--window-size=1280,860", ...(isHeaded ? [] : ["--headless"]), "about:blank"];
  const child = spawn(executable, [...flags, ...window], { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
  const exited = once(child, "exit");
  const [input, output] = [child.stdio[3] as Writable, child.stdio[4] as Readable];
  const connection = new CdpConnection((message) => input.write(`${JSON.stringify(message)}\0`));
  let unread = "";
  output.setEncoding("utf8").on("data", (chunk) => {
    const messages = (unread + chunk).split("\0");
    unread = messages.pop() ?? "";
    for (const message of messages) connection.receive(JSON.parse(message));
  });
  const { root } = connection;
  output.on("close", () => root.close());
  const { id } = await root.send("Extensions.loadUnpacked", { path: resolve("dist/extension/chromium") });
  const home = `chrome-extension://${id}`;

  async function attach(address: string) {
    const find = async () => (await root.send("Target.getTargets", {})).targetInfos.find(({ url }) => url === address);
    const { targetId } = await eventually(find, address);
    const { sessionId } = await root.send("Target.attachToTarget", { targetId, flatten: true });
    const session = root.child(sessionId);
    const close = () => root.tell("Target.closeTarget", { targetId });
    return {
      session,
      evaluate: evaluatorOf(session),
      close,
      detach: () => root.tell("Target.detachFromTarget", { sessionId }),
    };
  }

  /** Runs code with the extension's APIs, in a page of its own that is closed again. */
  async function asExtension(code: string) {
    const url = `${home}/manifest.json`;
    await root.send("Target.createTarget", { url, background: true });
    const page = await attach(url);
    await eventually(() => page.evaluate("Boolean(chrome.tabs)").catch(() => false), "the extension's page");
    const value = await page.evaluate(code);
    await page.close();
    await eventually(
      async () => !(await root.send("Target.getTargets", {})).targetInfos.some((it) => it.url === url),
      "it to close",
    );
    return value;
  }

  return {
    root,
    home,
    attach,
    asExtension,
    /** Does what a control of the popup does. */
    ask: (name: string, input: object = {}) =>
      asExtension(`chrome.runtime.sendMessage(${JSON.stringify({ name, input })})`),
    async close() {
      root.tell("Browser.close");
      await exited;
    },
  };
}

export type EverydayChromium = Awaited<ReturnType<typeof startEverydayChromium>>;
