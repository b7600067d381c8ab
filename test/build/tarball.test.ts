import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { smokeTest } from "../../build/smoke-test";
import { offlineChromium } from "../support/browsers";
import { scratchFolder } from "../support/host";

/** Unpacks the tarball where only its `dependencies` resolve, which needs no registry. Gives its command. */
function installTarball() {
  const [source, project] = [scratchFolder("source"), scratchFolder("project")];
  // Its `prepare` script would build again, under the tests that are using dist/.
  const { scripts: _scripts, ...manifest } = JSON.parse(readFileSync("package.json", "utf8"));
  writeFileSync(join(source, "package.json"), JSON.stringify(manifest));
  cpSync("dist", join(source, "dist"), { recursive: true });
  const options = ["--offline", "--silent", "--no-update-notifier"];
  const tarball = execFileSync("npm", ["pack", ...options], { cwd: source, encoding: "utf8" }).trim();
  execFileSync("tar", ["-xf", join(source, tarball), "-C", project]);
  for (const name of Object.keys(manifest.dependencies)) {
    const link = join(project, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(resolve("node_modules", name), link);
  }
  return join(project, "package", manifest.bin.pilothouse);
}

test("the tarball runs scripts and reads each kind of document, through MCP and `pilothouse call`", async () => {
  const cli = installTarball();
  const serve = ["serve", "--headless", "--port", "0", "--browser", offlineChromium];
  const files = expect.arrayContaining(["dues.pdf", "fees.xlsx", "notice.docx"]);
  expect(await smokeTest({ host: [cli, ...serve], cli: [cli] })).toEqual([files, files]);
});
