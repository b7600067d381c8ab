import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { expect, test, vi } from "vitest";
import { findHost } from "../../main/clients/running-host";
import { LOST_TO_RIVAL } from "../../main/clients/start-host";
import { connectAgent, scratchFolder } from "../support/host";
import { connectOverStdio, pairByCli, runCli, serveByCli } from "../support/host-cli";

test("pair works with and without a host, and serve stops cleanly", async ({ onTestFinished }) => {
  const home = scratchFolder();
  const early = await pairByCli(home);
  expect(early).toEqual({
    token: expect.stringMatching(/^pht_/),
    mcpUrl: "http://127.0.0.1:4517/mcp",
    bridgeUrl: "ws://127.0.0.1:4517",
  });
  expect((await runCli(home, ["dashboard"])).stderr).toContain("not running");

  const host = await serveByCli(home);
  onTestFinished(async () => void (await host.stop()));
  const late = await pairByCli(home, "--tools", "page, debug", "--approval", "never");
  expect(late.mcpUrl).toBe(`http://127.0.0.1:${host.port}/mcp`);
  expect(await (await connectAgent(late)).toolNames()).toHaveLength(14);
  expect(await (await connectAgent({ ...late, token: early.token })).toolNames()).toHaveLength(31);

  const link = (await runCli(home, ["dashboard"])).stdout.trim();
  expect(link).not.toBe(host.link);
  expect(link.split("#")[0]).toBe(host.link.split("#")[0]);

  const second = await runCli(home, ["serve", "--port", "0"]);
  expect(second).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`already running for ${home} (port ${host.port}`),
  });
  expect((await runCli(home, ["serve", "--on-demand", "--port", "0"])).code).toBe(LOST_TO_RIVAL);
  expect(await host.stop()).toBe(0);
  expect(await findHost(home)).toBeUndefined();
});

test("serve explains a busy port", async ({ onTestFinished }) => {
  const other = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void other.close());
  await once(other, "listening");
  const { port } = other.address() as AddressInfo;
  const { code, stderr } = await runCli(scratchFolder(), ["serve", "--port", String(port)]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(`^Port ${port} is in use.*--port=N.\n$`)]);
});

test.each([
  [["serve", "--port", "http"], "--port"],
  [["pair", "A", "--tools", "page,admin"], "The tool groups are page, control, debug"],
  [["pair", "A", "--approval", "maybe"], "always, smart, never"],
  [["pair", " "], '"name"'],
  [["mcp"], "Set PILOTHOUSE_TOKEN"],
])("%j is refused with %s", async (args, message) => {
  expect(await runCli(scratchFolder(), args)).toEqual({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});

test("mcp starts one host for all who ask, and starts it again when it has died", async ({ onTestFinished }) => {
  const home = scratchFolder();
  async function killHost() {
    const host = await findHost(home);
    if (host) process.kill(host.pid, "SIGKILL");
  }
  onTestFinished(killHost);
  const earlier = await serveByCli(home);
  const { token } = await pairByCli(home);
  await earlier.stop("SIGKILL");

  const agents = await Promise.all([1, 2].map(() => connectOverStdio(home, token, "older")));
  onTestFinished(async () => void (await Promise.all(agents.map(({ client }) => client.close()))));
  for (const { call } of agents) expect(await call("targets")).toContain("dedicated");
  expect(await findHost(home)).toMatchObject({ port: earlier.port, headless: true });

  const wrong = await runCli(home, ["mcp"], { PILOTHOUSE_TOKEN: "pht_0123456789" });
  expect(wrong).toEqual({ code: 1, stdout: "", stderr: expect.stringMatching(/^PILOTHOUSE_TOKEN is wrong/) });

  const first = await findHost(home);
  await killHost();
  await vi.waitFor(async () => expect((await findHost(home))?.pid ?? first?.pid).not.toBe(first?.pid), 20_000);
  expect(await agents[0]?.call("targets")).toContain("dedicated");
});
