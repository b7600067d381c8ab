import { execFile } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { afterAll, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { startBrowserMirror } from "../support/browser-mirror";
import { offlineChromium } from "../support/browsers";
import { scratchFolder, startTestHost } from "../support/host";

const mirror = await startBrowserMirror();
afterAll(() => mirror.close());

let user: string;
let home: string;
beforeEach(() => {
  vi.unstubAllEnvs();
  user = scratchFolder();
  home = join(user, "data");
  vi.stubEnv("HOME", user);
  vi.stubEnv("PILOTHOUSE_HOME", home);
  vi.stubEnv("PLAYWRIGHT_DOWNLOAD_HOST", mirror.url);
});

function doctor(...args: string[]) {
  return new Promise<{ code: unknown; text: string }>((done) => {
    execFile(process.execPath, ["dist/cli.cjs", "doctor", "--port", "0", ...args], (error, text) =>
      done({ code: error?.code ?? 0, text }),
    );
  });
}

test("a sound machine passes", async () => {
  mkdirSync(join(user, ".cursor"));
  const { code, text } = await doctor("--browser", offlineChromium);
  expect(text).toMatch(
    /^ok +Browser +\D+\d+\.\d+.*\nok +Port .*is free.*\nok +Data folder .*\nok +Agent apps .*not connected: Cursor/,
  );
  expect(code).toBe(0);
});

test("each fault is named, with how to mend it", async () => {
  const squatter = createServer();
  await once(squatter.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void squatter.close());
  const { port } = squatter.address() as AddressInfo;
  writeFileSync(join(user, "chrome"), "#!/bin/sh\necho libnss3.so is missing >&2; exit 127\n", { mode: 0o755 });
  writeFileSync(join(user, ".claude.json"), "{\n,");
  mkdirSync(home);
  chmodSync(home, 0o777);

  const { code, text } = await doctor("--port", String(port), "--browser", join(user, "chrome"));
  expect(text).toMatch(/FAIL +Browser .*libnss3.so is missing\n +Install the browser again/);
  expect(text).toMatch(new RegExp(`FAIL +Port +Another program is using port ${port}.\n +Quit that program`));
  expect(text).toMatch(/FAIL +Data folder +Other users can change .*\n +Give it the mode 700/);
  expect(text).toMatch(/FAIL +Claude Code .*line 2.*\n +Correct that file/);
  expect(code).toBe(1);
});

test("a data folder that cannot be opened is a finding, not a crash", async () => {
  writeFileSync(home, "a file");
  const { text } = await doctor("--json", "--browser", offlineChromium);
  expect(JSON.parse(text).at(-1)).toMatchObject({
    id: "data-folder",
    ok: false,
    mend: expect.stringContaining("PILOTHOUSE_HOME"),
  });
});

test("with a host running, the command and the dashboard agree; a stopped host's apps are still checked", async () => {
  const { dashboard, close } = await startTestHost({ home });
  onTestFinished(close);
  const { app } = await dashboard.invoke("apps.connect", { id: "cursor" });
  const checks = await dashboard.invoke("doctor.check", {});
  expect(checks.map(({ id, ok }) => [id, ok])).toEqual(
    ["browser", "port", "data-folder", "app:cursor"].map((id) => [id, true]),
  );
  expect(JSON.parse((await doctor("--json")).text)).toEqual(checks);

  await dashboard.invoke("agents.revoke", { id: app.agentId ?? "" });
  await close();
  expect((await doctor()).text).toMatch(/FAIL +Cursor .*revoked.*\n +Connect Cursor again/);
});

test("with no browser, a download mends the check: from the command and from the dashboard", async ({ skip }) => {
  skip(process.platform !== "linux", "only on Linux does an empty PATH hide the installed browsers");
  vi.stubEnv("PATH", "");
  expect((await doctor()).text).toMatch(/FAIL +Browser +No Chrome.*\n +Install one.*--download-browser/);
  expect((await doctor("--download-browser")).text).toMatch(/ok +Browser +Mirrored Chrome/);

  const { dashboard, close } = await startTestHost({ browserPath: undefined });
  onTestFinished(close);
  const percents: number[] = [];
  dashboard.subscribe("browser.downloadProgress", ({ percent }) => percents.push(percent));
  const cancelled = dashboard.invoke("browser.download", {});
  await dashboard.invoke("browser.cancelDownload", {});
  await expect(cancelled).rejects.toThrow("cancelled");
  await Promise.all([dashboard.invoke("browser.download", {}), dashboard.invoke("browser.download", {})]);
  expect(percents.filter((percent) => percent === 100)).toEqual([100]);
  expect((await dashboard.invoke("doctor.check", {}))[0]).toMatchObject({ id: "browser", ok: true });
});
