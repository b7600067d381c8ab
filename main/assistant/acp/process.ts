import { type ChildProcess, execFile } from "node:child_process";
import { mkdirSync } from "node:fs";
import { Readable, Writable } from "node:stream";
import { stripVTControlCharacters } from "node:util";
import * as acp from "@agentclientprotocol/sdk";
import spawn from "cross-spawn";
import { VERSION } from "../../contract/version";
import { untilAborted } from "../../pipeline/abort";
import { EngineProblem } from "../engine";
import { Permissions } from "./permissions";
import { withUsualFolders } from "./search-path";

const START_MS = 90_000;
const STDERR_TAIL_LENGTH = 300;

export interface Command {
  /** What the person calls the agent. */
  name: string;
  program: string;
  args: string[];
  env?: Record<string, string>;
  /** What to do if there is no such program. */
  installAdvice: string;
}

/** An agent's program, and the ACP connection over its standard input and output. */
export class AgentProcess {
  readonly agent: acp.ClientContext;
  /** Resolves once the process has ended, to the error that tells the person so. */
  readonly ended: Promise<EngineProblem>;
  readonly ready: Promise<acp.InitializeResponse>;
  onUpdate: ((update: acp.SessionUpdate) => void) | undefined;
  private isKilled = false;
  private readonly child: ChildProcess;
  private readonly connection: acp.ClientConnection;

  constructor(command: Command, cwd: string) {
    mkdirSync(cwd, { recursive: true });
    const isWindows = process.platform === "win32";
    const env = { ...withUsualFolders(process.env), PWD: cwd, ...command.env };
    // In a process group of its own, so that what it starts can be ended with it.
    this.child = spawn(command.program, command.args, { cwd, env, detached: !isWindows, windowsHide: true });
    const { stdin, stdout } = this.child as { stdin: Writable; stdout: Readable };
    stdin.on("error", () => {});
    this.ended = endOf(this.child, command);
    void this.ended.then(() => this.kill());

    const stream = acp.ndJsonStream(Writable.toWeb(stdin), Readable.toWeb(stdout) as ReadableStream<Uint8Array>);
    const permissions = new Permissions();
    this.connection = acp
      .client({ name: "pilothouse" })
      .onNotification("session/update", ({ params: { update } }) => {
        if (update.sessionUpdate === "tool_call" || update.sessionUpdate === "tool_call_update")
          permissions.note(update);
        this.onUpdate?.(update);
      })
      .onRequest("session/request_permission", ({ params }) => permissions.answer(params))
      .connect(stream);
    this.agent = this.connection.agent;
    // It is offered neither files nor a terminal.
    const greeting: acp.InitializeRequest = {
      protocolVersion: acp.PROTOCOL_VERSION,
      clientInfo: { name: "pilothouse", version: VERSION },
    };
    const patience = AbortSignal.timeout(START_MS);
    const greeted = this.agent.request("initialize", greeting).then((response) => {
      if (response.protocolVersion === acp.PROTOCOL_VERSION) return response;
      throw new EngineProblem(
        `${command.name} speaks version ${response.protocolVersion} of ACP, and Pilothouse version ${acp.PROTOCOL_VERSION}.`,
        "Update the older of the two, or choose another engine.",
      );
    });
    this.ready = untilAborted(this.explained(greeted), patience).catch((error) => {
      void this.stop();
      if (!patience.aborted) throw error;
      throw new EngineProblem(`${command.name} did not answer.`, "Check that its command starts it in ACP mode.");
    });
    this.ready.catch(() => {});
  }

  /** If the work fails because the program has gone, that is the error. */
  async explained<Result>(work: Promise<Result>): Promise<Result> {
    try {
      return await work;
    } catch (error) {
      if (!this.connection.signal.aborted) throw error;
      throw await this.stop();
    }
  }

  stop(): Promise<EngineProblem> {
    this.kill();
    return this.ended;
  }

  private kill(): void {
    const { pid, exitCode } = this.child;
    this.connection.close();
    if (!pid || this.isKilled) return;
    this.isKilled = true;
    try {
      if (process.platform !== "win32") process.kill(-pid, "SIGKILL");
      else if (exitCode === null) endTreeOnWindows(this.child);
    } catch {
      // The process group had already ended.
    }
  }
}

/** Where taskkill is missing or forbidden, the program is ended alone, and what it started sees its input close. */
function endTreeOnWindows(child: ChildProcess): void {
  execFile("taskkill", ["/pid", String(child.pid), "/t", "/f"], { windowsHide: true }, (error) => {
    if (!error) return;
    child.stdin?.destroy();
    child.kill();
  });
}

function endOf(child: ChildProcess, { name, program, installAdvice }: Command): Promise<EngineProblem> {
  let stderrTail = "";
  child.stderr?.setEncoding("utf8").on("data", (text: string) => {
    stderrTail = (stderrTail + text).slice(-4 * STDERR_TAIL_LENGTH);
  });
  return new Promise((resolve) => {
    child.on("error", ({ code }: NodeJS.ErrnoException) => {
      const cause = code === "ENOENT" ? "was not found" : `cannot be run (${code})`;
      resolve(new EngineProblem(`The program “${program}” ${cause}.`, installAdvice));
    });
    child.on("exit", (code, signal) => {
      const words = stripVTControlCharacters(stderrTail).trim().slice(-STDERR_TAIL_LENGTH);
      const detail = `${name} ended unexpectedly (${signal ?? `exit code ${code}`}${words && `: ${words}`}).`;
      resolve(new EngineProblem(detail, "It starts again with your next message."));
    });
  });
}
