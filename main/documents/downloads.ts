// Which agent downloaded which file. An agent reaches a file only through this record, never by a path of its choosing.
import { lstat, mkdir, readFile, realpath, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { MOST_DOCUMENT_BYTES, TOO_LARGE } from "../contract/documents";
import { ToolError } from "../contract/errors";
import { quote } from "../contract/text";
import { DEVICE_NAME } from "../store/files/device-names";
import { isInside } from "../store/tables/upload-folders";

export interface Download {
  agentId: string;
  /** As the site named it, and where the browser said that it put it. */
  name: string;
  path: string;
  realPath: string;
  /** Tells the file from one that later takes its place. */
  identity: string;
}

const MOST_KEPT = 10_000;
const NAMED = 5;
/** Some file systems keep times to two seconds. */
const CLOCK_SLACK_MS = 2000;

async function factsOf(path: string): Promise<{ identity: string; size: number; changedAt: number } | undefined> {
  const facts = await lstat(path).catch(() => undefined);
  if (!facts?.isFile()) return undefined;
  return { identity: `${facts.ino} ${facts.size} ${facts.mtimeMs}`, size: facts.size, changedAt: facts.ctimeMs };
}

/** The start of a file name that every system can store. */
function stemOf(title: string): string {
  const characters = [...title.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, " ")].slice(0, 60);
  return characters.join("").trim().replace(DEVICE_NAME, "$&_") || "page";
}

export class Downloads {
  /** By real path, the newest last. */
  readonly #files = new Map<string, Download>();
  readonly #since = Date.now() - CLOCK_SLACK_MS;

  constructor(
    private readonly home: string,
    private readonly folder: string,
  ) {}

  /** Records a file that a browser says it has saved. An older file at that path is not the one that it means. */
  async add(agentId: string, name: string, path: string): Promise<Download | undefined> {
    const facts = await factsOf(path);
    if (!facts || facts.changedAt < this.#since) return undefined;
    const realPath = await realpath(path);
    const folder = await realpath(this.folder).catch(() => this.folder);
    if (isInside(realPath, await realpath(this.home)) && !isInside(realPath, folder)) return undefined;
    const known = this.#files.get(realPath);
    if (known?.identity === facts.identity && known.agentId !== agentId) return undefined;
    const download = { agentId, name, path, realPath, identity: facts.identity };
    this.#files.delete(realPath);
    this.#files.set(realPath, download);
    const [oldest] = this.#files.keys();
    if (oldest && this.#files.size > MOST_KEPT) this.#files.delete(oldest);
    return download;
  }

  /** Saves a new file among the agent's downloads, and gives its path. */
  async save(agentId: string, title: string, extension: string, bytes: Uint8Array): Promise<string> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    const stem = stemOf(title);
    for (let copy = 0; ; copy++) {
      const path = join(this.folder, `${stem}${copy > 0 ? ` (${copy})` : ""}.${extension}`);
      try {
        await writeFile(path, bytes, { flag: "wx", mode: 0o600 });
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === "EEXIST") continue;
        throw error;
      }
      await this.add(agentId, basename(path), path);
      return path;
    }
  }

  /** The agent whose download is at this real path, if it is one and is unchanged. */
  async ownerOf(realPath: string): Promise<string | undefined> {
    const download = this.#files.get(realPath);
    return download && (await factsOf(realPath))?.identity === download.identity ? download.agentId : undefined;
  }

  /** The agent's newest download with this path or name. */
  find(agentId: string, file: string): Download | undefined {
    return this.#of(agentId).findLast(({ name, path, realPath }) =>
      [name, path, realPath, basename(path)].includes(file),
    );
  }

  /** The same whether or not there is such a file, so that it tells nothing of the disk. */
  notYours(agentId: string, file: string): ToolError {
    const names = this.#of(agentId)
      .slice(-NAMED)
      .map(({ path }) => quote(basename(path)));
    const advice = names.length > 0 ? `your latest are ${names.join(", ")}` : "download it first";
    return new ToolError("not_found", `${quote(file)} is not a file that you downloaded to this machine`, advice);
  }

  async bytesOf({ realPath, identity }: Download): Promise<Uint8Array> {
    const facts = await factsOf(realPath);
    if (facts?.identity !== identity)
      throw new ToolError("not_found", "it was moved, changed or deleted", "download it again");
    if (facts.size > MOST_DOCUMENT_BYTES) throw new ToolError("too_large", TOO_LARGE);
    return readFile(realPath);
  }

  #of(agentId: string): Download[] {
    return [...this.#files.values()].filter((download) => download.agentId === agentId);
  }
}
