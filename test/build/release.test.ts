import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MacUpdater } from "electron-updater";
import { dump, load } from "js-yaml";
import { expect, test } from "vitest";
import { gatherRelease, releaseConfig, releaseNotes, takeSigningSecrets } from "../../build/release-steps";
import { scratchFolder } from "../support/host";

const EMPTY = { CSC_LINK: "", CSC_KEY_PASSWORD: "", APPLE_ID: "", APPLE_APP_SPECIFIC_PASSWORD: "", APPLE_TEAM_ID: "" };
const GITHUB = { GITHUB_SERVER_URL: "https://git.example.test", GITHUB_REPOSITORY: "owner/repo" };

test("secrets that are not set give an unsigned build, and a certificate must be used and notarised", () => {
  const unset = { ...EMPTY };
  takeSigningSecrets(unset, "darwin");
  expect(unset).toEqual({ CSC_IDENTITY_AUTO_DISCOVERY: "false" });
  expect(releaseConfig({ ...GITHUB, ...unset }, "darwin", "").forceCodeSigning).toBe(false);

  const signing = { ...EMPTY, CSC_LINK: "Y2VydA==", APPLE_ID: "id" };
  expect(() => takeSigningSecrets({ ...signing }, "darwin")).toThrow("APPLE_APP_SPECIFIC_PASSWORD, APPLE_TEAM_ID");
  takeSigningSecrets(signing, "win32");
  expect(releaseConfig({ ...GITHUB, ...signing }, "win32", "")).toMatchObject({
    forceCodeSigning: true,
    publish: { provider: "github", host: "git.example.test", owner: "owner", repo: "repo" },
  });
});

test("a tag needs its version and its section of the changelog", () => {
  const changelog = "# Changelog\n\n## 1.0.10\n\nLater\n\n## 1.0.1\n\n### New\n\n- A thing\n\n## 1.0.0\n\nFirst\n";
  const tag = (name: string) => ({ GITHUB_REF_TYPE: "tag", GITHUB_REF_NAME: name });
  expect(releaseNotes(changelog, "1.0.1", tag("v1.0.1"))).toBe("### New\n\n- A thing");
  expect(() => releaseNotes(changelog, "1.0.1", tag("v1.0.2"))).toThrow("must be v1.0.1");
  expect(() => releaseNotes(changelog, "2.0.0", tag("v2.0.0"))).toThrow("no section");
  expect(releaseNotes(changelog, "2.0.0", {})).toBe("");
});

test("the feed's notes are plain text", () => {
  const { releaseInfo } = releaseConfig(
    GITHUB,
    "linux",
    "### New\n\n- **Tasks** and `run`.\n  See [it](a.md).\n- More",
  );
  expect(releaseInfo.releaseNotes).toBe("New\n\n- Tasks and run. See it.\n- More");
});

function macBuild(arch: string, { version = "1.0.0", hasZip = true } = {}) {
  const folder = scratchFolder("build");
  const url = `pilothouse-${version}-mac-${arch}.zip`;
  if (hasZip) writeFileSync(join(folder, url), arch);
  writeFileSync(join(folder, "latest-mac.yml"), dump({ version, files: [{ url, sha512: arch }] }));
  return folder;
}

test("the two Mac builds share one feed, from which electron-updater takes each Mac's own", () => {
  const target = scratchFolder("release");
  gatherRelease([macBuild("arm64"), macBuild("x64")], target, "Notes");
  expect(readdirSync(join(target, "files"))).toHaveLength(3);
  const { files } = load(readFileSync(join(target, "files/latest-mac.yml"), "utf8"));
  const resolved = files.map((info) => ({ info, url: new URL(info.url, "https://example.test") }));
  const takenBy = (isArm) => MacUpdater.filterFilesForArch(resolved, isArm).map(({ info }) => info.sha512);
  expect([takenBy(true), takenBy(false)]).toEqual([["arm64"], ["x64"]]);

  const gather = (other) => () => gatherRelease([macBuild("arm64"), macBuild("x64", other)], scratchFolder(), "");
  expect(gather({ version: "1.0.1" })).toThrow("differ in their version");
  expect(gather({ hasZip: false })).toThrow("which no build made");
});
