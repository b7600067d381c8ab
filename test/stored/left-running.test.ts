// An update leaves the release's extension and host running. These say what the release's own say.
import { once } from "node:events";
import { createServer } from "node:http";
import { expect, test } from "vitest";
import { REVISION } from "../../main/contract/version";
import { writeHostFile } from "../../main/store/files/host-file";
import { openSocket, pairBrowser } from "../support/bridge";
import { scratchFolder, startTestHost } from "../support/host";
import { runCli } from "../support/host-cli";

test("the release's extension is refused until it is reloaded, and keeps its link", async ({ onTestFinished }) => {
  const { dashboard, close } = await startTestHost();
  onTestFinished(close);
  const { id, token, bridgeUrl } = await pairBrowser(dashboard, []);
  const problem = async () => (await dashboard.invoke("browsers.list", {})).find((each) => each.id === id)?.problem;
  const hello = { role: "extension", native: true, token, id: "ours" };

  const refusal = await (await openSocket(bridgeUrl)).hello(hello);
  expect(refusal).toMatchObject({ type: "rejected", message: expect.stringContaining("Reload it") });
  expect(await problem()).toBe(refusal.message);

  const welcome = await (await openSocket(bridgeUrl)).hello({ ...hello, revision: REVISION });
  expect(welcome).toMatchObject({ type: "ready" });
  expect(await problem()).toBeUndefined();
});

test("a command asks nothing of the release's host, and says to quit it", async ({ onTestFinished }) => {
  const paths = new Set();
  const server = createServer((request, response) => {
    paths.add(request.url);
    response.end(JSON.stringify({ ok: true, name: "pilothouse", version: "0.1.0", instance: "old" }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const home = scratchFolder();
  const { port } = server.address();
  writeHostFile(home, { port, pid: process.pid, instance: "old", controlKey: "key", headless: true });

  const { code, stderr } = await runCli(home, ["examples", "list"]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^Another version of Pilothouse is running.*Quit it/)]);
  expect([...paths]).toEqual(["/health"]);
});
