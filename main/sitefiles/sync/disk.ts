// The synced folder's files. No link is followed, so nothing outside the folder is read or written.
import { accessSync, constants, existsSync, lstatSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { MOST_FILE_BYTES } from "../../store/tables/site-files";
import { textOfFile } from "../text";

export interface DiskFile {
  text: string;
  modifiedAt: number;
}

const isIgnored = (name: string): boolean => name.startsWith(".") || name === "node_modules";

export class Disk {
  private readonly known = new Map<string, DiskFile & { stamp: string }>();

  /** `beforeListing` is called with each folder just before it is read. */
  constructor(
    readonly root: string,
    private readonly beforeListing?: (folder: string) => void,
  ) {}

  /** The scripts and styles within the top folders that `isSite` picks. */
  async list(isSite: (name: string) => boolean, folder = ""): Promise<string[]> {
    this.beforeListing?.(join(this.root, folder));
    const entries = await readdir(join(this.root, folder), { withFileTypes: true }).catch(() => []);
    const found = entries.map((entry) => {
      const path = folder + entry.name;
      if (isIgnored(entry.name) || (!folder && !isSite(entry.name))) return [];
      if (entry.isDirectory()) return this.list(isSite, `${path}/`);
      return entry.isFile() && /\/(scripts\/[^/]+\.js|styles\/[^/]+\.css)$/i.test(path) ? [path] : [];
    });
    return (await Promise.all(found)).flat();
  }

  read(diskPath: string): DiskFile | undefined {
    const path = this.resolve(diskPath);
    const stats = lstatSync(path, { throwIfNoEntry: false });
    // Writing the file again would also recreate the folder, perhaps at the mount point of an unplugged drive.
    if (!stats && !existsSync(this.root)) throw new Error("The folder is missing.");
    if (!stats) return undefined;
    if (!stats.isFile()) throw new Error(`${diskPath} is not a file.`);
    if (stats.size > MOST_FILE_BYTES) throw new Error(`${diskPath} is larger than 2 MB.`);
    const stamp = `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
    const known = this.known.get(diskPath);
    // File times are coarse, so a file that was just written may change again and keep the same time.
    if (known?.stamp === stamp) return known;
    const file = { stamp, text: textOfFile(readFileSync(path), diskPath), modifiedAt: stats.mtimeMs };
    if (Date.now() - stats.ctimeMs > 2000) this.known.set(diskPath, file);
    return file;
  }

  /** Fails if the file has appeared meanwhile, as when an editor saves by renaming. */
  create(diskPath: string, text: string): void {
    const path = this.resolve(diskPath);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { flag: "wx" });
  }

  replace(diskPath: string, text: string): void {
    const path = this.resolve(diskPath);
    // Windows never replaces a read-only file, and each try's temporary file would wake the watcher for another.
    accessSync(path, constants.W_OK);
    writeFileAtomic.sync(path, text);
  }

  remove(diskPath: string): void {
    rmSync(this.resolve(diskPath), { force: true });
  }

  private resolve(diskPath: string): string {
    return diskPath.split("/").reduce((parent, name) => {
      const path = join(parent, name);
      if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) {
        throw new Error(`${diskPath} is skipped, as ${name} is a link.`);
      }
      return path;
    }, this.root);
  }
}
