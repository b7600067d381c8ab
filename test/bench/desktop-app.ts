// The real desktop app with a paired agent and a page to work on, for the dashboard's benchmarks.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { _electron } from "playwright-core";
import { installedElectron } from "../../build/electron-binary";
import { ShippedPages } from "../../main/browsers/shipped-pages";

/** Further arguments of the benchmark, such as --browser=PATH, go to the app. */
export async function startDesktopApp(fill?: (home: string) => Promise<void>) {
  const executablePath = installedElectron();
  if (!executablePath) throw new Error("This needs Electron's binary: run `npx install-electron`.");
  const home = mkdtempSync(join(tmpdir(), "pilothouse-bench-"));
  await fill?.(home);
  const env = { ...process.env, PILOTHOUSE_HOME: home };
  const args = [...(process.getuid?.() === 0 ? ["--no-sandbox"] : []), ".", "--port=0", ...process.argv.slice(2)];
  const app = await _electron.launch({ executablePath, args, env });
  const window = await app.firstWindow();
  await window.getByRole("heading", { name: "Groups" }).waitFor();
  const { token, mcpUrl } = await window.evaluate(
    "pilothouse.invoke('agents.pair', { name: 'Bench', approval: 'never' })",
  );
  const client = new Client({ name: "bench", version: "1" });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(mcpUrl), { requestInit }));
  const pages = new ShippedPages("dist");
  const child = app.process();

  return {
    window,
    pid: child.pid,
    url: await pages.url("demo.html"),
    async call(tool: string, args: object) {
      const { isError, content } = await client.callTool({ name: `browser_${tool}`, arguments: { ...args } });
      if (isError) throw new Error(JSON.stringify(content));
    },
    /** As a person would, by starting the app again. */
    async reopenWindow() {
      const second = spawn(executablePath, args, { env, stdio: "ignore" });
      return (await Promise.all([app.waitForEvent("window"), once(second, "exit")]))[0];
    },
    async close() {
      await Promise.all([client.close(), pages.close()]);
      child.kill();
      await once(child, "exit");
      rmSync(home, { recursive: true });
    },
  };
}
