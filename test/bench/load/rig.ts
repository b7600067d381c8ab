import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { HostLink } from "../../../main/clients/host-link";
import { askHost, findHost } from "../../../main/clients/running-host";
import { writeOfflineChromium } from "../../support/global-setup";
import { startDesktop, startServe } from "./hosts";

export type Call = (tool: string, args: Record<string, unknown>) => Promise<string>;

const pageOf = (mark: string) => `<!doctype html><title>${mark}</title><h1>${mark}</h1><p id="out">Nothing yet</p>
  <input id="note" aria-label="Note"><button id="save" onclick="out.textContent = 'Saved ' + note.value">Save</button>
  <label><input type="checkbox" id="urgent">Urgent</label><a id="next" href="/${mark}?next">Next</a>
  <ul>${"<li><a href='/'>A link</a> and some words beside it".repeat(30)}</ul>`;

async function overHttp(mcpUrl: string, token: string): Promise<Call> {
  const client = new Client({ name: "load", version: "1" });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(mcpUrl), { requestInit }));
  return async (tool, args) => {
    const { content, isError } = await client.callTool({ name: `browser_${tool}`, arguments: args });
    const text = content.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");
    if (isError) throw new Error(text);
    return text;
  };
}

function overBridge(port: number, token: string): Call {
  const link = new HostLink({ locate: async () => ({ port, token }), hello: {}, refusal: "refused" });
  links.push(link);
  return async (tool, args) => (await link.call(`browser_${tool}`, args, {})).text;
}
const links: HostLink[] = [];

/** The built host in a scratch folder, with an offline browser and a site whose every page shows its own path. */
export async function startRig(isDesktop: boolean) {
  const scratch = mkdtempSync(join(tmpdir(), "pilothouse-load-"));
  const home = join(scratch, "data");
  const site = createServer((request, response) =>
    response.setHeader("content-type", "text/html").end(pageOf(request.url?.slice(1).split("?")[0] ?? "")),
  );
  await once(site.listen(0, "127.0.0.1"), "listening");
  const child = (isDesktop ? startDesktop : startServe)({
    scratch,
    browser: await writeOfflineChromium(scratch),
    env: { ...process.env, HOME: scratch, PILOTHOUSE_HOME: home },
  });
  while (child.exitCode === null && child.signalCode === null && !(await findHost(home))) await sleep(50);
  const host = await findHost(home);
  if (!host) throw new Error("The host did not start.");
  return {
    home,
    host,
    url: (mark: string) => `http://127.0.0.1:${(site.address() as AddressInfo).port}/${mark}`,
    async pair(name: string, over: "http" | "bridge") {
      const { token, mcpUrl } = await askHost(host, "agents.pair", { name });
      return over === "http" ? overHttp(mcpUrl, token) : overBridge(host.port, token);
    },
    /** In MB. */
    async memory(collect = false): Promise<{ rss: number; heap: number; peak: number }> {
      child.send(collect);
      return (await once(child, "message"))[0];
    },
    async close() {
      await Promise.all(links.map((link) => link.close()));
      child.kill();
      await once(child, "exit");
      site.close();
      rmSync(scratch, { recursive: true, maxRetries: 5 });
    },
  };
}

export type Rig = Awaited<ReturnType<typeof startRig>>;
