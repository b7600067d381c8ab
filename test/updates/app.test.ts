import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { _electron, type ElectronApplication, type Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { askHost, findHost } from "../../main/clients/running-host";
import { type Session, startSession, whyNoSession } from "../desktop/desktop-session";
import { expectAccessible, goToScreen, PATIENCE, press, settlingFor } from "../support/dashboard";
import { noElectron } from "../support/electron";
import { scratchFolder } from "../support/host";
import { type Feed, startFeed } from "./feed";
import { installApp } from "./installed-app";

const reason = noElectron ?? (await whyNoSession());
const NOTES = '<img src="x" onerror="document.title = 1"><b>Faster</b>\n- [a link](https://example.test)';

// The tests are the steps of one installation's life, in order.
describe.skipIf(reason)(`an installed app${reason ? ` (skipped: ${reason})` : ""}`, () => {
  const [home, bin] = [scratchFolder("data"), scratchFolder("bin")];
  const image = join(scratchFolder("apps"), "my apps", "pilothouse-1.0.0.AppImage");
  const cache = join(process.env.XDG_CACHE_HOME, "updater/pending");
  let installed: ReturnType<typeof installApp>;
  let session: Session;
  let feed: Feed;
  let app: ElectronApplication;
  let window: Page;
  const ask = async (name, input = {}) => askHost(await findHost(home), name, input);
  const installedVersion = () => /# (.*)/.exec(readFileSync(image, "utf8"))[1];
  const publish = (version: string, options?) => feed.publish(version, installed.launcher(version), options);

  async function start(executablePath = image, env = {}) {
    const PATH = `${bin}:${process.env.PATH}`;
    app = await _electron.launch({
      executablePath,
      args: ["--port=0"],
      env: { ...session.env, PATH, PILOTHOUSE_HOME: home, ...env },
    });
    app.context().setDefaultTimeout(PATIENCE.timeout);
    window = await app.firstWindow();
    await goToScreen(window, "Settings");
    await window.evaluate(settlingFor(0));
  }

  async function quit() {
    const { pid } = await findHost(home);
    process.kill(pid);
    // One that the app started itself may stay a zombie, with no parent to collect it.
    const hasEnded = () => !existsSync(`/proc/${pid}`) || / Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
    await vi.waitUntil(hasEnded, PATIENCE);
  }

  beforeAll(async () => {
    [session, feed] = await Promise.all([startSession(), startFeed()]);
    installed = installApp();
    mkdirSync(dirname(image));
    writeFileSync(image, installed.launcher("1.0.0"), { mode: 0o755 });
    writeFileSync(join(bin, "xdg-open"), `#!/bin/sh\necho "$1" > '${bin}/opened'\n`, { mode: 0o755 });
  });

  afterAll(async () => {
    if (await findHost(home)) await quit();
    feed?.close();
    await session?.close();
  });

  test("a build that names no feed checks nothing, and says so", async () => {
    await start();
    await window.getByText("This build names no place to get updates from.").waitFor();
    expect(await ask("updates.check")).toEqual({ state: "no-feed", reason: "build" });
    await quit();
  });

  test("starting asks nothing of the feed, and the same or an older version is no update", async () => {
    installed.nameFeed({ provider: "generic", url: `http://${feed.host}/feed` });
    await start();
    await window.getByText("Not checked for updates yet").waitFor();
    expect(feed.requests).toEqual([]);

    publish("1.0.0");
    await session.chooseInTray("Check for Updates");
    await window.getByText("Checked just now.").waitFor();
    await expect.poll(session.trayMenu).toEqual(expect.arrayContaining(["Pilothouse 1.0.0", "Up to date"]));
    for (const version of ["0.9.0", "1.0.0-beta.1"]) {
      publish(version);
      expect(await ask("updates.check")).toMatchObject({ state: "current" });
    }
    expect(feed.requests.filter(({ path }) => !path.endsWith(".yml"))).toEqual([]);
    const { headers } = feed.requests[0];
    expect([headers["x-user-staging-id"], headers.cookie]).toEqual(["none", undefined]);
  });

  test.each(["down", "error"] as const)("a feed that is %s is named as the cause", async (mode) => {
    feed.mode = mode;
    expect(await ask("updates.check")).toEqual({ state: "failed", failure: "unreachable" });
    await window.getByText("The update server did not answer.").waitFor();
  });

  test.each(["", "{ not: yaml: [", "<html>Sign in to the wifi</html>", "version: <b>2</b>", "version: [2]"])(
    "a feed that reads %j is refused",
    async (info) => {
      Object.assign(feed, { mode: "whole", info });
      expect(await ask("updates.check")).toEqual({ state: "failed", failure: "feed" });
    },
  );

  test("a download with a wrong checksum or none, or that is missing or cut short, is not kept", async () => {
    publish("2.0.0", { hashed: "another file" });
    await press(window, "Check now");
    await window.getByText("The download was damaged, and has been deleted.").waitFor();
    expect(readdirSync(cache)).toEqual([]);
    await expect(ask("updates.restart")).rejects.toThrow("No update is ready");

    feed.info = feed.info.replace("sha512", "other");
    expect(await ask("updates.check")).toMatchObject({ state: "failed", failure: "download" });
    for (const mode of ["no-file", "cut-file"] as const) {
      publish("2.0.0");
      feed.mode = mode;
      expect(await ask("updates.check"), mode).toMatchObject({ state: "failed", release: { version: "2.0.0" } });
      expect(readdirSync(cache)).toEqual([]);
    }
  });

  test.each(["stalled", "stalled-file"] as const)(
    "switching off ends a %s request, and no other follows",
    async (mode) => {
      const toggle = window.getByRole("switch", { name: "Keep Pilothouse up to date" });
      publish("2.0.0");
      Object.assign(feed, { mode, requests: [] });
      await press(window, "Check now");
      const last = mode === "stalled" ? ".yml" : ".AppImage";
      await expect.poll(() => feed.requests.some(({ path, isOpen }) => isOpen && path.endsWith(last))).toBe(true);
      const { length } = feed.requests;
      await toggle.click();
      await expect.poll(() => feed.requests.some(({ isOpen }) => isOpen)).toBe(false);
      expect(await ask("updates.check")).toEqual({ state: "off" });
      await expect.poll(session.trayMenu).toContain("Updates are switched off");
      expect(feed.requests).toHaveLength(length);
      await toggle.click();
    },
  );

  test("a new version is fetched, its notes stay text, and each screen and the tray offer it", async () => {
    publish("2.0.0", { releaseNotes: NOTES });
    await press(window, "Check now");
    await window.getByText("Version 2.0.0 is ready").waitFor();
    await window.getByText("What is new").click();
    expect(await window.locator(".update-notes p").textContent()).toBe(NOTES);
    await expectAccessible(window);
    await expect
      .poll(session.trayMenu)
      .toEqual(expect.arrayContaining(["Version 2.0.0 is ready", "Restart to Update"]));
    await goToScreen(window, "Groups");
    await press(window, "Later");
    await window.getByText("Version 2.0.0 is ready").waitFor({ state: "detached" });

    feed.mode = "down";
    expect(await ask("updates.check")).toMatchObject({ state: "ready" });
    expect(installedVersion()).toBe("1.0.0");
  });

  test("a restart waits for a take-over, then brings up the new version under the same name and port", async () => {
    const before = await findHost(home);
    publish("2.0.0");
    // As a cleaning tool would.
    rmSync(cache, { recursive: true });
    await ask("holds.set", { kind: "taken", inView: true });
    await session.chooseInTray("Restart to Update");
    await window.getByText("Pilothouse restarts once you have handed the browser back.").waitFor();
    await press(window, "Cancel the restart");
    await press(window, "Restart to update");
    await expect.poll(session.trayMenu).toContain("Cancel the Restart");
    expect(installedVersion()).toBe("1.0.0");

    const exited = once(app.process(), "exit");
    await ask("holds.lift");
    await exited;
    const after = await vi.waitUntil(() => findHost(home), PATIENCE);
    expect([after.port, after.pid === before.pid]).toEqual([before.port, false]);
    expect([installedVersion(), readdirSync(dirname(image))]).toEqual(["2.0.0", ["pilothouse-1.0.0.AppImage"]]);
    await expect.poll(() => session.trayMenu().catch(() => [])).toContain("Pilothouse 2.0.0");
    expect(await ask("updates.check")).toMatchObject({ state: "current" });
  });

  test("with the window out of sight a notification tells of the next, which is installed at quit", async () => {
    await session.xdotool("search", "--sync", "--onlyvisible", "--name", "– Pilothouse", "windowminimize", "--sync");
    publish("3.0.0");
    await ask("updates.check");
    await expect.poll(session.notifications).toMatchObject([{ title: "Pilothouse: Version 3.0.0 is ready" }]);
    await quit();
    expect([installedVersion(), await findHost(home)]).toEqual(["3.0.0", undefined]);
  });

  test("an install that fails leaves the app whole, and the next run says so", async () => {
    await start();
    publish("4.0.0");
    expect(await ask("updates.check")).toMatchObject({ state: "ready" });
    rmSync(cache, { recursive: true });
    await quit();
    expect([installedVersion(), readdirSync(dirname(image)).length]).toEqual(["3.0.0", 1]);
    await start();
    expect(await ask("updates.check")).toMatchObject({ state: "manual", obstacle: "install-failed" });
  });

  test("where it cannot write it only tells, and a download is not installed once updates are off", async () => {
    publish("5.0.0");
    // Permissions do not stop root, and a drive that has been taken out stops everyone.
    renameSync(dirname(image), `${dirname(image)}.away`);
    expect(await ask("updates.check")).toMatchObject({ state: "manual", obstacle: "read-only" });
    renameSync(`${dirname(image)}.away`, dirname(image));
    expect(await ask("updates.check")).toMatchObject({ state: "ready" });
    await ask("settings.update", { checksForUpdates: false });
    await quit();
    expect(installedVersion()).toBe("3.0.0");
  });

  test("a deb stays off until switched on, then links to GitHub's page, and never takes another's AppImage for its own", async () => {
    installed.nameFeed({ provider: "github", protocol: "http", host: feed.host, owner: "owner", repo: "repo" });
    const deb = join(bin, "deb");
    writeFileSync(deb, installed.launcher("3.0.0", { isImage: false }), { mode: 0o755 });
    feed.requests = [];
    await start(deb, { APPIMAGE: image, APPDIR: bin });
    expect([await ask("updates.check"), feed.requests]).toEqual([{ state: "off" }, []]);

    await window.getByRole("switch", { name: "Keep Pilothouse up to date" }).click();
    await press(window, "Check now");
    await window.getByText("Version 5.0.0 is out").waitFor();
    await window.getByText("needs your password").waitFor();
    await press(window, "Open the download page");
    await expect
      .poll(() => existsSync(join(bin, "opened")) && readFileSync(join(bin, "opened"), "utf8"))
      .toBe(`http://${feed.host}/owner/repo/releases/latest\n`);
    expect(feed.requests.filter(({ path }) => path.endsWith(".AppImage"))).toEqual([]);
  });
});
