import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { TestContext } from "node:test";
import { AppId } from "../../main/contract/dashboard/apps";
import { check, holdOpen, newFolder, pilothouse } from "./support";

/** From the account's folder, by each app's own manual. */
const FILES: Record<AppId, string> = {
  "claude-desktop": "AppData\\Roaming\\Claude\\claude_desktop_config.json",
  "claude-code": ".claude.json",
  cursor: ".cursor\\mcp.json",
  vscode: "AppData\\Roaming\\Code\\User\\mcp.json",
  opencode: ".config\\opencode\\opencode.json",
  codex: ".codex\\config.toml",
  gemini: ".gemini\\settings.json",
  antigravity: ".gemini\\config\\mcp_config.json",
  zed: "AppData\\Roaming\\Zed\\settings.json",
  windsurf: ".codeium\\windsurf\\mcp_config.json",
  devin: "AppData\\Roaming\\devin\\mcp_config.json",
};

/** An account of its own, with one settings file that has Windows' line ends. */
function withSettings(t: TestContext, file: string) {
  const [app, account] = [pilothouse(t), newFolder()];
  const [APPDATA, LOCALAPPDATA] = [join(account, "AppData\\Roaming"), join(account, "AppData\\Local")];
  Object.assign(app.env, { USERPROFILE: account, APPDATA, LOCALAPPDATA });
  const path = join(account, file);
  const before = path.endsWith(".toml") ? 'theme = "mørk"\r\n' : '{\r\n  "theme": "mørk"\r\n}\r\n';
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, before);
  return { app, path, before, read: () => readFileSync(path, "utf8") };
}

for (const id of AppId.options) {
  check(`connectors: ${id} is connected, and disconnected with its file as it was`, async (t) => {
    const { app, path, before, read } = withSettings(t, FILES[id]);
    assert((await app.run(["apps", "connect", id])).includes(path));
    assert.match(read(), /mørk[\s\S]*pht_|pht_[\s\S]*mørk/);
    assert.doesNotMatch(read(), /(?<!\r)\n/);
    assert.match(await app.run(["apps"]), new RegExp(`^${id} +connected$`, "m"));
    await app.run(["apps", "disconnect", id]);
    assert.equal(read(), before);
  });
}

check("connectors: the entry for Claude Desktop, from the Store, starts the shim and a host", async (t) => {
  const file =
    "AppData\\Local\\Packages\\Claude_pzs8sxrjxfjjc\\LocalCache\\Roaming\\Claude\\claude_desktop_config.json";
  const { app, path, read } = withSettings(t, file);
  await app.serve();
  const held = holdOpen(path, 400);
  assert.equal((await app.ask("apps.connect", { id: "claude-desktop" })).manual, undefined);
  await held;
  await app.kill();
  delete app.env.PILOTHOUSE_HOME;
  const call = await app.shim(JSON.parse(read()).mcpServers.pilothouse);
  assert.match(await call("browser_targets", {}), /dedicated/);
  await app.ask("apps.disconnect", { id: "claude-desktop" });
  await assert.rejects(call("browser_targets", {}), /has been revoked/);
});
