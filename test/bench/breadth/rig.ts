// A built host, and the ways in which an agent reaches it.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { askHost, findHost } from "../../../main/clients/running-host";
import { ToolGroup } from "../../../main/contract/agents";
import type { DashboardApi } from "../../../main/contract/dashboard";
import { allowUserscripts } from "../../sitefiles/allow-userscripts";
import { connectGuest, pairBrowser } from "../../support/bridge";
import { eventually, startEverydayChromium } from "../../support/extension-chromium";
import { serveWith } from "../serve";

export const CLI = "dist/cli.cjs";

export interface Setting {
  scratch: string;
  browser: string;
  page: string;
  rounds: number;
  only?: string[];
}

export interface Way {
  call(tool: string, args: object): Promise<string>;
  target?: string;
  hasDialogs?: boolean;
  /** Before each turn. */
  prepare?(): Promise<unknown>;
}

export type Rig = Awaited<ReturnType<typeof startRig>>;

export async function startRig({ browser }: Setting, fill?: (home: string) => Promise<void>) {
  const host = await serveWith({ flags: ["--headless", "--browser", browser], fill });
  const running = await findHost(host.home);
  const ask: DashboardApi["invoke"] = (name, input) => askHost(running, name, input);
  const paired = await ask("agents.pair", { name: "Ways", approval: "never", toolGroups: ToolGroup.options });
  const closers: (() => unknown)[] = [host.close];

  async function overMcp(transport: StdioClientTransport | StreamableHTTPClientTransport): Promise<Way> {
    const client = new Client({ name: "bench", version: "1" });
    await client.connect(transport);
    closers.unshift(() => client.close());
    return {
      async call(name, args) {
        const { content, isError } = await client.callTool({ name, arguments: { ...args } });
        if (isError) throw new Error(content[0].text);
        return content[0].text;
      },
    };
  }

  async function bridge(): Promise<Way> {
    const guest = await connectGuest(paired, { native: true, sharesGroups: true });
    closers.unshift(() => guest.socket.close());
    return {
      async call(name, args) {
        guest.frames.length = 0;
        return (await guest.call(name, args)).text;
      },
    };
  }

  async function pairExtension() {
    const everyday = await startEverydayChromium(browser, false);
    closers.push(everyday.close);
    await allowUserscripts(everyday);
    const { id, link, isConnected } = await pairBrowser({ invoke: ask } as DashboardApi);
    await everyday.ask("pair", { link });
    await eventually(isConnected, "the extension to connect");
    return { everyday, id };
  }

  let extension: ReturnType<typeof pairExtension> | undefined;
  /** The agent is on the bridge, so that this differs from `bridge` by the extension alone. */
  async function throughExtension(executor: string): Promise<Way> {
    extension ??= pairExtension();
    const { everyday, id } = await extension;
    const prepare = () => everyday.ask("configure", { executor });
    return { ...(await bridge()), target: id, hasDialogs: executor === "cdp", prepare };
  }

  const requestInit = { headers: { authorization: `Bearer ${paired.token}` } };
  const env = { ...host.env, PILOTHOUSE_TOKEN: paired.token };
  return {
    ...host,
    env,
    ask,
    ways: {
      bridge,
      stdio: () => overMcp(new StdioClientTransport({ command: process.execPath, args: [CLI, "mcp"], env })),
      http: () => overMcp(new StreamableHTTPClientTransport(new URL(paired.mcpUrl), { requestInit })),
      call: async (): Promise<Way> => ({
        async call(name, args) {
          const command = [CLI, "call", name, JSON.stringify(args)];
          return (await promisify(execFile)(process.execPath, command, { env })).stdout;
        },
      }),
      extension: () => throughExtension("cdp"),
      content: () => throughExtension("content"),
    },
    async close() {
      for (const close of closers) await close();
    },
  };
}
