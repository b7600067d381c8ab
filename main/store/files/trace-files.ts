import { mkdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { cellsOf, type Table, type Trace } from "../../contract/workflows/trace";
import { toCsv } from "../csv";
import { PRIVATE_FILE } from "./data-folder";
import { whenFree } from "./in-use";

/** One run's files: `ID.json`, its pictures in `ID/`, and its comparison in `artifacts/comparisons/ID.csv`. */
export class TraceFiles {
  readonly path: string;
  readonly csvPath: string;
  private pictures = 0;
  private readonly sizes = new Map<string, number>();

  constructor(
    private readonly folder: string,
    private readonly id: string,
  ) {
    this.path = join(folder, `${id}.json`);
    this.csvPath = join(folder, "artifacts", "comparisons", `${id}.csv`);
  }

  /** The size of all that has been written. */
  get bytes(): number {
    return [...this.sizes.values()].reduce((sum, size) => sum + size, 0);
  }

  write(trace: Trace): Promise<void> {
    return this.save(this.path, `${JSON.stringify(trace, undefined, 2)}\n`);
  }

  writeCsv(table: Table): Promise<void> {
    return this.save(this.csvPath, toCsv(cellsOf(table)));
  }

  /** Returns its path from the trace's folder. */
  async addPicture(base64: string): Promise<string> {
    const name = `${this.id}/${++this.pictures}.jpg`;
    await this.save(join(this.folder, name), Buffer.from(base64, "base64"));
    return name;
  }

  async remove(): Promise<void> {
    const paths = [this.path, this.csvPath, join(this.folder, this.id)];
    await Promise.all(paths.map((path) => rm(path, { recursive: true, force: true })));
  }

  private async save(path: string, content: string | Buffer): Promise<void> {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await whenFree(() => writeFileAtomic(path, content, { mode: PRIVATE_FILE, fsync: false }));
    this.sizes.set(path, Buffer.byteLength(content));
  }
}
