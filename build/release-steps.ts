import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Configuration } from "electron-builder";
import { dump, load } from "js-yaml";
import { z } from "zod";

type Env = NodeJS.ProcessEnv;

const NOTARY = ["APPLE_ID", "APPLE_APP_SPECIFIC_PASSWORD", "APPLE_TEAM_ID"];
const Feed = z.looseObject({ version: z.string(), files: z.array(z.looseObject({ url: z.string() })) });
type Feed = z.infer<typeof Feed>;

/** The changelog's section for this version. A tag must name the version, and the version must have a section. */
export function releaseNotes(changelog: string, version: string, env: Env): string {
  const section = changelog.split(/^## /m).find((each) => each.split(/\s/)[0] === version);
  const notes = section?.replace(/.*/, "").trim() ?? "";
  if (env.GITHUB_REF_TYPE !== "tag") return notes;
  if (env.GITHUB_REF_NAME !== `v${version}`) throw new Error(`The tag must be v${version}, as package.json has it.`);
  if (!notes) throw new Error(`CHANGELOG.md has no section "## ${version}".`);
  return notes;
}

/** The app shows a feed's notes as text, so the changelog's Markdown is taken out. */
function asPlainText(markdown: string): string {
  return markdown
    .replace(/\n +(?=[^\s-])/g, " ")
    .replace(/\[([^\]]+)\]\([^)]+\)/g, "$1")
    .replace(/^#+ |\*\*|`/gm, "");
}

/** A secret that is not set arrives as an empty variable, which electron-builder would take for a certificate's path. */
export function takeSigningSecrets(env: Env, platform: NodeJS.Platform): void {
  for (const name of ["CSC_LINK", "CSC_KEY_PASSWORD", ...NOTARY]) if (!env[name]?.trim()) delete env[name];
  if (!env.CSC_LINK) {
    env.CSC_IDENTITY_AUTO_DISCOVERY = "false";
    return;
  }
  const missing = platform === "darwin" ? NOTARY.filter((name) => !env[name]) : [];
  // macOS would warn of a signed app that is not notarised, just as of an unsigned one.
  if (missing.length > 0) throw new Error(`Notarising needs these secrets too: ${missing.join(", ")}.`);
}

/** What is added to electron-builder.yml, which names no repository. */
export function releaseConfig(env: Env, platform: NodeJS.Platform, notes: string): Configuration {
  const [owner, repo] = env.GITHUB_REPOSITORY?.split("/") ?? [];
  if (!owner || !repo || !env.GITHUB_SERVER_URL) throw new Error("Set GITHUB_SERVER_URL and GITHUB_REPOSITORY.");
  return {
    extraMetadata: { homepage: `${env.GITHUB_SERVER_URL}/${owner}/${repo}` },
    publish: { provider: "github", host: new URL(env.GITHUB_SERVER_URL).host, owner, repo },
    releaseInfo: { releaseNotes: asPlainText(notes) },
    // A certificate that cannot be used fails the build, which would otherwise go on unsigned.
    forceCodeSigning: platform !== "linux" && Boolean(env.CSC_LINK),
  };
}

/** Puts the builds' files in one folder. The two Mac builds each write a feed of the same name, which are joined. */
export function gatherRelease(folders: string[], target: string, notes: string): void {
  const files = join(target, "files");
  mkdirSync(files, { recursive: true });
  const feeds = new Map<string, Feed>();
  for (const folder of folders) {
    for (const name of readdirSync(folder)) {
      if (!name.endsWith(".yml")) {
        copyFileSync(join(folder, name), join(files, name));
        continue;
      }
      const feed = Feed.parse(load(readFileSync(join(folder, name), "utf8")));
      const earlier = feeds.get(name);
      if (earlier && earlier.version !== feed.version)
        throw new Error(`The builds of ${name} differ in their version.`);
      feeds.set(name, { ...feed, files: [...(earlier?.files ?? []), ...feed.files] });
    }
  }
  const gathered = readdirSync(files);
  for (const [name, feed] of feeds) {
    const missing = feed.files.find(({ url }) => !gathered.includes(url));
    if (missing) throw new Error(`${name} names ${missing.url}, which no build made.`);
    writeFileSync(join(files, name), dump(feed));
  }
  writeFileSync(join(target, "notes.md"), `${notes}\n`);
}
