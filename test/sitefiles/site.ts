import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { TestAgent } from "../support/host";

export const PATIENCE = { timeout: 20_000, interval: 20 };
export const STRICT = "default-src 'none'; connect-src 'self'; require-trusted-types-for 'script'";

/** Code that tells the server, which also works for a tab that no agent can see. */
export const tell = (expression: string) => `fetch("/did", { method: "POST", body: ${expression} });`;

/** Serves any path. `deeds` is what scripts have told it. */
export async function startFileSite() {
  const pages = new Map<string, { html: string; policy?: string }>();
  const deeds: string[] = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://site");
    if (pathname === "/did") deeds.push(await text(request));
    const { html = "<h1>Plain page</h1>", policy } = pages.get(pathname) ?? {};
    if (policy) response.setHeader("content-security-policy", policy);
    response.setHeader("content-type", "text/html; charset=utf-8").end(`<!doctype html>${html}`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    host,
    deeds,
    url: (path: string) => `http://${host}${path}`,
    page(html: string, policy?: string, path = `/page/${pages.size}`) {
      pages.set(path, { html, policy });
      return path;
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

export type FileSite = Awaited<ReturnType<typeof startFileSite>>;

export function toolsOf(agent: TestAgent, site: FileSite, group = "files") {
  const call = (tool: string, args = {}) => agent.call(tool, { group, ...args });
  const version = async (path = "page.html") => Number(/version (\d+)/.exec(await call("site_read", { path }))?.[1]);
  return {
    call,
    version,
    visit: (path: string) => call("navigate", { url: site.url(path) }),
    run: async (code: string) => JSON.parse(await call("site_run", { code })),
    write: (path: string, content: string, version = 0) => call("site_write", { path, content, version }),
    edit: async (old: string, text: string, more = {}) =>
      call("site_edit", { path: "page.html", old, new: text, version: await version(), ...more }),
  };
}

export type Tools = ReturnType<typeof toolsOf>;
