import { execFile } from "node:child_process";
import { cpSync, existsSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { listPackage } from "@electron/asar";
import { FuseV1Options, getCurrentFuseWire } from "@electron/fuses";
import { beforeAll, beforeEach, expect, test } from "vitest";
import { smokeTest } from "../../build/smoke-test";
import { appImageArgs } from "../../main/clients/connectors/shim-command";
import { VERSION } from "../../main/contract/version";
import { offlineChromium } from "../support/browsers";
import { electronPath, noElectron } from "../support/electron";
import { scratchFolder } from "../support/host";

const run = promisify(execFile);
const whyNot = process.platform === "linux" ? noElectron : "it tests the Linux build";
const scratch = scratchFolder("package");
const unpacked = join(scratch, process.arch === "x64" ? "linux-unpacked" : `linux-${process.arch}-unpacked`);
const app = join(unpacked, "pilothouse-desktop");
let fuses: Awaited<ReturnType<typeof getCurrentFuseWire>>;

/** A stand-in Electron is an old one, whose loader lends its Node what Node 20 has. A package has no loader. */
function lendNode20(loader: string) {
  const shims = readFileSync(loader, "utf8")
    .split("const root")[0]
    .replace(/.*require\("electron"\).*/, "");
  const preload = join(scratch, "shims.cjs");
  writeFileSync(preload, `require = require("node:module").createRequire(${JSON.stringify(loader)});\n${shims}`);
  renameSync(app, `${app}.real`);
  writeFileSync(app, `#!/bin/sh\nexec '${app}.real' --require '${preload}' "$@"\n`, { mode: 0o755 });
}

beforeAll(async () => {
  if (whyNot) return;
  const loader = join(dirname(electronPath), "resources/app/loader.cjs");
  const dist = join(scratch, "electron");
  cpSync(dirname(electronPath), dist, { recursive: true, filter: (path) => path !== dirname(loader) });
  const config = readFileSync("electron-builder.yml", "utf8");
  // The stand-in is older than this fuse.
  writeFileSync(join(scratch, "config.yml"), existsSync(loader) ? config.replace(/.*grantFileProtocol.*/, "") : config);
  const options = ["-c", join(scratch, "config.yml"), `-c.electronDist=${dist}`, `-c.directories.output=${scratch}`];
  await run(process.execPath, [resolve("node_modules/electron-builder/cli.js"), "--linux", "dir", ...options], {
    env: { ...process.env, NO_UPDATE_NOTIFIER: "1", npm_config_offline: "true", npm_config_update_notifier: "false" },
  });
  fuses = await getCurrentFuseWire(app);
  if (existsSync(loader)) lendNode20(loader);
}, 180_000);

beforeEach(({ skip }) => skip(!!whyNot, whyNot));

test("the package holds the bundles and their packages, and no source or tools", () => {
  const files = listPackage(join(unpacked, "resources/app.asar"), { isPack: false });
  const bundles = [
    "desktop.cjs",
    "preload.cjs",
    "cli.cjs",
    "page.js",
    "probe.js",
    "renderer/index.html",
    "icons/tray-idle.png",
  ];
  expect(files).toEqual(expect.arrayContaining(bundles.map((file) => `/dist/${file}`)));
  expect(files.filter((file) => file.lastIndexOf("/") === 0).sort()).toEqual([
    "/LICENSE",
    "/dist",
    "/node_modules",
    "/package.json",
  ]);
  expect(files).toContain("/node_modules/playwright-core/cli.js");
  expect(
    files.filter((file) => /^\/node_modules\/(electron|esbuild|vitest|opencode-ai)$|^\/dist\/.*\.ts$/.test(file)),
  ).toEqual([]);
});

test("its fuses are set", () => {
  const isOn = (fuse: keyof typeof FuseV1Options) => String.fromCharCode(fuses[FuseV1Options[fuse]]) === "1";
  expect(isOn("RunAsNode")).toBe(true);
  expect(isOn("OnlyLoadAppFromAsar")).toBe(true);
  expect(isOn("EnableEmbeddedAsarIntegrityValidation")).toBe(true);
  expect(isOn("EnableCookieEncryption")).toBe(true);
  expect(isOn("EnableNodeOptionsEnvironmentVariable")).toBe(false);
  expect(isOn("EnableNodeCliInspectArguments")).toBe(false);
});

test("the command inside it, called through a link, serves an agent that runs scripts and reads documents", async () => {
  const cli = join(scratch, "pilothouse");
  symlinkSync(join(unpacked, "resources/bin/pilothouse"), cli);
  const serve = ["serve", "--headless", "--port", "0", "--browser", offlineChromium];
  const files = expect.arrayContaining(["dues.pdf", "fees.xlsx", "notice.docx"]);
  expect(await smokeTest({ host: [cli, ...serve], cli: [cli] })).toEqual([files, files]);
}, 180_000);

test("the command is also found from the executable alone, as in an AppImage", async () => {
  const args = [...appImageArgs("resources/app.asar/dist/cli.cjs"), "--version"];
  const { stdout } = await run(app, args, { env: { ELECTRON_RUN_AS_NODE: "1" } });
  expect(stdout.trim()).toBe(VERSION);
});
