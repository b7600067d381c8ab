// What the host adds to a call (HTTP, MCP, pipeline, log), timed with a tool that needs no browser.
// npm run build && npx tsx test/bench/host-share.ts
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { WebSocket } from "ws";

const CALLS = 1000;
const CALL = { name: "browser_targets", arguments: {} };

async function time(name: string, call: () => Promise<unknown>) {
  const times: number[] = [];
  for (let count = 0; count < CALLS; count++) {
    const start = performance.now();
    const result = JSON.stringify(await call());
    times.push(performance.now() - start);
    if (!result.includes("Pilothouse") && !result.includes("instance")) throw new Error(result);
  }
  const at = (share: number) => times.toSorted((a, b) => a - b)[Math.floor(CALLS * share)]?.toFixed(2);
  console.log(`${name.padEnd(36)} first ${times[0]?.toFixed(1)} ms, median ${at(0.5)} ms, p95 ${at(0.95)} ms`);
}

async function main() {
  const home = mkdtempSync(join(tmpdir(), "pilothouse-bench-"));
  const env = { PILOTHOUSE_HOME: home };
  const started = performance.now();
  const host = spawn(process.execPath, ["dist/cli.cjs", "serve", "--headless", "--port", "0"], { env });
  try {
    await once(host.stdout, "data");
    console.log(`serve listens after ${Math.round(performance.now() - started)} ms`);
    const { token, mcpUrl, bridgeUrl } = JSON.parse(
      String(execFileSync(process.execPath, ["dist/cli.cjs", "pair", "Bench", "--json"], { env })),
    );
    const headers = { authorization: `Bearer ${token}` };

    const overHttp = () => new StreamableHTTPClientTransport(new URL(mcpUrl), { requestInit: { headers } });
    const overStdio = () =>
      new StdioClientTransport({
        command: process.execPath,
        args: ["dist/cli.cjs", "mcp"],
        env: { ...env, PILOTHOUSE_TOKEN: token },
      });
    for (const [name, transport, mode] of [
      ["SDK client, HTTP, older revision", overHttp, "legacy"],
      ["SDK client, HTTP, 2026-07-28", overHttp, { pin: "2026-07-28" }],
      ["SDK client, stdio", overStdio, "legacy"],
    ] as const) {
      const client = new Client({ name: "bench", version: "1" }, { versionNegotiation: { mode } });
      await client.connect(transport());
      await time(name, () => client.callTool(CALL));
      await client.close();
    }

    const socket = new WebSocket(bridgeUrl);
    const exchange = async (frame: object) => {
      socket.send(JSON.stringify(frame));
      return String((await once(socket, "message"))[0]);
    };
    await once(socket, "open");
    await exchange({ type: "hello", role: "agent", token });
    await time("bridge", () => exchange({ type: "command", id: "c1", action: "targets", group: "", params: {} }));
    socket.close();

    const post = { method: "POST", headers: { ...headers, "content-type": "application/json" } };
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: CALL });
    await time("node:http client", async () => text((await once(request(mcpUrl, post).end(body), "response"))[0]));
    await time("node:http client, /health (floor)", async () =>
      text((await once(request(new URL("/health", mcpUrl)).end(), "response"))[0]),
    );
  } finally {
    host.kill();
    await once(host, "exit");
    rmSync(home, { recursive: true });
  }
}

void main();
