import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { dump } from "js-yaml";

const FILE = "pilothouse-linux.AppImage";

/** An update feed on loopback. It serves a plain folder, and the addresses of a repository's releases on GitHub. */
export async function startFeed() {
  const feed = {
    mode: "whole" as "whole" | "down" | "error" | "stalled" | "stalled-file" | "cut-file" | "no-file",
    info: "",
    file: "",
    version: "",
    requests: [] as { path: string; headers: IncomingHttpHeaders; isOpen: boolean }[],
    publish(version: string, file: string, { releaseNotes = "", hashed = file } = {}) {
      const sha512 = createHash("sha512").update(hashed).digest("base64");
      const info = dump({ version, releaseNotes, files: [{ url: FILE, sha512, size: Buffer.byteLength(file) }] });
      Object.assign(feed, { mode: "whole", version, file, info });
    },
  };
  const server = createServer(({ url = "", headers, socket }, response) => {
    const seen = { path: url.replace(/\?.*/, ""), headers, isOpen: true };
    feed.requests.push(seen);
    response.on("close", () => Object.assign(seen, { isOpen: false }));
    const { path } = seen;
    if (feed.mode === "down") return socket.destroy();
    if (feed.mode === "error") return response.writeHead(503).end();
    if (feed.mode === "stalled") return;
    if (path.endsWith(".atom")) return response.end(`<feed><entry><link href="/tag/v${feed.version}"/></entry></feed>`);
    if (path.endsWith("/latest")) return response.end(JSON.stringify({ tag_name: `v${feed.version}` }));
    if (/\/latest-linux[\w-]*\.yml$/.test(path)) return response.end(feed.info);
    if (!path.endsWith(FILE) || feed.mode === "no-file") return response.writeHead(404).end();
    response.setHeader("content-length", Buffer.byteLength(feed.file));
    if (feed.mode === "whole") return response.end(feed.file);
    response.write(feed.file.slice(0, 20), () => feed.mode === "cut-file" && socket.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(feed, {
    host: `127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => void server.close().closeAllConnections(),
  });
}

export type Feed = Awaited<ReturnType<typeof startFeed>>;
