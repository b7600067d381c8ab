// Runs the packed command on Windows' Node under Wine: npm run test:wine [-- PATTERN]. See docs/systems.md.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { build } from "esbuild";
import { runScript } from "../../build/run-script";
import { firstProgram, onPath } from "../../main/browsers/profile/find-browser";
import { dependencies } from "../../package.json";
import { writeOfflineChromium } from "../support/global-setup";

const LINKER = "x86_64-w64-mingw32-ld";
const PROGRAMS = {
  wine: "apt install --no-install-recommends wine wine64",
  [LINKER]: "apt install binutils-mingw-w64-x86-64",
  micromamba: "see the Mamba project's page on installing micromamba",
};

const scratch = fs.mkdtempSync(join(tmpdir(), "pilothouse-wine-"));
const drive = join(scratch, "prefix/drive_c");
/** An account's name is part of most paths on Windows, and may have spaces and any letters. */
const USER = "Zoë Åström 港";
const app = join(drive, "Program Files/Pilothouse (ø)");
const onWindows = (path: string) => `C:${path.slice(drive.length).replaceAll("/", "\\")}`;

/** Wine hands its environment on to Windows, so it gets none of the person's. */
const wineEnv = {
  PATH: process.env.PATH,
  HOME: scratch,
  USER,
  LC_ALL: "C.UTF-8",
  WINEPREFIX: join(scratch, "prefix"),
  WINEDEBUG: "-all",
  // Without these, Wine offers to fetch Mono and Gecko, and writes menu entries.
  WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe=",
};

function quietly(program: string, args: string[], options = {}) {
  return execFileSync(program, args, { encoding: "utf8", stdio: "pipe", ...options });
}

function makeWindows() {
  // Wine's services would hold a pipe open.
  const options = { env: wineEnv, stdio: "ignore" };
  quietly("wine", ["wineboot", "--init"], options);
  quietly("wine", ["winecfg", "-v", "win10"], options);
  // Wine 8 lacks this library, in which Rust programs find random bytes. An older function of Windows does the same.
  const exports = join(scratch, "random.def");
  fs.writeFileSync(exports, "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng=advapi32.SystemFunction036\n");
  const library = join(drive, "windows/system32/bcryptprimitives.dll");
  if (!fs.existsSync(library)) quietly(LINKER, ["--shared", "-e", "0", "-o", library, exports]);
  // Wine 8 refuses the socket option TCP_KEEPALIVE, which `fetch` sets, and the connection then fails with UNKNOWN.
  const preload = 'require("node:net").Socket.prototype.setKeepAlive = function () { return this; };';
  fs.writeFileSync(join(drive, "no-keep-alive.cjs"), preload);
}

function install() {
  const source = ["--platform", "win-64", "--override-channels", "-c", "conda-forge", "--no-deps"];
  for (const [folder, spec] of Object.entries({ node: "nodejs=20", runtime: "vc14_runtime" })) {
    quietly("micromamba", ["create", "--yes", "--prefix", join(drive, folder), ...source, spec]);
  }
  const tarball = quietly("npm", ["pack", "--silent", "--pack-destination", scratch]).trim();
  fs.mkdirSync(app, { recursive: true });
  fs.writeFileSync(join(app, "package.json"), "{}");
  const forWindows = ["--os=win32", "--cpu=x64", "--ignore-scripts", "--no-audit"];
  quietly("npm", ["install", ...forWindows, join(scratch, tarball)], { cwd: app });
  fs.cpSync("test/stored", join(app, "stored"), { recursive: true });
  fs.cpSync("build/launchers/pilothouse.cmd", join(app, "resources/bin/pilothouse.cmd"));
}

/** A Linux Chromium, whose downloads land on Wine's drive. */
async function startChromium() {
  const profile = join(scratch, "chromium-profile");
  fs.mkdirSync(join(profile, "Default"), { recursive: true });
  const download = { default_directory: join(drive, "users", USER, "Downloads") };
  fs.writeFileSync(join(profile, "Default/Preferences"), JSON.stringify({ download }));
  const flags = ["--headless", "--remote-debugging-port=0", `--user-data-dir=${profile}`, "--no-first-run"];
  const child = spawn(await writeOfflineChromium(scratch), [...flags, "about:blank"], {
    env: { PATH: process.env.PATH, HOME: scratch, LC_ALL: "C.UTF-8" },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = once(child, "exit");
  for await (const line of createInterface({ input: child.stderr })) {
    const socketUrl = /^DevTools listening on (\S+)/.exec(line)?.[1];
    if (!socketUrl) continue;
    child.stderr.resume();
    return { socketUrl, stop: () => child.kill() && exited };
  }
  throw new Error("Chromium opened no debugging port.");
}

/** The checks themselves run on Windows' Node, which cannot use a pipe that a Linux program made. It can use a file. */
async function runChecks(socketUrl: string, pattern = ".") {
  const checks = join(app, "checks.cjs");
  const external = Object.keys(dependencies);
  const supported = { "dynamic-import": false };
  const entryPoints = [resolve("test/wine/checks.ts")];
  await build({ entryPoints, outfile: checks, bundle: true, platform: "node", external, supported });
  const log = join(scratch, "checks.log");
  const output = fs.openSync(log, "w");
  const args = ["--test-reporter=spec", "--test-force-exit", `--test-name-pattern=${pattern}`, onWindows(checks)];
  const child = spawn("wine", ["C:\\node\\node.exe", ...args], {
    cwd: app,
    env: { ...wineEnv, NODE_OPTIONS: "--require C:/no-keep-alive.cjs", CHROMIUM_SOCKET: socketUrl, DRIVE_C: drive },
    stdio: ["ignore", output, output],
  });
  const [code] = await once(child, "exit");
  const report = fs.readFileSync(log, "utf8");
  console.log(report);
  return code === 0 && /pass [1-9]/.test(report) ? 0 : 1;
}

runScript(async () => {
  let chromium: Awaited<ReturnType<typeof startChromium>> | undefined;
  try {
    for (const [program, advice] of Object.entries(PROGRAMS)) {
      if (!(await firstProgram(onPath(program)))) throw new Error(`This needs ${program} on the PATH: ${advice}`);
    }
    console.log("Making a scratch Windows, and installing Node and the tarball in it.");
    makeWindows();
    install();
    chromium = await startChromium();
    console.log("Running the checks.");
    return await runChecks(chromium.socketUrl, process.argv[2]);
  } finally {
    await chromium?.stop();
    // This ends the programs of the scratch Windows, and no others.
    if (fs.existsSync(drive)) await once(spawn("wineserver", ["--kill"], { env: wineEnv }), "exit");
    fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
});
