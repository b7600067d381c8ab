import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { startTestHost } from "../support/host";

const apps = async (...args: string[]) =>
  (await promisify(execFile)(process.execPath, ["dist/cli.cjs", "apps", ...args])).stdout;
const file = join(homedir(), ".claude.json");

test("an app connected with no host is known to the next host, which disconnects it", async () => {
  writeFileSync(file, '{"theme":"dark"}');
  expect(await apps()).toMatch(/^claude-code +not connected\ncursor +not installed$/m);
  expect(await apps("connect", "claude-code")).toContain("Restart Claude Code");
  expect(await apps()).toMatch(/^claude-code +connected$/m);

  const { dashboard, close } = await startTestHost({ home: process.env.PILOTHOUSE_HOME });
  onTestFinished(close);
  expect(await dashboard.invoke("agents.list", {})).toMatchObject([{ name: "Claude Code" }]);
  await apps("disconnect", "claude-code");
  expect(await dashboard.invoke("agents.list", {})).toEqual([]);
  expect(readFileSync(file, "utf8")).toBe('{"theme":"dark"}');
});

test("a broken file fails the command with the snippet, and a wrong name with the right ones", async () => {
  writeFileSync(file, "{");
  await expect(apps("connect", "claude-code")).rejects.toThrow(/left alone.*Add this.*"Bearer /s);
  await expect(apps("connect", "clod")).rejects.toThrow("claude-desktop, claude-code");
});
