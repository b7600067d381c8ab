import { setFlagsFromString } from "node:v8";

export const QUIT_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

/** For a process that is to run the host for long. */
export function prepareHostProcess(entry: "serve" | "desktop"): void {
  // On a machine with much memory, V8 would let a busy host's garbage grow to four times its live heap.
  // In the desktop app the margin is narrower, since Electron's own code takes half of what the host may.
  setFlagsFromString(
    entry === "desktop" ? "--heap-growing-percent=15 --optimize-for-size" : "--heap-growing-percent=20",
  );
  // One stray promise must not take the browser from every agent.
  process.on("unhandledRejection", (error) => console.error(error));
}
