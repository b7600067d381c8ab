// A command's connection to a host: the running one, or one of its own that ends with the command.
import { basename, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { askHost, findHost } from "../../clients/running-host";
import type { DashboardApi } from "../../contract/dashboard";
import type { RunOutcome } from "../../contract/dashboard/workflows";
import type { RunProgress } from "../../contract/workflows/trace";
import type { Plan } from "../../contract/workflows/workflow";
import { QUIT_SIGNALS } from "../../host-process";
import { dataFolder } from "../../store/files/data-folder";
import { readHostFile } from "../../store/files/host-file";
import { promptForApproval } from "../approval-prompt";
import { showProgress, tell } from "./terminal";

const RIVAL_MS = 120_000;

export interface SessionOptions {
  traceDir?: string;
  screenshots?: boolean;
  target?: string;
  approve?: boolean;
  headed?: boolean;
  browser?: string;
}

export interface Session {
  ask: DashboardApi["invoke"];
  run(plan: Plan, onProgress?: (progress: RunProgress) => void): Promise<RunOutcome>;
  /** Says what `--approve` has allowed, once the host has taken the request that carried it. */
  tellApproval(plan: Plan): Promise<void>;
  /** Aborts at Ctrl+C, which also interrupts the run under way. */
  interrupted: AbortSignal;
}

interface Connection {
  ask: DashboardApi["invoke"];
  close?(): Promise<void>;
}

async function connect({ headed, browser }: SessionOptions): Promise<Connection> {
  const home = dataFolder();
  for (const deadline = Date.now() + RIVAL_MS; ; await sleep(200)) {
    const running = await findHost(home);
    if (running) return { ask: (name, input) => askHost(running, name, input) };
    const [{ startHost }, { isAlreadyRunning }] = await Promise.all([
      import("../../host"),
      import("../../store/files/host-lock"),
    ]);
    const chosen = browser && basename(browser) !== browser ? resolve(browser) : browser;
    const browserPath = chosen ?? readHostFile(home)?.browserPath;
    try {
      const host = await startHost({
        home,
        port: 0,
        headless: !headed,
        browserPath,
        assetsDir: __dirname,
        isPrivate: true,
      });
      return { ask: host.dashboard.invoke, close: host.close };
    } catch (error) {
      // Another command has the data folder, or a host is starting.
      if (!isAlreadyRunning(error) || Date.now() > deadline) throw error;
    }
  }
}

/** Puts runs' requests for approval to the person, one at a time. */
export class ApprovalPrompts {
  private open: { id: string; withdrawal: AbortController } | undefined;

  constructor(private readonly ask: DashboardApi["invoke"]) {}

  /** Resolves to whether a request is waiting. */
  async update(isOurs: (group: string) => boolean): Promise<boolean> {
    const waiting = (await this.ask("approvals.list", {})).filter(({ group }) => group && isOurs(group));
    if (waiting.some(({ id }) => id === this.open?.id)) return true;
    this.close();
    const [first] = waiting;
    if (!first) return false;
    showProgress("");
    this.open = { id: first.id, withdrawal: new AbortController() };
    promptForApproval(this.ask, first, this.open.withdrawal.signal).catch(() => {});
    return true;
  }

  close(): void {
    this.open?.withdrawal.abort();
    this.open = undefined;
  }
}

async function follow(
  { ask }: Connection,
  id: string,
  onProgress?: (progress: RunProgress) => void,
): Promise<RunOutcome> {
  const prompts = new ApprovalPrompts(ask);
  for (let done = -1; ; ) {
    const { progress, outcome } = await ask("workflows.follow", { id, done });
    if (outcome || progress?.done !== done) prompts.close();
    if (outcome) return outcome;
    if (progress && progress.done !== done) {
      done = progress.done;
      onProgress?.(progress);
    } else await prompts.update((group) => id.endsWith(group));
  }
}

export async function withSession<Result>(
  options: SessionOptions,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const connection = await connect(options);
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  for (const signal of QUIT_SIGNALS) process.once(signal, interrupt);
  const { screenshots, traceDir } = options;
  const approved = new Set<Plan>();
  async function tellApproval(plan: Plan): Promise<void> {
    if (!options.approve || approved.has(plan)) return;
    approved.add(plan);
    const sites = await connection.ask("workflows.sites", { plan });
    tell(`Until it is changed, "${plan.workflow.name}" may pay, send and delete unasked on ${sites.join(", ")}.`);
  }
  const run: Session["run"] = async (plan, onProgress) => {
    const { id } = await connection.ask("workflows.start", {
      plan,
      approves: options.approve && !approved.has(plan),
      screenshots,
      target: options.target,
      traceDir: traceDir && resolve(traceDir),
    });
    await tellApproval(plan);
    const cancel = (): void => void connection.ask("workflows.cancel", { id }).catch(() => {});
    if (interruption.signal.aborted) cancel();
    interruption.signal.addEventListener("abort", cancel);
    return follow(connection, id, onProgress).finally(() => interruption.signal.removeEventListener("abort", cancel));
  };
  try {
    return await work({ ask: connection.ask, run, tellApproval, interrupted: interruption.signal });
  } finally {
    showProgress("");
    await connection.close?.();
    for (const signal of QUIT_SIGNALS) process.off(signal, interrupt);
  }
}
