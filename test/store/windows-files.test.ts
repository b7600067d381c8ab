// Windows' refusals, as `npm run test:wine` meets them, played by Node's own file functions.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { basename, join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { jsonFormat } from "../../main/clients/connectors/json-format";
import { writeEntry } from "../../main/clients/connectors/settings-file";
import { messageOf } from "../../main/contract/errors";
import { Downloads } from "../../main/documents/downloads";
import { FolderSync } from "../../main/sitefiles/sync/folder-sync";
import { readHoldsFile, writeHoldsFile } from "../../main/store/files/holds-file";
import { readHostFile, writeHostFile } from "../../main/store/files/host-file";
import { whenFree } from "../../main/store/files/in-use";
import { setAside, unreadNotes } from "../../main/store/repair/set-aside";
import { openStore } from "../../main/store/store";
import { scratchFolder } from "../support/host";

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

const refusal = (code: string, facts: object) => Object.assign(new Error(code), { code, ...facts });

/** Another program has the file open while it is moved or replaced so many times. */
function hold(path: string, times: number, meanwhile = () => {}) {
  const rename = fs.renameSync;
  let left = times;
  vi.spyOn(fs, "renameSync").mockImplementation((from, to) => {
    if ((from !== path && to !== path) || left-- <= 0) return rename(from, to);
    meanwhile();
    throw refusal(to === path ? "EPERM" : "EBUSY", { syscall: "rename", path: from, dest: to });
  });
  syncBuiltinESMExports();
}

function open(home = fs.realpathSync(scratchFolder())) {
  const store = openStore(home);
  onTestFinished(() => store.close());
  return store;
}

test("a host starts while an agent is reading host.json", () => {
  const home = scratchFolder();
  const host = { port: 1, pid: 2, instance: "i", controlKey: "k", headless: true };
  hold(join(home, "host.json"), 2);
  writeHostFile(home, host);
  expect(readHostFile(home)).toEqual(host);
});

test("a stop is saved while a scanner is reading the file", () => {
  const home = scratchFolder();
  hold(join(home, "holds.json"), 2);
  writeHoldsFile(home, { all: "stopped", groups: [] });
  expect(readHoldsFile(home).all).toBe("stopped");
});

test("an app's settings keep what the app wrote while it had them open", () => {
  const path = join(fs.realpathSync(scratchFolder()), "settings.json");
  fs.writeFileSync(path, "{}");
  hold(path, 1, () => fs.writeFileSync(path, '{"theme": "dark"}'));
  writeEntry({ path, format: jsonFormat({}), section: "servers" }, { url: "u" });
  expect(JSON.parse(fs.readFileSync(path, "utf8"))).toEqual({ theme: "dark", servers: { pilothouse: { url: "u" } } });
});

test("only a file in use is waited for", async () => {
  const inUse = vi.fn().mockRejectedValueOnce(refusal("EBUSY", {})).mockResolvedValue("written");
  expect(await whenFree(inUse)).toBe("written");
  const forbidden = vi.fn().mockRejectedValue(refusal("EPERM", { syscall: "open" }));
  await expect(whenFree(forbidden)).rejects.toThrow("EPERM");
  expect(forbidden).toHaveBeenCalledOnce();
});

test("damaged files that cannot all be moved stay together, and no repair is claimed", async () => {
  const home = scratchFolder();
  const paths = ["a.db", "a.db-wal"].map((name) => join(home, name));
  for (const path of paths) fs.writeFileSync(path, "");
  hold(paths[1], Number.POSITIVE_INFINITY);
  const failure = await (async () => setAside(home, paths, "It was repaired."))().catch(messageOf);
  expect(failure).toBe(`${paths[1]} is open in another program, or locked. Close it there, and try again.`);
  expect(paths.map(fs.existsSync)).toEqual([true, true]);
  expect(unreadNotes(home)).toEqual([]);
});

test("a download that is open in Excel does not keep the others from expiring", async () => {
  const { downloads, settings, tasks } = open();
  const taskId = tasks.begin({ group: "g", agentId: "a", agentName: "Ada", startedAt: 0 });
  fs.mkdirSync(downloads.folder);
  const paths = ["a.xlsx", "b.xlsx", "c.xlsx"].map((name) => join(downloads.folder, name));
  for (const path of paths) {
    fs.writeFileSync(path, "a");
    await downloads.put({ taskId, step: 1, agentName: "Ada", at: 1, name: "", state: "saved", path });
  }
  const { rm } = fs.promises;
  vi.spyOn(fs.promises, "rm").mockImplementation((path, options) =>
    path === paths[1] ? Promise.reject(refusal("EBUSY", { path })) : rm(path, options),
  );
  syncBuiltinESMExports();
  settings.update({ downloadDays: 30 });
  await downloads.prune();
  expect((await downloads.of(taskId)).map(({ state }) => state)).toEqual(["expired", "saved", "expired"]);
});

test.for([
  ["NUL", "NUL_.pdf"],
  ["  com1?", "com1_.pdf"],
  ["Console: a/b", "Console a b.pdf"],
  ["हिन्दी", "हिन्दी.pdf"],
  [`a${"𠮷".repeat(70)}`, `a${"𠮷".repeat(59)}.pdf`],
])("a page called %j is printed under a name that every system can store", async ([title, name]) => {
  const home = scratchFolder();
  const path = await new Downloads(home, join(home, "downloads")).save("a", title, "pdf", Buffer.from("%PDF"));
  expect([basename(path), ...fs.readdirSync(join(home, "downloads"))]).toEqual([name, name]);
});

test("the data folder cannot be synced when it is reached through a link, as /var is on macOS", async () => {
  const [real, link] = [scratchFolder(), join(scratchFolder(), "link")];
  fs.symlinkSync(real, link);
  const sync = new FolderSync(open(link));
  onTestFinished(() => sync.close());
  await expect(sync.choose(link, "newest")).rejects.toThrow("apart from Pilothouse's data folder");
});
