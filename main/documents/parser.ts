// The host's side of the process that parses documents. It takes one at a time, so that its bounds hold for all together.
import type { ChildProcess } from "node:child_process";
import { MOST_DOCUMENT_BYTES, TOO_LARGE } from "../contract/documents";
import { ToolError } from "../contract/errors";
import { startHelper } from "../helper-process";
import { PARSING_MS } from "./limits";
import type { Answer, Job, PageImages, Parsed, Sheet } from "./parsed";
import type { FromProcess } from "./process";

/** Starting the process takes longer than reading most documents, so it is kept for this long. */
const IDLE_MS = 60_000;
const TOO_SLOW = { code: "timeout", message: `reading it takes over ${PARSING_MS / 1000} s` } as const;

export class Parser {
  #process: ChildProcess | undefined;
  #onAnswer: ((answer: Answer) => void) | undefined;
  #timer: NodeJS.Timeout | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly assetsDir: string) {}

  parse(bytes: Uint8Array, name: string): Promise<Parsed> {
    if (bytes.length > MOST_DOCUMENT_BYTES) return Promise.reject(new ToolError("too_large", TOO_LARGE));
    return this.#inTurn({ bytes, name }) as Promise<Parsed>;
  }

  imagesOfPage(bytes: Uint8Array, page: number): Promise<PageImages> {
    return this.#inTurn({ bytes, page }) as Promise<PageImages>;
  }

  sheets(bytes: Uint8Array): Promise<Sheet[]> {
    return this.#inTurn({ sheetsOf: bytes }) as Promise<Sheet[]>;
  }

  writeXlsx(table: string[][]): Promise<Uint8Array> {
    return this.#inTurn({ workbookOf: table }) as Promise<Uint8Array>;
  }

  close(): void {
    this.#finish({ code: "cancelled", message: "Pilothouse was quit", isBroken: true });
  }

  async #inTurn(job: Job): Promise<unknown> {
    const turn = this.#queue.then(() => this.#run(job));
    this.#queue = turn.catch(() => {});
    const answer = await turn;
    if ("code" in answer) throw new ToolError(answer.code, answer.message);
    return answer.value;
  }

  #run(job: Job): Promise<Answer> {
    clearTimeout(this.#timer);
    this.#process ??= this.#start();
    this.#process.send(job);
    this.#timer = setTimeout(() => this.#finish({ ...TOO_SLOW, isBroken: true }), PARSING_MS);
    return new Promise((resolve) => {
      this.#onAnswer = resolve;
    });
  }

  #start(): ChildProcess {
    const finish = (answer: FromProcess): void => {
      if (this.#process === helper) this.#finish(answer);
    };
    const helper = startHelper(this.assetsDir, "document-process.cjs", (reason) =>
      finish({ code: "failed", message: `the reader broke down (${reason})`, isBroken: true }),
    );
    return helper.on("message", finish);
  }

  #finish(answer: FromProcess): void {
    clearTimeout(this.#timer);
    if (answer.isBroken) {
      this.#process?.kill("SIGKILL");
      this.#process = undefined;
    } else this.#timer = setTimeout(() => this.close(), IDLE_MS).unref();
    this.#onAnswer?.(answer);
    this.#onAnswer = undefined;
  }
}
