import { execFile } from "node:child_process";
import { once } from "node:events";
import { access, constants, stat, statfs } from "node:fs/promises";
import { createServer } from "node:net";
import { basename } from "node:path";
import { promisify } from "node:util";
import { findBrowser } from "../../browsers/profile/find-browser";
import { AppConnections } from "../../clients/connectors/app-connections";
import { LOOPBACK } from "../../contract/address";
import type { AgentApp } from "../../contract/dashboard/apps";
import type { Check, CheckCause } from "../../contract/dashboard/doctor";
import { messageOf } from "../../contract/errors";
import { openStore, type Store } from "../../store/store";

export interface Setup {
  home: string;
  port: number;
  browserPath?: string;
  assetsDir: string;
  /** The running host's store, when it is the host that asks. */
  running?: Store;
}

type Finding = Omit<Check, "id" | "title">;

const LEAST_FREE_MEGABYTES = 200;

const fine = (detail: string): Finding => ({ ok: true, detail });
const broken = (cause: CheckCause, detail: string, mend: string): Finding => ({ ok: false, detail, mend, cause });
const sentence = (text: string): string => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;

function productOf(path: string, printedVersion = ""): string {
  const named = (printedVersion || basename(path)).toLowerCase();
  const brand = ["Edge", "Brave", "Chromium", "Chrome"].find((each) => named.includes(each.toLowerCase()));
  return [brand ?? "Another browser", ...(printedVersion.match(/\b\d+(?:\.\d+){3}\b/) ?? [])].join(" ");
}

async function checkBrowser({ home, browserPath }: Setup): Promise<Finding> {
  let path: string;
  try {
    path = await findBrowser({ home, preferred: browserPath });
  } catch (error) {
    const [what = "", next = ""] = messageOf(error).split(/; (?!.*; )/);
    return broken("not-found", sentence(what), sentence(next));
  }
  // On Windows, asking for the version opens a window.
  if (process.platform === "win32") return { ...fine(path), product: productOf(path) };
  try {
    const { stdout } = await promisify(execFile)(path, ["--version"], { timeout: 20_000 });
    return { ...fine(`${stdout.trim()}, at ${path}`), product: productOf(path, stdout) };
  } catch (error) {
    const reason = (error as { stderr?: string }).stderr?.trim().split("\n").at(-1) || "it gave no reason";
    return broken(
      "does-not-start",
      `${path} does not start: ${reason}`,
      "Install the browser again, with the libraries that it needs.",
    );
  }
}

async function checkPort({ port, running }: Setup): Promise<Finding> {
  if (running) return fine(`Pilothouse is listening on ${LOOPBACK}:${port}.`);
  const probe = createServer();
  try {
    await once(probe.listen(port, LOOPBACK), "listening");
    return fine(`Port ${port} is free. Pilothouse is not running.`);
  } catch (error) {
    const inUse = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
    return inUse
      ? broken(
          "in-use",
          `Another program is using port ${port}.`,
          "Quit that program, or start Pilothouse with `--port` and another number.",
        )
      : broken(
          "unusable",
          `Port ${port} cannot be used: ${messageOf(error)}`,
          "Start Pilothouse with `--port` and another number.",
        );
  } finally {
    probe.close();
  }
}

function unusableFolder(error: unknown): Finding {
  return broken(
    "unusable",
    messageOf(error),
    "Make it a folder that you own and can write to, or set PILOTHOUSE_HOME to another one.",
  );
}

async function checkDataFolder(home: string): Promise<Finding> {
  await access(home, constants.W_OK);
  if (process.platform !== "win32" && (await stat(home)).mode & 0o022) {
    return broken(
      "shared",
      `Other users can change ${home}, which holds your logins.`,
      "Give it the mode 700 with `chmod`.",
    );
  }
  const { bavail, bsize } = await statfs(home);
  const megabytes = Math.floor((bavail * bsize) / 2 ** 20);
  if (megabytes >= LEAST_FREE_MEGABYTES) return fine(home);
  return broken("low-space", `Only ${megabytes} MB are free for ${home}.`, "Free some space on that disk.");
}

function checkApp({ id, state, name, problem = "", settingsFile }: AgentApp): Finding {
  if (state === "connected") return fine(`Connected in ${settingsFile}`);
  if (state === "stale")
    return broken(
      "stale",
      problem,
      `Connect ${name} again, in the dashboard or with \`pilothouse apps connect ${id}\`.`,
    );
  return broken("unreadable", problem, `Correct that file, so that ${name} can be connected.`);
}

function checkApps(apps: AgentApp[]): Check[] {
  const checks = apps
    .filter(({ state }) => state !== "not_installed" && state !== "not_connected")
    .map((app) => ({ id: `app:${app.id}`, title: app.name, ...checkApp(app) }));
  const waiting = apps.filter(({ state }) => state === "not_connected").map(({ name }) => name);
  if (checks.length > 0 && waiting.length === 0) return checks;
  const detail =
    waiting.length > 0
      ? `Installed, not connected: ${waiting.join(", ")}.`
      : "None that Pilothouse knows is installed.";
  return [...checks, { id: "apps", title: "Agent apps", ...fine(detail) }];
}

/** The apps' tokens are in the data folder, so they can be checked only when it opens. */
async function checkStored(setup: Setup): Promise<Check[]> {
  const folder = { id: "data-folder", title: "Data folder" };
  let store: Store | undefined;
  try {
    store = setup.running ?? openStore(setup.home);
    const finding = await checkDataFolder(setup.home);
    return [{ ...folder, ...finding }, ...checkApps(new AppConnections({ ...setup, store }).list())];
  } catch (error) {
    return [{ ...folder, ...unusableFolder(error) }];
  } finally {
    if (!setup.running) await store?.close();
  }
}

/** What `pilothouse doctor` prints and Settings shows. */
export async function runChecks(setup: Setup): Promise<Check[]> {
  const [browser, port, stored] = await Promise.all([checkBrowser(setup), checkPort(setup), checkStored(setup)]);
  return [{ id: "browser", title: "Browser", ...browser }, { id: "port", title: "Port", ...port }, ...stored];
}
