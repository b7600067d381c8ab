import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import Libsql from "libsql";
import { HostLink } from "../../../main/clients/host-link";
import { askHost, findHost } from "../../../main/clients/running-host";
import { docx, pdf, xlsx } from "../../documents/files";
import { writeOfflineChromium } from "../../support/global-setup";
import { startDesktop, startServe } from "./hosts";
import { range } from "./report";

export type Call = (tool: string, args: Record<string, unknown>) => Promise<string>;

const pageOf = (mark: string) => `<!doctype html><title>${mark}</title><h1>${mark}</h1><p id="out">Nothing yet</p>
  <input id="note" aria-label="Note"><button id="save" onclick="out.textContent = 'Saved ' + note.value">Save</button>
  <label><input type="checkbox" id="urgent">Urgent</label><a id="next" href="/${mark}?next">Next</a>
  <ul>${"<li><a href='/'>A link</a> and some words beside it".repeat(30)}</ul>`;

const linesOf = (mark: string) => range(200).map((n) => `Invoice ${n} of ${mark}`);
export const DOCUMENTS: Record<string, (mark: string) => Buffer | string> = {
  pdf: (mark) => pdf(range(4).map((page) => linesOf(mark).slice(page * 50, page * 50 + 50))),
  xlsx: (mark) => xlsx({ Invoices: linesOf(mark).map((line, n) => [line, n]) }),
  docx: (mark) => docx(linesOf(mark)),
  csv: (mark) =>
    linesOf(mark)
      .map((line, n) => `${line},${n}\n`)
      .join(""),
};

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

/** The built host in a scratch folder, with an offline browser and a site whose every page and document shows its own path. */
export async function startRig(isDesktop: boolean) {
  const scratch = mkdtempSync(join(tmpdir(), "pilothouse-load-"));
  const home = join(scratch, "data");
  const site = createServer((request, response) => {
    const name = request.url?.slice(1).split("?")[0] ?? "";
    const document = DOCUMENTS[name.split(".")[1] ?? ""]?.(name);
    if (document) response.setHeader("content-disposition", `attachment; filename="${name}"`).end(document);
    else response.setHeader("content-type", "text/html").end(pageOf(name));
  });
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
    /** `rows` is a table, with or without a WHERE clause. */
    async count(rows: string) {
      // Listing the log writes what still waits.
      await askHost(host, "log.list", { limit: 1 });
      const database = new Libsql(join(home, "pilothouse.db"));
      return Number(database.prepare(`SELECT count(*) FROM ${rows}`).pluck().all()[0]);
    },
    /** In MB, with the processor time so far. */
    async memory(collect = false): Promise<{ rss: number; heap: number; peak: number; processorMs: number }> {
      child.send(collect);
      return (await once(child, "message"))[0];
    },
    /** Of the processes that run scripts and parse documents, by name: the peak RSS so far, in MB. Linux only. */
    helperPeaks(): [string, number][] {
      const read = (pid: unknown, file: string) => readFileSync(`/proc/${pid}/${file}`, "utf8");
      return read(child.pid, `task/${child.pid}/children`)
        .split(" ")
        .flatMap((pid) => {
          try {
            const name = /(\w+)-process\.cjs/.exec(read(pid, "cmdline"))?.[1];
            const peak = Number(/VmHWM:\s*(\d+)/.exec(read(pid, "status"))?.[1] ?? 0) * 1024e-6;
            return name ? [[name, peak] as [string, number]] : [];
          } catch {
            // It has just ended.
            return [];
          }
        });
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
