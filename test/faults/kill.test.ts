// kill -9 at seeded moments, while an agent works through the stdio shim, which starts a host when there is none.
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { askHost, findHost } from "../../main/clients/running-host";
import { readHostFile } from "../../main/store/host-file";
import { isDataFolderFree } from "../../main/store/host-lock";
import { scratchFolder } from "../support/host";
import { connectOverStdio, pairByCli, serveByCli } from "../support/host-cli";
import { type HostSite, startHostSite } from "../support/host-site";
import { processesOf } from "../support/processes";

const { FAULT_SEED = "9", FAULT_ROUNDS = "1" } = process.env;
const PATIENT = { timeout: 20_000, interval: 200 };
const home = scratchFolder("killed");
let site: HostSite;
let agent: Awaited<ReturnType<typeof connectOverStdio>>;

const pidsOf = (type: string) => processesOf(home).flatMap((each) => (each.type === type ? each.pid : []));
const hostPid = () => [readHostFile(home)?.pid ?? Number.NaN];
const BROWSER_CLOSED = /^browser_unavailable: the browser closed during the call/;
const VICTIMS = {
  "a tab's process": { pids: () => pidsOf("renderer"), message: /^tab_crashed: .*browser_reload/ },
  "the browser": { pids: () => pidsOf("browser"), message: BROWSER_CLOSED },
  // The browser leads a process group. Killed alone, it leaves its network process the time to write the cookies.
  "the browser with its helpers": { pids: () => pidsOf("browser").map((pid) => -pid), message: BROWSER_CLOSED },
  "the host": { pids: hostPid, message: /^not_connected: Pilothouse stopped during the call/ },
};

async function runningHost() {
  const host = await findHost(home);
  if (!host) throw new Error("No host runs.");
  return host;
}

describe.skipIf(process.platform === "win32")("kill -9", { timeout: 90_000 }, () => {
  beforeAll(async () => {
    site = await startHostSite();
    await serveByCli(home);
    agent = await connectOverStdio(home, (await pairByCli(home, "--approval", "never")).token);
    await agent.call("open", { group: "g", url: site.url() });
  });
  afterAll(async () => {
    await agent.client.close();
    if (!isDataFolderFree(home)) for (const pid of hostPid()) process.kill(pid);
    await vi.waitFor(() => expect(isDataFolderFree(home) && processesOf(home)).toEqual([]), PATIENT);
    site.close();
  });

  const victims = Array.from({ length: Number(FAULT_ROUNDS) }, () => Object.entries(VICTIMS)).flat();
  const moments = fc.sample(fc.noBias(fc.nat(600)), { seed: Number(FAULT_SEED), numRuns: victims.length });
  const cases = victims.map(([name, victim], round) => ({ name, round, ms: moments[round], ...victim }));

  test.each(cases)("of $name after $ms ms: a clear error, recovery, and nothing lost", async (each) => {
    const user = `user${each.round}`;
    await agent.call("navigate", { group: "g", url: site.url(`/welcome?user=${user}`) });
    await agent.call("open", { group: "waiting", url: site.url() });
    const waiting = agent.attempt("wait", { group: "waiting", text: "never there", ms: 25_000 });
    // The login has this long to reach the disk. Left to itself, Chromium takes 30 s.
    await sleep(1500);

    const [host, saved] = [await runningHost(), [] as string[]];
    let isKilled = false;
    async function browse() {
      while (!isKilled) await agent.attempt("navigate", { group: "g", url: site.url("/form") });
    }
    async function save() {
      while (!isKilled) {
        const path = `/example.com/scripts/${user}-${saved.length}.js`;
        const stored = await askHost(host, "scripts.save", { path, content: "1", version: 0 }).catch(() => undefined);
        if (stored) saved.push(path);
      }
    }
    const work = Promise.all([browse(), save()]);
    await expect.poll(() => saved.length).toBeGreaterThan(0);
    await sleep(each.ms);
    const [before, pids] = [processesOf(home), each.pids()];
    for (const pid of pids) process.kill(pid, "SIGKILL");
    isKilled = true;
    await work;

    expect((await waiting).text).toMatch(each.message);
    const visit = async () => (await agent.attempt("navigate", { group: "g", url: site.url("/whoami") })).text;
    const reply = await visit();
    // Each tab's process takes its own time to die, so this call may be the one that hears of it.
    expect(reply.startsWith("tab_crashed") ? await visit() : reply).toContain(`login=${user}`);
    await agent.call("close", { group: "waiting" });
    const next = await runningHost();
    const scripts = await askHost(next, "scripts.list", {});
    expect(scripts.map(({ path }) => path)).toEqual(expect.arrayContaining(saved));
    expect((await askHost(next, "status.get", {})).troubles).toEqual([]);
    const gone = each.name === "a tab's process" ? pids : before.map(({ pid }) => pid);
    await expect.poll(() => processesOf(home).filter(({ pid }) => gone.includes(pid)), PATIENT).toEqual([]);
  });
});
