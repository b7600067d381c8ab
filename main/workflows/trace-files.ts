import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { cellsOf, type Table, type Trace } from "../contract/trace";
import { toCsv } from "../store/csv";
import { PRIVATE_FILE } from "../store/data-folder";

/** One run's files: `ID.json`, its pictures in `ID/`, and its comparison in `artifacts/comparisons/ID.csv`. */
export class TraceFiles {
  readonly path: string;
  readonly csvPath: string;
  private pictures = 0;

  constructor(
    private readonly folder: string,
    private readonly id: string,
  ) {
    this.path = join(folder, `${id}.json`);
    this.csvPath = join(folder, "artifacts", "comparisons", `${id}.csv`);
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
    await mkdir(join(this.folder, this.id), { recursive: true, mode: 0o700 });
    await writeFile(join(this.folder, name), base64, { encoding: "base64", mode: PRIVATE_FILE });
    return name;
  }

  async remove(): Promise<void> {
    const paths = [this.path, this.csvPath, join(this.folder, this.id)];
    await Promise.all(paths.map((path) => rm(path, { recursive: true, force: true })));
  }

  private async save(path: string, content: string): Promise<void> {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await writeFileAtomic(path, content, { mode: PRIVATE_FILE, fsync: false });
  }
}
