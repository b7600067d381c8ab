// Whatever one socket sends, the others go on undisturbed.
import fc from "fast-check";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { decodeFrame, encodeFrame } from "../../main/contract/bridge/wire";
import { REVISION } from "../../main/contract/version";
import { connectGuest, openSocket, pairBrowser } from "../support/bridge";
import { PATIENCE } from "../support/dashboard";
import { startTestHost, type TestHost } from "../support/host";
import { originalExtension } from "./original-extension";

const PAGE = "https://shop.example/";
const SEED = 4517;

let host: TestHost;
let bystander: Awaited<ReturnType<typeof connectGuest>>;
let bridgeUrl: string;
let hellos: Record<"stranger" | "agent" | "extension" | "original", object | undefined>;
const faults = vi.spyOn(console, "error");

beforeAll(async () => {
  host = await startTestHost();
  // No frame is to start a real browser.
  await host.dashboard.invoke("browsers.update", { id: "dedicated", grant: [] });
  const pairing = await host.pair("Bystander");
  const browser = await pairBrowser(host.dashboard, [pairing.agent.id]);
  await originalExtension(browser).connect();
  await vi.waitUntil(browser.isConnected, PATIENCE);
  bystander = await connectGuest(pairing);
  await bystander.call("open", { group: "calm", url: PAGE });
  bridgeUrl = pairing.bridgeUrl;
  const noisy = await pairBrowser(host.dashboard, []);
  hellos = {
    stranger: undefined,
    agent: { role: "agent", token: (await host.pair("Noisy")).token },
    extension: { token: noisy.token, native: true, revision: REVISION },
    original: { token: noisy.token },
  };
});
afterAll(() => host.close());

async function expectUndisturbed() {
  expect(await bystander.call("get_text", { group: "calm" })).toEqual({ text: `Text of ${PAGE}` });
  expect(bystander.frames.filter(({ type, ok }) => type !== "ready" && !ok)).toEqual([]);
  expect(faults).not.toHaveBeenCalled();
}

const junk = fc.jsonValue({ maxDepth: 2 });
const mostly = (...likely: unknown[]) => fc.oneof({ arbitrary: fc.constantFrom(...likely), weight: 5 }, junk);
const twin = { name: "calm", tabIds: [1], createdAt: 1, tabs: [{ tabId: 1, url: "not a URL", title: "" }] };
const frame = fc.record(
  {
    type: mostly("hello", "ready", "command", "command", "result", "cancel", "release", "event", "request", "ping"),
    id: mostly("c1", "c2", "h1", "h2", "__proto__"),
    group: mostly("calm", "", "__proto__"),
    action: mostly("close", "release", "navigate", "open", "tabs", "targets", "constructor"),
    name: mostly("groups", "take_back", "hand_over", "owners", "tools", "tab_closed", "toString"),
    ok: mostly(true, false),
    token: mostly("", "pht_00"),
    params: mostly({}, { group: "calm" }, { group: "calm", tabId: 501 }, { url: "https://other.example/" }),
    data: mostly({ groups: [] }, { groups: [twin] }),
    timeoutMs: mostly(0, -1, 1e300),
  },
  { requiredKeys: ["type", "id", "group", "action", "name", "ok"] },
);
const message = fc.oneof(
  { arbitrary: frame.map((fields) => JSON.stringify(fields)), weight: 8 },
  fc.tuple(frame, fc.nat(80)).map(([fields, length]) => JSON.stringify(fields).slice(0, length)),
  fc.json(),
  fc.string(),
  fc.uint8Array(),
);

test("decoding never throws, and what it accepts survives encoding", () => {
  fc.assert(
    fc.property(message, (text) => {
      const decoded = decodeFrame(String(text));
      if (decoded) expect(decodeFrame(encodeFrame(decoded))).toEqual(decoded);
    }),
    { seed: SEED, numRuns: 2000 },
  );
});

test.each(["stranger", "agent", "extension", "original"] as const)(
  "any frames in any order from the role %s",
  async (role) => {
    await fc.assert(
      fc.asyncProperty(fc.array(message, { minLength: 1, maxLength: 25 }), async (messages) => {
        const wire = await openSocket(bridgeUrl);
        const hello = hellos[role];
        if (hello) expect((await wire.hello(hello)).type).toBe("ready");
        for (const each of messages) wire.socket.send(each);
        // The host answers a control ping only after all that came before it.
        wire.socket.ping();
        await Promise.race([new Promise((resolve) => wire.socket.once("pong", resolve)), wire.closed]);
        await expectUndisturbed();
        if (hello) expect(wire.socket.readyState).toBe(wire.socket.OPEN);
        else expect(wire.frames.filter(({ type }) => type !== "rejected")).toEqual([]);
        wire.socket.terminate();
      }),
      { seed: SEED, numRuns: 60 },
    );
  },
);

test.each([
  ["stranger", 100_000],
  ["agent", 5_000_000],
  ["extension", 101 * 1024 * 1024],
] as const)("an oversized frame from the role %s ends that socket alone", async (role, bytes) => {
  const wire = await openSocket(bridgeUrl);
  const hello = hellos[role];
  if (hello) await wire.hello(hello);
  wire.socket.send(Buffer.alloc(bytes, " "), { binary: false });
  await wire.closed;
  await expectUndisturbed();
});

test("a socket that never says hello is closed", async () => {
  const wire = await openSocket(bridgeUrl);
  await wire.closed;
  expect(wire.frames).toMatchObject([{ type: "rejected", reason: "no_hello" }]);
  await expectUndisturbed();
});
