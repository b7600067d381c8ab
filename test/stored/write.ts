// Writes test/stored/format-N/: a data folder with some of everything, and what it reads as. Its keys guard nothing.
// Run it once for each new format, and never again for one that has been released:
// npm run build && npx tsx test/stored/write.ts

import { cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { planOf } from "../../main/contract/workflows/workflow";
import { type Host, startHost } from "../../main/host";
import { MIGRATIONS } from "../../main/store/database/migrations";
import { openStore } from "../../main/store/store";
import { writeOfflineChromium } from "../support/global-setup";
import { type HostSite, startHostSite } from "../support/host-site";
import { contentsOf } from "./contents";

const KEPT = /^(pilothouse\.db(\.backup)?|vault\.key|devices\.json|(screenshots|traces|pictures)\b.*|)$/;
const SCRIPT = "/example.com/orders/[id]/scripts/tidy.js";

async function use({ dashboard, invoke }: Host, site: HostSite) {
  const ask = dashboard.invoke;
  const [plain, strict, revoked] = [
    await ask("agents.pair", { name: "Plain", approval: "never" }),
    await ask("agents.pair", {
      name: "Strëng 港",
      toolGroups: ["page", "site"],
      disabledTools: ["browser_screenshot"],
      approval: "always",
      siteRules: [{ site: "bank.example", verdict: "block" }],
    }),
    await ask("agents.pair", { name: "Revoked" }),
  ];
  await ask("agents.revoke", { id: revoked.agent.id });
  await ask("browsers.addProfile", { label: "Work", grant: [strict.agent.id] });
  const extension = await ask("browsers.pair", { grant: "everyone" });
  await ask("settings.update", { logDays: 3650, screenshotDays: 3650, runDays: 3650, pictureDays: 3650 });
  await ask("secrets.save", { name: "harbour", site: "example.com", value: "an example password", username: "ada" });
  const link = "otpauth://totp/Harbour?secret=JBSWY3DPEHPK3PXP&digits=8";
  await ask("secrets.save", { name: "code", site: "example.com:8443", value: link, grant: [plain.agent.id] });
  await ask("devices.allow", { isAllowed: true });
  await ask("devices.allow", { isAllowed: false });
  for (const version of [0, 1])
    await ask("scripts.save", { path: SCRIPT, content: `console.log(${version});`, version });
  const style = await ask("scripts.save", {
    path: "/example.com/styles/dark.css",
    content: "p { color: red }",
    version: 0,
  });
  await ask("scripts.enable", { path: style.path, enabled: false });

  const caller = { agentId: plain.agent.id, ownerId: plain.agent.id };
  await invoke(caller, "browser_open", { group: "g", url: site.url() });
  while ((await ask("settings.usage", {})).pictures.count === 0) await sleep(50);
  await invoke(caller, "browser_screenshot", { group: "g" });
  await invoke(caller, "browser_click", { group: "g", ref: "e99" });
  const steps = [{ type: "goto", args: { url: site.url("/second") } }];
  const verify = [{ kind: "text_contains", value: "The second page" }];
  await ask("workflows.save", { json: JSON.stringify({ name: "Second page", steps, verify }) });
  const plan = await ask("workflows.plan", { goal: "Second page" });
  await ask("workflows.trace", await ask("workflows.start", { plan, screenshots: true }));

  const params = { page: {}, pin: { secret: true } };
  const visit = [{ type: "goto", args: { url: `${site.url("/")}{{page}}` } }];
  const json = JSON.stringify({ name: "Any page", params, steps: visit, verify });
  const each = planOf(await ask("workflows.save", { json }), { pin: "an example PIN" });
  const values = { ...each.params, page: "second" };
  const workflowKey = each.workflow_key ?? "";
  const schedule = await ask("schedules.save", {
    workflowKey,
    when: "weekdays at 8:00",
    params: values,
    approves: true,
  });
  // Or it would run in every test that opens this folder.
  await ask("schedules.switch", { id: schedule.id, isOn: false });
  const file = { name: "pages.csv", base64: btoa("Page\nsecond\n") };
  await ask("batches.start", { plan: each, file, screenshots: true });
  while ((await ask("notices.list", {})).length === 0) await sleep(50);
  return [plain, strict, revoked, extension].map(({ token }) => token);
}

/** What through the host would need a model, or would name a folder of this computer. */
async function addDirectly(home: string) {
  const store = openStore(home);
  await store.uploadFolders.add("/usr/share");
  store.syncState.choose({ folder: "/example/scripts", rule: "ask" });
  store.syncState.put({ path: SCRIPT, diskPath: SCRIPT.slice(1), hash: "0".repeat(64) });
  const tokens = { input: 900, output: 12, cached: 0 };
  const state = {
    id: "first",
    title: "The page",
    updatedAt: Date.now(),
    isWorking: false,
    groups: ["g"],
    todos: [],
    tokens,
  };
  store.conversations.save({ ...state, mode: "execute" }, [
    { index: 0, item: { kind: "user", text: "What is on this page?", context: "" } },
    { index: 1, item: { kind: "text", text: "The harbour office." } },
  ]);
  await store.close();
}

async function main() {
  const target = `test/stored/format-${MIGRATIONS.length}`;
  if (existsSync(target)) throw new Error(`${target} exists. A change of format needs a new migration.`);
  const scratch = mkdtempSync(join(tmpdir(), "pilothouse-stored-"));
  process.env.HOME = scratch;
  const [home, browserPath, site] = [join(scratch, "data"), await writeOfflineChromium(scratch), await startHostSite()];
  const options = { port: 0, headless: true, assetsDir: resolve("dist"), deviceAddress: "127.0.0.1" };
  const host = await startHost({ ...options, home, browserPath });
  const tokens = await use(host, site).finally(host.close).finally(site.close);
  await addDirectly(home);
  const expected = { tokens, ...(await contentsOf(home, tokens)) };
  cpSync(home, join(target, "data"), { recursive: true, filter: (path) => KEPT.test(relative(home, path)) });
  writeFileSync(join(target, "expected.json"), `${JSON.stringify(expected, undefined, 1)}\n`);
  rmSync(scratch, { recursive: true });
}

void main();
