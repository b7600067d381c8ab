import { setFlagsFromString } from "node:v8";

export const QUIT_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

/** For a process that is to run the host for long. */
export function prepareHostProcess(): void {
  // On a machine with much memory, V8 would let a busy host's garbage grow to four times its live heap.
  setFlagsFromString("--heap-growing-percent=50");
  // One stray promise must not take the browser from every agent.
  process.on("unhandledRejection", (error) => console.error(error));
}
