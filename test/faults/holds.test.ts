import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { askHost, findHost } from "../../main/clients/running-host";
import { connectAgent, scratchFolder, startTestHost } from "../support/host";
import { serveByCli } from "../support/host-cli";

async function start(home: string) {
  const app = await startTestHost({ home });
  onTestFinished(app.close);
  return app;
}

test("what the person has held stays held through a kill -9, until they lift it", async () => {
  const home = scratchFolder();
  const served = await serveByCli(home);
  onTestFinished(async () => void (await served.stop()));
  const host = await findHost(home);
  const pairing = await askHost(host, "agents.pair", { name: "Held" });
  const { call, client } = await connectAgent(pairing);
  await call("open", { group: "g" });
  await client.close();
  await askHost(host, "browser.close", {});
  await askHost(host, "holds.set", { group: "g", kind: "paused" });
  await askHost(host, "holds.set", { kind: "stopped" });
  await served.stop("SIGKILL");

  const next = await start(home);
  const groups = [{ group: "g", kind: "paused" }];
  expect(await next.dashboard.invoke("holds.get", {})).toMatchObject({ all: "stopped", groups });
  expect((await (await next.pair()).attempt("open", { group: "other" })).text).toMatch(/^stopped: /);
  await next.dashboard.invoke("holds.lift", {});
  await next.close();
  expect(await (await start(home)).dashboard.invoke("holds.get", {})).toMatchObject({ all: undefined, groups });
});

test("a damaged list of holds is set aside, and pauses everyone", async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const home = scratchFolder();
  writeFileSync(join(home, "holds.json"), '{"all":"sto');
  const { dashboard } = await start(home);
  expect((await dashboard.invoke("holds.get", {})).all).toBe("paused");
  expect((await dashboard.invoke("status.get", {})).troubles[0]?.text).toContain("all agents were paused");
});
