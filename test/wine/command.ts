import assert from "node:assert/strict";
import { chmodSync, copyFileSync, cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { supplyLibraries } from "../../build/windows/libraries";
import { AgentProcess } from "../../main/assistant/acp/process";
import { VERSION } from "../../main/contract/version";
import { CLI, check, execute, holdOpen, newFolder, pilothouse, until } from "./support";

const inCmd = (line: string, env = process.env, input = "") =>
  execute("cmd.exe", ["/d", "/s", "/c", `"${line}"`], { env, windowsVerbatimArguments: true }, input);

check("command: runs on Windows' Node, and keeps its data under AppData\\Local", async (t) => {
  assert.equal(process.platform, "win32");
  assert.match(homedir(), /^C:\\users\\Zoë Åström 港$/i);
  const app = pilothouse(t, join(homedir(), "AppData\\Local\\Pilothouse"));
  delete app.env.PILOTHOUSE_HOME;
  assert.equal((await app.run(["--version"])).trim(), VERSION);
  await app.pair();
  assert(existsSync(join(app.home, "pilothouse.db")));
});

check("command: the app's launcher passes on arguments, input and the exit code", async (t) => {
  // Node stands in for the app's executable, and a folder for its archive.
  copyFileSync(process.execPath, "Pilothouse.exe");
  cpSync(dirname(CLI), "resources/app.asar/dist", { recursive: true });
  const launcher = `"${resolve("resources/bin/pilothouse.cmd")}"`;
  const app = pilothouse(t);
  const added = await inCmd(`${launcher} secrets add shop shop.example --username "Zoë Å"`, app.env, "hunter2-æ\r\n");
  assert.equal(added.code, 0, added.stderr);
  assert.match(await app.run(["secrets"]), /secret:shop.*signs in as Zoë Å/);
  const refused = await inCmd(`${launcher} secrets add shop shop.example`, app.env, "other");
  assert.match(refused.stderr, /already/);
  assert.equal(refused.code, 1);
});

check("command: doctor misses a browser, and then finds Edge in its usual place", async (t) => {
  const app = pilothouse(t);
  const programs = newFolder();
  app.env.LOCALAPPDATA = programs;
  const report = async () => (await app.attempt(["doctor", "--port", "0"])).stdout;
  assert.match(await report(), /no Chrome, Edge, Brave or Chromium is installed/i);
  const edge = join(programs, "Microsoft\\Edge\\Application\\msedge.exe");
  mkdirSync(dirname(edge), { recursive: true });
  copyFileSync(process.execPath, edge);
  const found = await report();
  assert(found.includes(edge), found);
});

check(
  "command: without the Visual C++ runtime, it says what to install, and with the packed one it starts",
  async (t) => {
    const overrides = "HKCU\\Software\\Wine\\DllOverrides";
    // This hides Wine's own copy.
    await execute("reg.exe", ["add", overrides, "/v", "vcruntime140", "/d", "native", "/f"]);
    t.after(() => execute("reg.exe", ["delete", overrides, "/v", "vcruntime140", "/f"]));
    const app = pilothouse(t);
    const { code, stderr } = await app.attempt(["serve", "--port", "0"]);
    assert.match(stderr, /VCRUNTIME140\.dll is missing: install Microsoft's Visual C\+\+ Redistributable/);
    assert.equal(code, 1);
    supplyLibraries(resolve("node_modules"), "C:\\runtime");
    await app.serve();
    assert.equal((await execute(process.execPath, ["-e", 'require("@napi-rs/image")'])).code, 0);
  },
);

check("command: an agent's program is found as npm installs it, a .cmd file that is not on the PATH", async () => {
  const folder = join(process.env.APPDATA ?? "", "npm");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "some-agent.cmd"), `@"${process.execPath}" "%~dp0some-agent.js" %*\r\n`);
  writeFileSync(
    join(folder, "some-agent.js"),
    `require("node:readline").createInterface(process.stdin).on("line", (line) => {
      const result = { protocolVersion: 1, agentInfo: { name: process.argv[2], version: "1" } };
      console.log(JSON.stringify({ jsonrpc: "2.0", id: JSON.parse(line).id, result }));
    });`,
  );
  const agent = new AgentProcess({ name: "It", program: "some-agent", args: ["acp"], installAdvice: "" }, newFolder());
  assert.equal((await agent.ready).agentInfo?.name, "acp");
  await agent.stop();
});

check("command: `call` starts a host that outlives it, and reads its JSON as Notepad saves it", async (t) => {
  const app = pilothouse(t);
  await app.pair();
  await app.serve();
  await app.kill();
  assert.match(await app.run(["call", "browser_targets", "-"], "\ufeff{}\r\n"), /dedicated/);
  assert.equal((await app.ask("agents.list", {}))[0]?.name, "Sjøfugl 港");
});

check("command: folder sync carries scripts both ways, under names that Windows allows", async (t) => {
  const app = pilothouse(t);
  const folder = newFolder();
  await app.serve();
  const path = "/localhost:3000/aux/Cart/scripts/con.js";
  await app.ask("scripts.save", { path, version: 0, content: "// one\n" });
  await app.ask("sync.set", { folder: `"${folder}"`, rule: "newest" });
  const file = join(folder, "localhost@3000\\%61ux\\!cart\\scripts\\%63on.js");
  assert.equal(readFileSync(file, "utf8"), "// one\n");
  writeFileSync(file, "\ufeff// two\r\n");
  const problems = async () => (await app.ask("sync.status", {})).problems;
  const stored = () => app.ask("scripts.get", { path });
  await until("the edit has arrived", async () => (await stored()).content.startsWith("// two"));
  const held = holdOpen(file, 400);
  await app.ask("scripts.save", { path, version: (await stored()).version, content: "// three\n" });
  await held;
  await until("the file is replaced", () => readFileSync(file, "utf8").startsWith("// three"));
  chmodSync(file, 0o444);
  await app.ask("scripts.save", { path, version: (await stored()).version, content: "// four\n" });
  await until("a read-only file is named", async () => /63on\.js/.test((await problems()).join()));
  chmodSync(file, 0o644);
  await app.ask("scripts.save", { path, version: (await stored()).version, content: "// five\n" });
  await until("it is written again", () => readFileSync(file, "utf8").startsWith("// five"));
  await app.ask("scripts.delete", { path });
  await until("the file is deleted", () => !existsSync(file));
  assert.deepEqual(await problems(), []);
});
