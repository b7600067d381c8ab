import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { WebSocket } from "ws";
import { MANIFESTS } from "../../build/extension-manifests";

function preferences(profile: string, uuid: string) {
  return {
    // Automation would turn off the popup blocker and more that a person has on.
    "remote.prefs.recommended": false,
    // Only loopback resolves.
    "network.dns.disabled": true,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "browser.aboutwelcome.enabled": false,
    "browser.preonboarding.enabled": false,
    "browser.shell.checkDefaultBrowser": false,
    "browser.startup.homepage_override.mstone": "ignore",
    "browser.newtabpage.enabled": false,
    "datareporting.policy.dataSubmissionEnabled": false,
    "browser.download.folderList": 2,
    "browser.download.dir": join(profile, "downloads"),
    "extensions.webextensions.uuids": JSON.stringify({ [MANIFESTS.firefox.browser_specific_settings.gecko.id]: uuid }),
  };
}

/** A person's own Firefox with our extension's zip, paired with `link`. WebDriver then leaves it alone, unless `isDriven`. */
export async function startEverydayFirefox(executable: string, link: string, isHeaded = false, isDriven = false) {
  const [profile, uuid] = [mkdtempSync(join(tmpdir(), "firefox-")), randomUUID()];
  const lines = Object.entries(preferences(profile, uuid)).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`,
  );
  writeFileSync(join(profile, "user.js"), lines.join("\n"));
  const flags = ["--no-remote", "--profile", profile, "--remote-debugging-port", "0", "--remote-allow-system-access"];
  const child = spawn(executable, [...flags, ...(isHeaded ? [] : ["--headless"]), "about:blank"], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = once(child, "exit");
  const address = await new Promise<string>((found) =>
    createInterface(child.stderr).on(
      "line",
      (line) => /BiDi listening on/.test(line) && found(line.replace(/.* /, "")),
    ),
  );
  const socket = new WebSocket(`${address}/session`);
  await once(socket, "open");
  async function send(method: string, params: object) {
    socket.send(JSON.stringify({ id: 1, method, params }));
    const { result, message } = JSON.parse(String((await once(socket, "message"))[0]));
    if (!result) throw new Error(`${method}: ${message}`);
    return result;
  }
  const close = async () => {
    child.kill();
    await exited;
  };
  try {
    await send("session.new", { capabilities: {} });
    await send("webExtension.install", {
      extensionData: { type: "archivePath", path: resolve("dist/extension/firefox.zip") },
    });
    const { context } = (await send("browsingContext.getTree", {})).contexts[0];
    await send("browsingContext.navigate", { context, url: `moz-extension://${uuid}/popup.html`, wait: "complete" });
    const expression = `chrome.runtime.sendMessage(${JSON.stringify({ name: "pair", input: { link } })})`;
    await send("script.evaluate", { expression, target: { context }, awaitPromise: true });
    if (!isDriven) await send("session.end", {});
  } catch (error) {
    await close();
    throw error;
  }
  return { close, send, home: `moz-extension://${uuid}` };
}
