// The process that holds the thread that parses documents, and watches its memory. It is given one job at a time.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { serveHost } from "../helper-process";
import { MEMORY_BYTES } from "./limits";
import type { Answer, Job } from "./parsed";

/** After `isBroken` the process is of no more use. */
export type FromProcess = Answer & { isBroken?: true };

const SAMPLE_MS = 50;
const MEGABYTES = MEMORY_BYTES / 2 ** 20;
const OUT_OF_MEMORY = { code: "too_large", message: `reading it takes over ${MEGABYTES} MB of memory` } as const;

// Read here and handed over, so that the thread needs no way into the app's archive.
const worker = new Worker(readFileSync(join(__dirname, "document-worker.cjs"), "utf8"), {
  eval: true,
  env: {},
  resourceLimits: { maxOldGenerationSizeMb: MEGABYTES },
});
let watchdog: NodeJS.Timeout | undefined;

function answer(message: FromProcess): void {
  clearInterval(watchdog);
  process.send?.(message);
}

worker.on("message", answer);
worker.on("error", ({ code, message }: NodeJS.ErrnoException) => {
  const damaged = { code: "failed", message: `it is damaged (${message})` } as const;
  answer({ ...(code === "ERR_WORKER_OUT_OF_MEMORY" ? OUT_OF_MEMORY : damaged), isBroken: true });
});

serveHost<Job>((job) => {
  const memoryBefore = process.memoryUsage.rss();
  // A thread's own limit does not count buffers, which is what a compressed stream unpacks into.
  watchdog = setInterval(() => {
    if (process.memoryUsage.rss() - memoryBefore > MEMORY_BYTES) answer({ ...OUT_OF_MEMORY, isBroken: true });
  }, SAMPLE_MS);
  worker.postMessage(job);
});
