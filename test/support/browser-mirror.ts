import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { zipSync } from "fflate";

const executable = (bytes: Uint8Array) => [bytes, { os: 3, attrs: 0o100755 << 16, level: 0 }];
const script = executable(Buffer.from("#!/bin/sh\necho Mirrored Chrome 1.0\n"));
const mac = "Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing";

function archive(name: string) {
  if (name.startsWith("ffmpeg")) return zipSync({ "ffmpeg-linux": script, "ffmpeg-mac": script });
  return zipSync({
    [`${name}/${name.includes("mac") ? mac : "chrome"}`]: script,
    [`${name}/resources.pak`]: executable(new Uint8Array(2 ** 21)),
  });
}

/** Stands in for the browser's download site, on loopback. Give `url` as PLAYWRIGHT_DOWNLOAD_HOST. */
export async function startBrowserMirror() {
  const server = createServer(async (request, response) => {
    if (mirror.mode === "missing") return response.writeHead(404).end();
    const zip = archive(/([^/]+)\.zip$/.exec(request.url ?? "")?.[1] ?? "");
    response.writeHead(200, { "content-length": zip.length });
    response.write(zip.subarray(0, zip.length / 2));
    if (mirror.mode === "stalled") return;
    await sleep(20);
    if (mirror.mode === "cut") response.destroy();
    else response.end(zip.subarray(zip.length / 2));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const mirror = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    mode: "whole" as "whole" | "missing" | "cut" | "stalled",
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  return mirror;
}
