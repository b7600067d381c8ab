// At a terminal, `serve` runs the host as a child and starts it again when it dies. A program that starts `serve` gets the
// host itself, since it will watch, measure and end that very process.
import { fork } from "node:child_process";
import { once } from "node:events";
import { z } from "zod";
import { nextRestartCount } from "../clients/restart-limit";
import { QUIT_SIGNALS } from "../host-process";
import { CLI_PATH } from "./cli-path";

export interface Started {
  port: number;
  quit(): void;
}

/** Resolves to the exit code, once the host has quit, has failed to start or keeps dying. */
export async function supervise(wantedPort: number): Promise<number> {
  let port = wantedPort;
  let isQuitting = false;
  for (let restarts: number | undefined = 0; restarts !== undefined; ) {
    const began = performance.now();
    const host = fork(CLI_PATH, [...process.argv.slice(2), "--supervised", "--port", String(port)]);
    let hasStarted = false;
    host.once("message", (message) => {
      port = z.number().parse(message);
      hasStarted = true;
    });
    // By message, because on Windows a signal would leave the host no time to close.
    const quit = (): void => {
      isQuitting = true;
      host.send("quit", () => {});
    };
    for (const signal of QUIT_SIGNALS) process.on(signal, quit);
    const [code, signal] = await once(host, "exit");
    for (const signal of QUIT_SIGNALS) process.off(signal, quit);
    if (isQuitting || code === 0 || QUIT_SIGNALS.includes(signal)) return code ?? 0;
    if (!hasStarted && !signal) return code;
    restarts = nextRestartCount(restarts, performance.now() - began);
    const next = restarts === undefined ? "It keeps dying, so it stays off." : "Starting it again.";
    console.error(`The host has died (${signal ?? `exit code ${code}`}). ${next}`);
  }
  return 1;
}

/** Run by the host when it is the child: it quits when its supervisor says so or dies. */
export async function obeySupervisor(start: () => Promise<Started>): Promise<void> {
  // The supervisor was killed, which the person meant for the host.
  const die = (): void => void process.kill(process.pid, "SIGKILL");
  if (!process.connected) die();
  process.on("disconnect", die);
  const toldToQuit = once(process, "message");
  process.channel?.unref();
  const { port, quit } = await start();
  process.send?.(port);
  void toldToQuit.then(quit);
}
