import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { _electron, type ElectronApplication, type Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { askHost, findHost } from "../../main/clients/running-host";
import { VERSION } from "../../main/contract/version";
import { offlineChromium } from "../support/browsers";
import { choose, goToScreen, PATIENCE, press } from "../support/dashboard";
import { type Shop, startShop } from "../support/dashboard-shop";
import { electronFlags, electronPath, noElectron } from "../support/electron";
import { connectAgent, scratchFolder } from "../support/host";
import { type Session, startSession, whyNoSession } from "./desktop-session";

const reason = noElectron ?? (await whyNoSession());

// The tests are the steps of one run of the app, in order.
describe.skipIf(reason)(`on a Linux desktop${reason ? ` (skipped: ${reason})` : ""}`, () => {
  // Signs that an autostart entry has to escape.
  const home = join(scratchFolder("data"), 'my "100%" $data');
  let session: Session;
  let app: ElectronApplication;
  let window: Page;
  let shop: Shop;
  let agent: Awaited<ReturnType<typeof connectAgent>>;
  const ask = async (name, input = {}) => askHost(await findHost(home), name, input);

  /** Works the system's dialog by keyboard. The paths are short, since GTK completes a longer one as it is typed. */
  async function answerDialog(title: RegExp, key: string, path?: string) {
    const activeTitle = () => session.xdotool("getactivewindow", "getwindowname").catch(() => "");
    await expect.poll(activeTitle).toMatch(title);
    if (path) {
      await session.xdotool("key", "ctrl+l", "ctrl+a");
      await session.xdotool("type", path);
    }
    // GTK ignores the key while it still looks the path up. Once the dialog has gone, the key does nothing.
    await expect.poll(() => session.xdotool("key", key).then(activeTitle), { interval: 300 }).toMatch(/Pilothouse$/);
  }

  beforeAll(async () => {
    [session, shop] = await Promise.all([startSession(), startShop()]);
    const args = [...electronFlags, ".", "--port=0", `--browser=${offlineChromium}`];
    app = await _electron.launch({
      executablePath: electronPath,
      args,
      env: { ...session.env, PILOTHOUSE_HOME: home },
    });
    app.context().setDefaultTimeout(PATIENCE.timeout);
    window = await app.firstWindow();
    await window.getByRole("heading", { name: "Groups" }).waitFor();
    agent = await connectAgent(await ask("agents.pair", { name: "R&D <b>", approval: "always" }));
  });

  afterAll(async () => {
    await agent?.client.close();
    // The app that was started last. Asked to quit, it takes its watchdog along.
    const running = await findHost(home);
    if (running) process.kill(running.pid);
    await vi.waitUntil(async () => !(await findHost(home)), PATIENCE);
    await session?.close();
    shop?.close();
  });

  test("the tray says how things stand, and pauses and resumes all agents", async () => {
    await expect
      .poll(session.trayMenu)
      .toEqual([
        "No agent is working",
        "Open Pilothouse",
        "Launch Browser",
        "Pause All Agents",
        `Pilothouse ${VERSION}`,
        "Updates are not checked",
        "Quit Pilothouse",
      ]);
    await session.chooseInTray("Pause All Agents");
    await window.getByText("All agents are paused.").waitFor();
    await expect.poll(session.trayMenu).toContain("All agents are paused");
    await session.chooseInTray("Resume All Agents");
    await window.getByText("All agents are paused.").waitFor({ state: "detached" });
  });

  test("the folder dialog adds the folder that is chosen, and none when it is cancelled", async () => {
    const folder = join(homedir(), "r");
    mkdirSync(folder);
    await goToScreen(window, "Agents");
    await press(window, "Add folder");
    await answerDialog(/Choose a folder/, "Escape");
    await press(window, "Add folder");
    await answerDialog(/Choose a folder/, "alt+o", "~/r");
    await expect.poll(() => ask("uploadFolders.list")).toEqual([folder]);
  });

  test("the save dialog writes the export where the person says", async () => {
    const path = join(homedir(), "x.csv");
    await agent.call("tabs");
    await goToScreen(window, "Action log");
    await choose(window, "Export", "CSV");
    await answerDialog(/^Save pilothouse-log-.*\.csv$/, "alt+s", "~/x.csv");
    await expect.poll(() => existsSync(path) && readFileSync(path, "utf8")).toContain("browser_tabs");
  });

  test("a request is announced with the window closed, goes once answered, and opens it at a click", async () => {
    await window.close();
    const open = () => agent.attempt("open", { group: "order", url: shop.url("cart") });
    const answered = open();
    await expect.poll(session.notifications).toHaveLength(1);
    await ask("approvals.answer", { id: (await ask("approvals.list"))[0].id, answer: "deny" });
    await answered;
    await expect.poll(session.notifications).toEqual([]);

    const opening = open();
    await expect
      .poll(session.notifications)
      .toEqual([{ title: expect.stringMatching(/^R&D <b> wants to open /), body: "Open Pilothouse to answer." }]);
    await expect.poll(session.trayMenu).toContain("A request needs your answer");

    const reopened = app.waitForEvent("window");
    session.clickNotification();
    window = await reopened;
    await press(window, "Deny");
    expect((await opening).text).toMatch(/^denied/);
  });

  test("Start at login makes an entry from which the desktop starts the app, in the tray alone", async () => {
    // Electron sets this when it is given an app's folder, but a build with its own loader does not.
    await app.evaluate(() => Object.assign(process, { defaultApp: true }).pid);
    await goToScreen(window, "Settings");
    await window.getByRole("switch", { name: "Start at login", checked: false }).click();
    await window.getByRole("switch", { name: "Start at login", checked: true }).waitFor();
    const exited = once(app.process(), "exit");
    await session.chooseInTray("Quit Pilothouse").catch(() => {});
    expect(await exited).toEqual([0, null]);

    // The same entry, with the flags that keep a test off the network.
    const entry = readFileSync(join(process.env.XDG_CONFIG_HOME, "autostart/pilothouse.desktop"), "utf8");
    const copy = join(scratchFolder("autostart"), "pilothouse.desktop");
    writeFileSync(
      copy,
      entry.replace(/^Exec=.*/m, (line) => `${line} "${electronFlags.join('" "')}"`),
    );
    spawn("gio", ["launch", copy], { env: session.env, cwd: "/", stdio: "ignore" });
    await expect.poll(() => findHost(home)).toBeDefined();
    await expect.poll(session.trayMenu).toContain("Open Pilothouse");
    const windows = () => session.xdotool("search", "--onlyvisible", "--name", "Pilothouse").catch(() => "");
    expect(await windows()).toBe("");
    await session.chooseInTray("Open Pilothouse");
    await expect.poll(windows).toMatch(/^\d+$/);
  });
});
