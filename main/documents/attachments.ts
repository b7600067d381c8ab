// The files that the person has attached, as copies in a folder for each conversation. A call reaches one only by a
// name that its own conversation's folder lists, never by a path of its choosing.
import { randomUUID } from "node:crypto";
import { existsSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { appendFile, rm, stat } from "node:fs/promises";
import { join, parse } from "node:path";
import { type Attachment, fileTooLarge, type Upload } from "../contract/attachments";
import { MOST_DOCUMENT_BYTES } from "../contract/documents";
import { withoutInvisible } from "../contract/invisible-characters";
import { makePrivateFolder, PRIVATE_FILE } from "../store/files/data-folder";
import { DEVICE_NAME } from "../store/files/device-names";

/** An upload that no message has taken by then was given up. */
const UNSENT_MS = 600_000;
/** In characters, which take up to four of a file name's 255 bytes. */
const LONGEST = { stem: 50, extension: 10 };

/** A name that every system can store, and that is not among `taken` in any case. */
function freeName(given: string, taken: string[]): string {
  const plain = withoutInvisible(given.normalize("NFC"))
    .replace(/[\\/:*?"<>|\p{Cc}]/gu, "_")
    .replace(/^\s+|[\s.]+$/g, "")
    .replace(DEVICE_NAME, "$&_");
  const { name, ext } = parse(plain || "file");
  const cut = (text: string, length: number): string => [...text].slice(0, length).join("");
  for (let copy = 1; ; copy++) {
    const free = `${cut(name, LONGEST.stem)}${copy > 1 ? ` (${copy})` : ""}${cut(ext, LONGEST.extension)}`;
    if (!taken.some((other) => other.toLowerCase() === free.toLowerCase())) return free;
  }
}

export class Attachments {
  readonly #folder: string;
  readonly #unsent: string;

  constructor(home: string) {
    this.#folder = join(home, "attachments");
    this.#unsent = join(this.#folder, "unsent");
    rmSync(this.#unsent, { recursive: true, force: true });
  }

  async receive({ name, upload }: { name: string; upload?: string }, part: Buffer): Promise<Upload> {
    const id = upload ?? randomUUID();
    const path = upload ? this.#pathOfUpload({ name, upload }) : join(makePrivateFolder(this.#unsent), id);
    if (!upload) setTimeout(() => rm(path, { force: true }).catch(console.error), UNSENT_MS).unref();
    if ((upload ? (await stat(path)).size : 0) + part.length > MOST_DOCUMENT_BYTES) {
      await rm(path, { force: true });
      throw new Error(fileTooLarge(name));
    }
    await appendFile(path, part, { mode: PRIVATE_FILE });
    return { name, upload: id };
  }

  assertArrived(uploads: Upload[]): void {
    for (const upload of uploads) this.#pathOfUpload(upload);
  }

  keep(conversationId: string, uploads: Upload[]): Attachment[] {
    const sources = new Map(uploads.map((upload) => [this.#pathOfUpload(upload), upload.name]));
    return Array.from(sources, ([source, given]) => {
      const name = freeName(given, this.#namesIn(conversationId));
      const path = join(makePrivateFolder(join(this.#folder, conversationId)), name);
      renameSync(source, path);
      return { name, bytes: statSync(path).size };
    });
  }

  of(conversationId: string): Attachment[] {
    return this.#namesIn(conversationId).map((name) => ({
      name,
      bytes: statSync(join(this.#folder, conversationId, name)).size,
    }));
  }

  /** `file` is its name, or the path that this gave before. */
  find(conversationId: string | undefined, file: string): { name: string; path: string } | undefined {
    if (!conversationId) return undefined;
    return this.#namesIn(conversationId)
      .map((name) => ({ name, path: join(this.#folder, conversationId, name) }))
      .find(({ name, path }) => [name, path].includes(file.normalize("NFC")));
  }

  delete(conversationId: string): void {
    rmSync(join(this.#folder, conversationId), { recursive: true, force: true });
  }

  #namesIn(conversationId: string): string[] {
    const folder = join(this.#folder, conversationId);
    const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
    return entries.filter((entry) => entry.isFile()).map(({ name }) => name);
  }

  #pathOfUpload({ name, upload }: Upload): string {
    const path = join(this.#unsent, upload);
    if (!existsSync(path)) throw new Error(`“${name}” did not arrive. Send the message again.`);
    return path;
  }
}
