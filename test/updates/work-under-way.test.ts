import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { startAssistantModel } from "../support/assistant-model";
import { startTestHost, type TestHost } from "../support/host";
import { type HostSite, startHostSite } from "../support/host-site";

let app: TestHost;
let site: HostSite;
const work = () => app.host.workUnderWay();
const ask = (name, input = {}) => app.dashboard.invoke(name, input);

function workAfter(minutes: number) {
  const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + minutes * 60_000);
  const found = work();
  clock.mockRestore();
  return found;
}

beforeAll(async () => {
  [app, site] = await Promise.all([startTestHost(), startHostSite()]);
});
afterAll(async () => {
  await app.close();
  site.close();
});
afterEach(() => expect.poll(() => workAfter(6)).toBeUndefined());

test("a workflow counts for as long as it runs, also between its calls", async () => {
  expect(work()).toBeUndefined();
  const steps = [
    { type: "goto", args: { url: site.url() } },
    { type: "pause", args: { ms: 25_000 } },
  ];
  await ask("workflows.save", { json: JSON.stringify({ name: "Slow", steps }) });
  const { id } = await ask("workflows.start", { plan: await ask("workflows.plan", { goal: "Slow" }) });
  await ask("workflows.follow", { id, done: 0 });
  expect(workAfter(6)).toBe("workflow");
  await ask("workflows.cancel", { id });
  await expect.poll(work).toBeUndefined();
});

test("the assistant counts while its model thinks", async () => {
  const model = await startAssistantModel();
  onTestFinished(model.close);
  await ask("assistant.configure", { settings: model.settingsFor("claude"), key: "sk-ant-test" });
  model.will({ text: "Let me think", end: "hang" });
  const { id } = await ask("assistant.send", { text: "Think" });
  expect(work()).toBe("assistant");
  await ask("assistant.cancel", { id });
});

test("a recording counts until it is saved or discarded", async () => {
  await ask("recording.start", { url: site.url() });
  await ask("recording.stop");
  expect(work()).toBe("recording");
  await ask("recording.dismiss");
});

test("an agent counts during a call and for five minutes after, and so does a hold on it", async () => {
  const agent = await app.pair();
  await agent.call("open", { group: "job", url: site.url() });
  expect([work(), workAfter(4), workAfter(6)]).toEqual(["agent", "agent", undefined]);

  const stop = new AbortController();
  const waiting = agent.attempt("wait", { group: "job", text: "Never there" }, stop.signal).catch(() => {});
  await expect.poll(() => workAfter(6)).toBe("agent");
  stop.abort();
  await waiting;
  await expect.poll(() => workAfter(6)).toBeUndefined();

  for (const group of ["job", undefined]) {
    for (const [kind, found] of [
      ["taken", "take-over"],
      ["paused", "paused-agent"],
      ["stopped", undefined],
    ]) {
      await ask("holds.set", { group, kind });
      expect(workAfter(6)).toBe(found);
    }
    await ask("holds.lift", { group });
  }
});

test("a request for approval counts until it is answered", async () => {
  const agent = await app.pair("Careful", { approval: "always" });
  await agent.attempt("tabs");
  const opening = agent.attempt("open", { group: "asks", url: site.url("/controls") });
  const clicking = opening.then(() => agent.attempt("click", { group: "asks", selector: "text=Ring" }));
  await expect.poll(work).toBe("request");
  const stopDenying = app.dashboard.subscribe("approvals.changed", ([next]) => next && deny(next));
  const deny = ({ id }) => void ask("approvals.answer", { id, answer: "deny" });
  deny((await ask("approvals.list"))[0]);
  await clicking;
  stopDenying();
});

test("a download counts while it grows, though its agent has long been quiet", async () => {
  const server = createServer((_request, response) =>
    response.writeHead(200, { "content-disposition": "attachment; filename=large.csv" }).write("x".repeat(100_000)),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const fresh = await startTestHost();
  onTestFinished(fresh.close);
  const steps = [
    { type: "goto", args: { url: site.url(`/frame?to=http://127.0.0.1:${(server.address() as AddressInfo).port}/`) } },
  ];
  await fresh.dashboard.invoke("workflows.save", { json: JSON.stringify({ name: "Fetch", steps }) });
  await fresh.dashboard.invoke("workflows.start", {
    plan: await fresh.dashboard.invoke("workflows.plan", { goal: "Fetch" }),
  });
  await expect.poll(fresh.host.workUnderWay).toBe("download");
  server.closeAllConnections();
});
