// Scripts and documents run in processes beside the host. Each of their threads takes 10 MB or more, and a document
// up to hundreds, and only a process that ends gives all of that back to the system.
import { type ChildProcess, fork } from "node:child_process";
import { join } from "node:path";
import { QUIT_SIGNALS } from "./host-process";

/** `onEnd` is told once why the process has gone, also when it could not start or was killed. */
export function startHelper(assetsDir: string, file: string, onEnd: (reason: string) => void): ChildProcess {
  const helper = fork(join(assetsDir, file), {
    env: { ...process.env, ELECTRON_RUN_AS_NODE: "1", NODE_OPTIONS: undefined },
    execArgv: [],
    serialization: "advanced",
    // The host's standard output may be an MCP stream, which a library's warning must stay out of.
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  let hasEnded = false;
  const end = (reason: string): void => {
    helper.kill("SIGKILL");
    if (!hasEnded) onEnd(reason);
    hasEnded = true;
  };
  helper.on("error", (error) => end(error.message));
  helper.on("exit", (code, signal) => end(`its process ended with ${signal ?? `code ${code}`}`));
  helper.unref();
  helper.channel?.unref();
  return helper;
}

/** Run by the helper. It ends with the host, whatever its threads are doing. */
export function serveHost<Request>(listener: (request: Request) => void): void {
  const die = (): void => void process.kill(process.pid, "SIGKILL");
  if (!process.connected) die();
  process.on("disconnect", die);
  // A terminal's Ctrl+C reaches both processes, and the host may still have work to finish here.
  for (const signal of QUIT_SIGNALS) process.on(signal, () => {});
  process.on("message", (request) => listener(request as Request));
}
