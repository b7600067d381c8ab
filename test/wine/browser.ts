import assert from "node:assert/strict";
import { once } from "node:events";
import { closeSync, existsSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { WebSocket, WebSocketServer } from "ws";
import { doMainJob } from "../../build/main-job";
import { check, newFolder, pilothouse } from "./support";

const { CHROMIUM_SOCKET = "", DRIVE_C = "" } = process.env;
/** libuv's flag for sharing a file with no other program, as Excel opens one. */
const EXCLUSIVELY = 0x10000000;

/** Makes the Linux Chromium look like a browser of this Windows: its process is ours, and its paths are on drive C. */
async function relayAsLocal(t: TestContext) {
  const relay = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  t.after(() => relay.close());
  relay.on("connection", (host) => {
    const browser = new WebSocket(CHROMIUM_SOCKET);
    const opened = once(browser, "open");
    host.on("error", () => {}).on("close", () => browser.terminate());
    host.on("message", async (data) => {
      const message = JSON.parse(String(data));
      if (message.method === "DOM.setFileInputFiles") {
        const onLinux = (path: string) => DRIVE_C + path.slice("C:".length).replaceAll("\\", "/");
        message.params.files = message.params.files.map(onLinux);
      }
      await opened;
      browser.send(JSON.stringify(message));
    });
    browser.on("message", (data) => {
      const message = JSON.parse(String(data));
      const { params, result } = message;
      if (params?.filePath) params.filePath = join("C:\\", params.filePath.slice(DRIVE_C.length));
      if (result?.processInfo) result.processInfo = [{ type: "browser", id: process.pid }];
      host.send(JSON.stringify(message));
    });
  });
  await once(relay, "listening");
  return `ws://127.0.0.1:${(relay.address() as AddressInfo).port}/devtools/browser/relay`;
}

async function withBrowser(t: TestContext, address?: string) {
  const app = pilothouse(t);
  await app.serve();
  await app.pair("--approval", "never");
  await app.run(["browsers", "add", "Linux", "--cdp", address ?? (await relayAsLocal(t)), "--grant", "everyone"]);
  await app.run(["browsers", "grant", "dedicated", "nobody"]);
  return app;
}

/** A form that repeats what it is sent. */
async function startSite(t: TestContext) {
  const asked: URLSearchParams[] = [];
  const site = createServer(({ url = "" }, response) => {
    const query = new URL(url, "http://site").searchParams;
    if (query.size > 0) asked.push(query);
    response.setHeader("content-type", "text/html; charset=utf-8").end(`<title>NUL</title><form>
      <label>Vessel <input name="vessel"></label> <input type="password" name="password" id="password">
      <input type="file" onchange="this.files[0].text().then((text) => got.textContent = 'Got ' + text)">
      <button>Find</button></form><p id="got">${query.has("vessel") ? `Berth 7 for ${query.get("vessel")}` : ""}</p>`);
  });
  t.after(() => site.close().closeAllConnections());
  await once(site.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${(site.address() as AddressInfo).port}/`, asked };
}

check("browser: a remote one is dialled by its debugging port, and runs the bundled workflow", async (t) => {
  const app = await withBrowser(t, `http://${new URL(CHROMIUM_SOCKET).host}`);
  const report = JSON.parse(await app.run(["run", "form", "--json", "--screenshots"]));
  assert.equal(report.success, true);
  assert.match(await app.run(["replay", report.trace_path]), /verified/i);
});

check("browser: pages, scripts, downloads and each kind of document, through the shim", async (t) => {
  const app = await withBrowser(t);
  await doMainJob(await app.shim(), "job");
});

check("browser: a secret and a file are entered, and a page with a device's name is printed", async (t) => {
  const [app, site, folder] = [await withBrowser(t), await startSite(t), newFolder()];
  const call = (tool: string, args: object) => app.run(["call", tool, JSON.stringify({ group: "form", ...args })]);
  await call("browser_open", { url: site.url });
  await call("browser_run", { code: "await page.pdf()" });
  const { files } = await app.ask("downloads.list", {});
  assert.deepEqual(
    files.map(({ name }) => name),
    ["NUL_.pdf"],
  );
  await app.ask("downloads.delete", { path: files[0]?.path ?? "" });
  assert(!existsSync(files[0]?.path ?? ""));

  const upload = { selector: "[type=file]", paths: [join(folder, "crew list ø.txt")] };
  writeFileSync(join(folder, "crew list ø.txt"), "six hands");
  await call("browser_upload", upload);
  await call("browser_wait", { text: "Got six hands" });
  const key = join(app.home, "pilothouse.db").toUpperCase();
  await assert.rejects(call("browser_upload", { ...upload, paths: [key] }), /own data folder/);

  await app.run(["secrets", "add", "harbour", site.url], "hunter2-æ\r\n");
  const reply = await call("browser_type", { selector: "#password", text: "{{secret:harbour}}", submit: true });
  assert.equal(site.asked[0]?.get("password"), "hunter2-æ");
  assert.doesNotMatch(reply, /hunter2/);
});

check("browser: a workflow runs for each row of a file as Excel saves it", async (t) => {
  const [app, site, folder] = [await withBrowser(t), await startSite(t), newFolder()];
  const [workflow, rows, results] = ["finn kai.json", "fartøy.csv", "svar.csv"].map((name) => join(folder, name));
  const steps = [
    { type: "goto", args: { url: site.url } },
    { type: "type", args: { locator: { role: "textbox", name: "Vessel" }, text: "{{vessel}}" } },
    { type: "press", args: { keys: "Enter" } },
  ];
  const verify = [{ kind: "text_contains", value: "Berth 7 for {{vessel}}" }];
  const file = JSON.stringify(
    { name: "Find a berth", params: { vessel: { label: "Vessel" } }, steps, verify },
    null,
    2,
  );
  writeFileSync(workflow, `\ufeff${file.replaceAll("\n", "\r\n")}`);
  writeFileSync(rows, "\ufeffvessel\r\nMåke\r\nTerne\r\n");
  const runTo = (path: string) => app.attempt(["run", workflow, "--each", rows, "--results", path, "--approve"]);
  assert.match((await runTo(rows.toUpperCase())).stderr, /would overwrite the rows/);

  writeFileSync(results, "");
  const open = openSync(results, EXCLUSIVELY);
  const refused = await runTo(results).finally(() => closeSync(open));
  assert.match(refused.stderr, /open in another program/);
  assert.equal(site.asked.length, 0);

  const { code, stdout, stderr } = await runTo(results);
  assert.equal(code, 0, stdout + stderr);
  assert.deepEqual(
    site.asked.map((query) => query.get("vessel")),
    ["Måke", "Terne"],
  );
  assert.match(readFileSync(results, "utf8"), /Måke.*verified/i);
});
