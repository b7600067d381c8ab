// The host runs in a mount namespace of its own, with its data folder on a small tmpfs.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { askHost, findHost } from "../../main/clients/running-host";
import { connectGuest } from "../support/bridge";
import { offlineChromium } from "../support/browsers";
import { connectAgent, scratchFolder } from "../support/host";
import { startHostSite } from "../support/host-site";

const PATIENT = { timeout: 20_000 };
const disk = scratchFolder("disk");
const onSmallDisk = (...command: string[]) => [
  ...["--user", "--map-root-user", "--mount", "sh", "-c", 'mount -t tmpfs -o size=64m tmpfs "$0" && exec "$@"', disk],
  ...command,
];
const canMount = spawnSync("unshare", onSmallDisk("true")).status === 0;

test("on a full disk agents go on, saving fails clearly, and all is well once there is room", {
  timeout: 90_000,
}, async ({ skip, onTestFinished }) => {
  skip(!canMount, "this system lets no test mount a tmpfs of its own");
  const site = await startHostSite();
  const serve = [resolve("dist/cli.cjs"), "serve", "--headless", "--port", "0", "--browser", offlineChromium];
  const child = spawn("unshare", onSmallDisk(process.execPath, ...serve), {
    env: { ...process.env, PILOTHOUSE_HOME: disk },
  });
  const exited = once(child, "exit");
  onTestFinished(async () => {
    child.kill();
    await exited;
    site.close();
  });
  await once(child.stdout, "data");
  const home = `/proc/${child.pid}/root${disk}`;
  const host = await findHost(home);
  if (!host) throw new Error("No host runs.");
  const pair = (name: string) =>
    askHost(host, "agents.pair", { name, toolGroups: ["page", "control", "site"], approval: "never" });
  const [first, unseen] = [await pair("First"), await pair("Unseen")];
  const { call, attempt } = await connectAgent(first);
  const script = (name: string) => ({
    path: `/example.com/scripts/${name}.js`,
    content: `// ${"x".repeat(1e5)}`,
    version: 0,
  });
  await askHost(host, "scripts.save", script("before"));
  await call("open", { group: "g", url: site.url("/welcome?user=ada") });

  expect(() => writeFileSync(join(home, "filler"), Buffer.alloc(70e6))).toThrow("ENOSPC");
  expect(await call("navigate", { group: "g", url: site.url("/whoami") })).toContain("login=ada");
  expect((await attempt("screenshot", { group: "g" })).images).toHaveLength(1);
  expect((await connectGuest(unseen)).ready.type).toBe("ready");
  await expect(askHost(host, "scripts.save", script("during"))).rejects.toThrow(/^The disk is full/);
  expect((await attempt("site_write", { group: "g", ...script("during"), path: "scripts/during.js" })).text).toMatch(
    /^disk_full: /,
  );
  const troubles = async () => (await askHost(host, "status.get", {})).troubles.map(({ text }) => text);
  await expect.poll(troubles, PATIENT).toEqual([expect.stringMatching(/^The disk is full/)]);

  rmSync(join(home, "filler"));
  await expect.poll(troubles, PATIENT).toEqual([]);
  await askHost(host, "scripts.save", script("after"));
  expect((await askHost(host, "scripts.list", {})).map(({ name }) => name).join()).toMatch(
    /^[^,]*after[^,]*,[^,]*before[^,]*$/,
  );
  expect((await askHost(host, "log.list", {})).items).toHaveLength(4);
  expect(await call("reload", { group: "g" })).toContain("HTTP 200");
});
