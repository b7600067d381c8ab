// Damage that the check at the start does not find: in a large history, or within a text.
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { newState } from "../../main/assistant/conversation";
import { PairRequest } from "../../main/contract/agents";
import { openStore, type Store } from "../../main/store/store";
import { connectAgent, scratchFolder, startTestHost } from "../support/host";

const PAGE = 4096;
const ENTRY = {
  agentId: "a",
  agentName: "A",
  tool: "browser_click",
  outcome: "ok",
  durationMs: 1,
  args: {},
  acted: [],
};

beforeEach(() => void vi.spyOn(console, "error").mockImplementation(() => {}));

async function folderWith(write: (store: Store) => void) {
  const home = scratchFolder("damaged");
  const store = openStore(home);
  const { token } = store.agents.pair(PairRequest.parse({ name: "Earlier" }));
  write(store);
  await store.close();
  const path = join(home, "pilothouse.db");
  function harm(mark: string, change: (bytes: Buffer, at: number) => void) {
    const bytes = readFileSync(path);
    expect(bytes.includes(mark)).toBe(true);
    for (let at = bytes.indexOf(mark); at >= 0; at = bytes.indexOf(mark, at + 1)) change(bytes, at);
    writeFileSync(path, bytes);
  }
  return { home, path, token, harm };
}

const zeroPage = (bytes: Buffer, at: number) => bytes.fill(0, at - (at % PAGE), at - (at % PAGE) + PAGE);

function writeLongLog({ log }: Store) {
  for (let n = 0; n < 400; n++)
    log.add({ ...ENTRY, at: Date.now(), target: `entry-${n}.`, result: "x".repeat(85_000) });
}

test("damage in a long log is repaired while the host runs", async ({ onTestFinished }) => {
  const { home, path, token, harm } = await folderWith(writeLongLog);
  expect(statSync(path).size).toBeGreaterThan(32_000_000);
  harm("entry-200.", zeroPage);
  const { host, dashboard, close } = await startTestHost({ home });
  onTestFinished(close);
  const troubles = async () => (await dashboard.invoke("status.get", {})).troubles.map(({ text }) => text);
  const agent = await connectAgent({ mcpUrl: `http://127.0.0.1:${host.port}/mcp`, token });
  onTestFinished(() => agent.client.close());
  const late = await dashboard.invoke("agents.pair", { name: "Late" });
  expect(await troubles()).toEqual([]);

  await expect(dashboard.invoke("log.list", { limit: 500 })).rejects.toThrow("is being repaired");
  await agent.call("targets");
  await expect.poll(troubles).toEqual([expect.stringContaining("restored from the backup")]);
  const { items } = await dashboard.invoke("log.list", { limit: 500 });
  expect(items.length).toBeGreaterThan(390);
  expect(items[0]).toMatchObject({ tool: "browser_targets" });
  expect(readdirSync(join(home, "damaged"), { recursive: true }).join()).toContain("pilothouse.db");

  await dashboard.invoke("agents.revoke", { id: late.agent.id });
  await close();
  // The backup has been kept up through it all.
  writeFileSync(path, "");
  const store = openStore(home);
  onTestFinished(() => store.close());
  expect(store.agents.list().map(({ name }) => name)).toEqual(["Earlier"]);
});

test("damaged groups beside a long log do not keep the host from starting", async ({ onTestFinished }) => {
  const { home, harm } = await folderWith((store) => {
    writeLongLog(store);
    store.savedGroups.replace([{ target: "dedicated", state: { name: "the-group", tabIds: [], tabs: [] } }]);
  });
  harm("the-group", zeroPage);
  const { dashboard, close } = await startTestHost({ home });
  onTestFinished(close);
  expect((await dashboard.invoke("status.get", {})).troubles[0]?.text).toContain("restored from the backup");
});

test("a garbled text in the history costs that text alone", async ({ onTestFinished }) => {
  const state = newState("A talk", undefined);
  const { home, harm } = await folderWith(({ log, conversations }) => {
    log.add({ ...ENTRY, at: 1, target: "a blot here", result: "kept" });
    log.add({ ...ENTRY, at: 2, result: "a hole here" });
    const items = [
      { kind: "tool", name: "no such item" },
      { kind: "text", text: "a blot here" },
    ];
    conversations.save(
      state,
      items.map((item, index) => ({ index, item })),
    );
  });
  harm("blot", (bytes, at) => bytes.fill(0xff, at, at + 4));
  harm("hole", (bytes, at) => bytes.fill(0, at, at + 4));
  const store = openStore(home);
  onTestFinished(() => store.close());
  expect(store.log.listDetails({ limit: 5 }).items).toMatchObject([
    { at: 2, result: expect.stringContaining("damaged") },
    { target: "a \ufffd\ufffd\ufffd\ufffd here", result: "kept" },
  ]);
  expect(store.conversations.items(state.id)).toMatchObject([
    { kind: "notice", text: expect.stringContaining("damaged") },
    { kind: "text" },
  ]);
});
