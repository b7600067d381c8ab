import { type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { messageOf } from "../main/contract/errors";

export const isRoot: boolean = process.getuid?.() === 0;

/** Runs a script's body, which may return an exit code. A failure ends in its message and not in a stack trace. */
export function runScript(body: () => Promise<unknown>): void {
  body().then(
    (code) => {
      if (typeof code === "number") process.exitCode = code;
    },
    (error: unknown) => {
      console.error(messageOf(error));
      process.exitCode = 1;
    },
  );
}

/** Runs a program on our terminal and returns its exit code as a shell would. Stopping the script stops the program. */
export async function run(program: string, args: string[], options: SpawnOptions = {}): Promise<number> {
  const child = spawn(program, args, { stdio: "inherit", ...options });
  let stopped = false;
  const stop = (signal: NodeJS.Signals): void => {
    stopped = true;
    child.kill(signal);
  };
  process.on("SIGINT", stop).on("SIGTERM", stop);
  const [code, signal] = (await once(child, "exit").catch(() => [127])) as [number | null, NodeJS.Signals];
  process.off("SIGINT", stop).off("SIGTERM", stop);
  const status = code ?? 128 + constants.signals[signal];
  return stopped ? process.exit(status) : status;
}
