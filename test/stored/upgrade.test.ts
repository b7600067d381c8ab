// format-1-used was written by the release in use: agents with grants, three kinds of browser, imported and synced
// scripts, recorded workflows, failed runs, conversations and a hold. No host is started on it, since it names a folder.
import { spawnSync } from "node:child_process";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openDatabase } from "../../main/store/database/database";
import { copyOfFormat } from "./copy";

/** What the release read from the folder, with the changes that the changelog names. */
function upgraded({ work, ...rest }) {
  const isJoinedCopy = ({ path }) => /^\/(\*\.example\.com|localhost:\*)\/.*multi\.js$/.test(path);
  const siteFiles = work.siteFiles
    .filter((file) => !isJoinedCopy(file))
    .map((file) => (file.name === "scripts/gone.js" ? { ...file, enabled: false } : file));
  const { compatibleUrl: ollamaUrl, compatibleModel: ollamaModel, ...assistant } = work.settings.assistant;
  const settings = { ...work.settings, assistant: { ...assistant, ollamaUrl, ollamaModel } };
  return { ...rest, work: { ...work, siteFiles, settings } };
}

test("a well-used folder of the release opens whole, and again after that", async () => {
  const { expected, read } = copyOfFormat("1-used");
  const first = await read();
  expect(first).toMatchObject(upgraded(expected));
  expect(await read()).toEqual(first);
});

test("an upgrade that is killed after its last change loses nothing", async () => {
  const { home, expected, read } = copyOfFormat("1-used");
  // With so small a cache, the changes reach the disk before they are committed.
  const script = `
    const { openDatabase } = require("./main/store/database/database.ts");
    const { MIGRATIONS } = require("./main/store/database/migrations.ts");
    const die = { sql: "", convert: () => process.kill(process.pid, "SIGKILL") };
    const [first, ...later] = MIGRATIONS;
    openDatabase(process.argv[1], [first, "PRAGMA cache_size = 1", ...later, die]);`;
  const path = join(home, "pilothouse.db");
  const { signal } = spawnSync(process.execPath, ["--require", "tsx/cjs", "--eval", script, path]);
  expect([signal, statSync(`${path}-wal`).size > 0]).toEqual(["SIGKILL", true]);
  expect(await read()).toMatchObject(upgraded(expected));
});

test("an upgrade that ends before its backup is renewed loses nothing", async () => {
  const { home, expected, read } = copyOfFormat("1-used");
  openDatabase(join(home, "pilothouse.db")).close();
  expect(await read()).toMatchObject(upgraded(expected));
});

test("the release's backup restores the person's work, which is then upgraded", async () => {
  const { home, expected, read } = copyOfFormat("1-used");
  writeFileSync(join(home, "pilothouse.db"), "damaged");
  expect((await read()).work).toMatchObject(upgraded(expected).work);
});
