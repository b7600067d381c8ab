import path from "node:path";
import { pathToFileURL } from "node:url";
import { net, protocol } from "electron";
import { ASSETS_DIR } from "./assets";

// A scheme of our own, because a page from file:// can read other files.
const SCHEME = "app";
export const DASHBOARD_URL = `${SCHEME}://dashboard/`;

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

export function isDashboardUrl(url: string | undefined): boolean {
  const parsed = URL.parse(url ?? "");
  return `${parsed?.protocol}//${parsed?.host}/` === DASHBOARD_URL;
}

/** Electron takes this only before it is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
}

const notFound = (): Response => new Response("Not found", { status: 404 });

export function serveDashboard(): void {
  protocol.handle(SCHEME, async ({ url }) => {
    if (!isDashboardUrl(url)) return notFound();
    // The renderer's folder is flat, so a bare file name reaches all of it and nothing else.
    const name = path.basename(new URL(url).pathname) || "index.html";
    const location = pathToFileURL(path.join(ASSETS_DIR, "renderer", name)).href;
    const file = await net.fetch(location).catch(() => undefined);
    if (!file) return notFound();
    const headers = new Headers(file.headers);
    headers.set("Content-Security-Policy", POLICY);
    return new Response(file.body, { headers });
  });
}
