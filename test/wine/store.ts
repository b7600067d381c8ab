import assert from "node:assert/strict";
import { closeSync, cpSync, openSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Libsql from "libsql";
import { MIGRATIONS } from "../../main/store/database/migrations";
import { readHoldsFile } from "../../main/store/files/holds-file";
import { contentsOf } from "../stored/contents";
import { check, execute, holdOpen, pilothouse, until } from "./support";

type App = ReturnType<typeof pilothouse>;

const agentNames = async (app: App) => (await app.ask("agents.list", {})).map(({ name }) => name);

/** As Vitest's `toMatchObject`: a later format may add fields. */
function assertHolds(actual: unknown, expected: unknown, path = "") {
  if (typeof expected !== "object" || expected === null) return assert.equal(actual, expected, path);
  if (Array.isArray(expected)) assert.equal((actual as unknown[]).length, expected.length, path);
  for (const [key, value] of Object.entries(expected)) {
    assertHolds((actual as Record<string, unknown>)[key], value, `${path}.${key}`);
  }
}

check("store: a second host is refused, and a killed one loses nothing and leaves no lock", async (t) => {
  const app = pilothouse(t);
  await app.serve();
  await app.pair();
  const second = await app.attempt(["serve", "--port", "0"]);
  assert.match(second.stderr, /already running/);
  assert.equal(second.code, 1);
  await app.kill();
  await app.serve();
  assert.deepEqual(await agentNames(app), ["Sjøfugl 港"]);
});

const DAMAGE: Record<string, (database: string) => void> = {
  "an overwritten database": (database) => writeFileSync(database, Buffer.alloc(8192, "x"), { flag: "r+" }),
  "a deleted database": (database) => rmSync(database),
  "an overwritten backup": (database) => writeFileSync(`${database}.backup`, Buffer.alloc(8192, "x"), { flag: "r+" }),
};

/** Blanks the first page of the log's table. */
const DAMAGE_LOG = `
  const path = process.argv[1];
  const database = new (require("libsql"))(path);
  database.exec("CREATE TABLE scrap (a); DROP TABLE scrap; PRAGMA wal_checkpoint(TRUNCATE)");
  const [page] = database.prepare("SELECT rootpage FROM sqlite_schema WHERE name = 'log'").pluck().all();
  fs.writeSync(fs.openSync(path, "r+"), Buffer.alloc(4096), 0, 4096, (page - 1) * 4096);`;

for (const [name, damage] of Object.entries(DAMAGE)) {
  check(`store: ${name} is repaired from the other copy`, async (t) => {
    const app = pilothouse(t);
    await app.pair();
    damage(join(app.home, "pilothouse.db"));
    await app.serve();
    assert.deepEqual(await agentNames(app), ["Sjøfugl 港"]);
    const [aside = ""] = readdirSync(join(app.home, "damaged"));
    assert.match(readFileSync(join(app.home, "damaged", aside, "unread.txt"), "utf8"), /was damaged/);
  });
}

for (const format of MIGRATIONS.map((_, index) => index + 1)) {
  check(`store: a folder of format ${format} opens whole`, async (t) => {
    const app = pilothouse(t);
    cpSync(`stored/format-${format}/data`, app.home, { recursive: true });
    const { tokens, ...expected } = JSON.parse(readFileSync(`stored/format-${format}/expected.json`, "utf8"));
    assert.match(await app.run(["secrets"]), /secret:|No secrets/);
    assertHolds(await contentsOf(app.home, tokens), expected);
    await app.serve();
    app.env.PILOTHOUSE_TOKEN = tokens[0];
    assert.match(await app.run(["call", "browser_targets"]), /dedicated/);
  });
}

check("store: a damaged database that another program holds is left as it is, and repaired later", async (t) => {
  const app = pilothouse(t);
  await app.pair();
  const database = join(app.home, "pilothouse.db");
  DAMAGE["an overwritten database"]?.(database);
  const other = new Libsql(database);
  assert.match((await app.attempt(["serve", "--port", "0"])).stderr, /pilothouse\.db is open in another program/);
  assert.deepEqual(readdirSync(join(app.home, "damaged")), []);
  other.close();
  await app.serve();
  assert.deepEqual(await agentNames(app), ["Sjøfugl 港"]);
});

check("store: a running host repairs its history, though it made the database itself", async (t) => {
  const app = pilothouse(t);
  await app.serve();
  await app.pair();
  // The host drops its cache when another connection has written.
  const damaged = await execute(process.execPath, ["-e", DAMAGE_LOG, join(app.home, "pilothouse.db")]);
  assert.equal(damaged.code, 0, damaged.stderr);
  await assert.rejects(app.ask("log.list", { limit: 500 }), /being repaired/);
  const troubles = async () => (await app.ask("status.get", {})).troubles.map(({ text }) => text).join();
  await until("it is repaired", async () => /^The database .* restored from the backup/.test(await troubles()));
  await app.ask("log.list", { limit: 500 });
  assert.deepEqual(await agentNames(app), ["Sjøfugl 港"]);
});

check("store: a file that another program has open for a moment is still replaced", async (t) => {
  const app = pilothouse(t);
  await app.serve();
  await app.kill();
  // Every agent that waits for a host reads this file, many times a second.
  const release = holdUntilReplacing(app.home, "host.json");
  await app.serve();
  await release;
  await app.ask("holds.set", { kind: "paused" });
  const held = holdOpen(join(app.home, "holds.json"), 400);
  await app.ask("holds.set", { kind: "stopped" });
  await held;
  assert.equal(readHoldsFile(app.home).all, "stopped");
});

/** Keeps a file open until a moment after its replacement has appeared beside it. */
function holdUntilReplacing(folder: string, name: string) {
  const file = openSync(join(folder, name), "r");
  const isReplacing = () => readdirSync(folder).some((other) => other.startsWith(`${name}.`));
  return until(`${name} is being replaced`, isReplacing).finally(() => closeSync(file));
}

check("store: a secret is kept sealed, with and without a host", async (t) => {
  const app = pilothouse(t);
  await app.run(["secrets", "add", "shop", "shop.example"], "hunter2-æ\r\n");
  await app.serve();
  await app.run(["secrets", "add", "bank", "bank.example"], "correct horse");
  await app.run(["secrets", "add", "old", "old.example"], "battery staple");
  await app.run(["secrets", "remove", "old"]);
  await app.kill();
  for (const name of readdirSync(app.home).filter((name) => name.startsWith("pilothouse.db"))) {
    assert(!/hunter2|correct horse/.test(readFileSync(join(app.home, name), "latin1")), name);
  }
  assert.deepEqual((await contentsOf(app.home, [])).work.secrets.map(({ value }: { value: string }) => value).sort(), [
    "correct horse",
    "hunter2-æ",
  ]);
});
