import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

export const median = (numbers: number[]) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? Number.NaN;

export async function timed(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The built `pilothouse serve` in a scratch folder, with one agent connected over HTTP. */
export function serve(...flags: string[]) {
  return serveWith({ flags });
}

/** `fill` puts data in the folder first. */
export async function serveWith({ flags, fill }: { flags: string[]; fill?: (home: string) => Promise<void> }) {
  const home = mkdtempSync(join(tmpdir(), "pilothouse-bench-"));
  const env = { ...process.env, HOME: home, PILOTHOUSE_HOME: home };
  await fill?.(home);
  const host = spawn(process.execPath, ["dist/cli.cjs", "serve", "--port", "0", ...flags], { env });
  process.on("exit", () => host.kill());
  await once(host.stdout, "data");
  const pairing = ["dist/cli.cjs", "pair", "Bench", "--json", "--tools", "page,control,debug"];
  const { token, mcpUrl } = JSON.parse(String(execFileSync(process.execPath, pairing, { env })));
  const client = new Client({ name: "bench", version: "1" });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(mcpUrl), { requestInit }));
  return {
    pid: host.pid,
    home,
    env,
    async call(tool: string, args: object = {}) {
      const { content, isError } = await client.callTool({
        name: `browser_${tool}`,
        arguments: { group: "bench", ...args },
      });
      const text = content.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");
      if (isError) throw new Error(text);
      return text;
    },
    async close() {
      await client.close();
      host.kill();
      await once(host, "exit");
      rmSync(home, { recursive: true });
    },
  };
}
