// Downloads and uploads. A script holds a file's path and text, never its bytes.

import type { PrintOptions } from "../../contract/tools/documents";
import { Elements } from "./elements";
import { callTool } from "./host";
import { apiError } from "./native";
import type { DownloadNotice, Tab } from "./tab";
import { Deadline } from "./waiting";

/** The real path of each download, by the one that `saveAs` was given. */
const savedAs = new Map<string, string>();

export function uploadPaths(files: unknown): string[] {
  if (Array.isArray(files) && files.length === 0)
    throw apiError("unsupported", "a script cannot empty a file input", "attach another file, or reload the page");
  return [files].flat().map((file) => {
    if (typeof file !== "string")
      throw apiError("unsupported", "a script cannot make files", "give a path, such as await download.path()");
    return savedAs.get(file) ?? file;
  });
}

export type PdfOptions = Omit<PrintOptions, "format"> & { format?: string; path?: string };

/** The PDF is one of the agent's downloads. Within this script, `path` stands for it. */
export async function savePdf(
  tab: Tab,
  { path, format, landscape, printBackground, pageRanges }: PdfOptions,
): Promise<Download> {
  const options = { format: format?.toLowerCase(), landscape, printBackground, pageRanges };
  const [saved] = (await callTool("save_pdf", { ...options, tabId: tab.id })).effects.notices as [DownloadNotice];
  const download = new Download(tab, saved.name, tab.endedDownloads.push(saved) - 1);
  if (path) await download.saveAs(path);
  return download;
}

/** One of the agent's downloads, or a file that the person attached. */
export class NamedFile {
  readonly #file: string;

  constructor(file: string) {
    this.#file = savedAs.get(file) ?? file;
  }

  async text(): Promise<string | undefined> {
    return (await callTool("read_file", { file: this.#file, as: "text" })).text;
  }

  async rows({ sheet }: { sheet?: string } = {}): Promise<string[][] | undefined> {
    return (await callTool("read_file", { file: this.#file, as: "rows", sheet })).rows;
  }
}

export class Download {
  readonly #tab: Tab;
  readonly #name: string;
  readonly #endedBefore: number;

  constructor(tab: Tab, name: string, endedBefore: number) {
    this.#tab = tab;
    this.#name = name;
    this.#endedBefore = endedBefore;
  }

  suggestedFilename(): string {
    return this.#name;
  }

  async path(): Promise<string> {
    const { path } = await this.#ended();
    if (!path) throw apiError("failed", "the download failed");
    return path;
  }

  /** The file stays where it is. Within this script, the new path stands for it. */
  async saveAs(path: string): Promise<void> {
    savedAs.set(path, await this.path());
  }

  async text(): Promise<string | undefined> {
    return new NamedFile(await this.path()).text();
  }

  async rows(options?: { sheet?: string }): Promise<string[][] | undefined> {
    return new NamedFile(await this.path()).rows(options);
  }

  toJSON(): object {
    return { suggestedFilename: this.#name };
  }

  async failure(): Promise<string | null> {
    return (await this.#ended()).state === "failed" ? "failed" : null;
  }

  async #ended(): Promise<DownloadNotice> {
    for (const deadline = new Deadline("wait", { timeout: 0 }); ; await deadline.allowsRetry()) {
      const find = (): DownloadNotice | undefined =>
        this.#tab.endedDownloads.slice(this.#endedBefore).find(({ name }) => name === this.#name);
      const ended = find() ?? (await this.#tab.poll().then(find));
      if (ended) return ended;
    }
  }
}

export class FileChooser {
  readonly #tab: Tab;
  readonly #selector: string | undefined;

  constructor(tab: Tab, selector: string | undefined) {
    this.#tab = tab;
    this.#selector = selector;
  }

  /** Presses the button that opened it once more. */
  async setFiles(files: string | string[]): Promise<void> {
    const selector = this.#selector ?? "input[type=file]";
    await new Elements(this.#tab, selector).act("upload", { selector, paths: uploadPaths(files) });
  }
}
