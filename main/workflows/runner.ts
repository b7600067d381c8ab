import { randomBytes } from "node:crypto";
import { dirname, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { ShippedPages } from "../browsers/shipped-pages";
import type { Targets } from "../browsers/targets";
import type { RunOutcome } from "../contract/dashboard/workflows";
import { Emitter, nextOf } from "../contract/emitter";
import { messageOf, ToolError } from "../contract/errors";
import { isMendable } from "../contract/workflows/failure";
import { type RunProgress, RunSummary } from "../contract/workflows/trace";
import { idFor, type ParamValues, type Plan, type WorkflowEntry } from "../contract/workflows/workflow";
import type { Invoke } from "../pipeline/call";
import type { Hold } from "../pipeline/holds/holds";
import type { Pipeline } from "../pipeline/pipeline";
import { TraceFiles } from "../store/files/trace-files";
import type { Store } from "../store/store";
import { WORKFLOWS_AGENT } from "../store/tables/agents";
import type { Caller } from "../tools/caller";
import type { RunOptions, WorkflowRunner } from "../tools/workflow-runner";
import { WorkflowApprovals } from "./approvals";
import { limitedByAuthor } from "./author";
import { Browsing } from "./browsing";
import { checkValues } from "./check-values";
import { mapTexts } from "./document-paths";
import { readTraceFile } from "./documents";
import type { KeptTabs } from "./mend/kept-tabs";
import { checkPlaceholders, PAGES, valuesFor, withValues } from "./params";
import { patientCalls } from "./patient-calls";
import { allWorkflows, planFromRegistry } from "./planners/registry";
import { Redaction } from "./redaction";
import { Run } from "./run";

const MOST_RUNS = 16;
/** Closing the tabs may need the person's approval. A finished run waits no longer than this for it. */
const CLOSING_MS = 1000;

export const PERSON: Caller = { agentId: WORKFLOWS_AGENT.id, ownerId: WORKFLOWS_AGENT.id };

interface Started {
  id: string;
  group: string;
}

interface Live {
  run: Run;
  stop: AbortController;
  outcome: Promise<RunOutcome>;
}

function newRunId(taskId: string): string {
  const time = new Date().toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
  return `${time}-${[...idFor(taskId)].slice(0, 40).join("")}-${randomBytes(3).toString("hex")}`;
}

/** The run's id without its time. */
export function groupOfRun(id: string): string {
  return id.slice(id.indexOf("-", 9) + 1);
}

/** Starts runs, and knows of those under way and past. */
export class Runner implements WorkflowRunner {
  /** A run began, did a step or ended. */
  readonly progressed = new Emitter();
  private readonly live = new Map<string, Live>();
  /** Runs that are not live yet, and already count towards the limit. */
  private readonly starting = new Set<Promise<Started>>();
  readonly approvals: WorkflowApprovals;

  constructor(
    private readonly store: Store,
    private readonly pages: ShippedPages,
    private readonly targets: Targets,
    readonly kept: KeptTabs,
    /** The pipeline is made after the runner, since its tools need one. */
    private readonly pipeline: () => Pipeline,
  ) {
    this.approvals = new WorkflowApprovals(store);
  }

  /** An agent does not get another's, whose steps would run with its own rights. */
  list(agentId?: string): WorkflowEntry[] {
    const saved = this.store.workflows.list();
    return allWorkflows(saved.filter((each) => !agentId || (each.agentId ?? agentId) === agentId));
  }

  plan(goal: string, params: ParamValues, agentId?: string): Plan {
    return planFromRegistry(goal, params, this.list(agentId));
  }

  running(): RunProgress[] {
    return [...this.live.values()].map(({ run }) => run.progress);
  }

  async pagesOrigin(): Promise<string> {
    return new URL(await this.pages.url("")).origin;
  }

  get hasRoom(): boolean {
    return this.live.size + this.starting.size < MOST_RUNS;
  }

  /** What would hold a new run of the person's in this browser. */
  holdOn(target: string | undefined): Hold | undefined {
    const [browser] = target ? this.targets.named(target) : this.targets.openTo(PERSON.agentId);
    return this.pipeline().holds.on(undefined, browser?.id);
  }

  /** Resolves when `hasRoom` or a hold may have changed. */
  nextChange(signal: AbortSignal): Promise<void> {
    return nextOf([this.progressed, this.pipeline().holds.changed], signal);
  }

  wasEnteredAsSecret(value: string): boolean {
    return value !== "" && this.pipeline().masker.entered.some((secret) => secret.value === value);
  }

  /** Throws if the person has no such browser. */
  checkTarget(target: string | undefined): void {
    this.targets.pick(target, PERSON.agentId);
  }

  async start(plan: Plan, caller: Caller, options: RunOptions = {}): Promise<Started> {
    if (!this.hasRoom) throw new ToolError("too_many", `${MOST_RUNS} workflows are running`, "wait for one");
    // An agent chooses a run's values, and a page may be steering it, so the person's approval does not cover its runs.
    const isPersons = caller.agentId === PERSON.agentId;
    const allowances = isPersons ? { always: this.approvals.allowanceFor(plan), task: options.task } : undefined;
    const started = this.begin(plan, { ...caller, allowances }, options);
    this.starting.add(started);
    try {
      return await started;
    } finally {
      this.starting.delete(started);
      this.progressed.emit();
    }
  }

  private async begin(plan: Plan, caller: Caller, options: RunOptions): Promise<Started> {
    checkPlaceholders(plan.workflow);
    checkValues(plan.workflow, plan.params);
    const origin = await this.pagesOrigin();
    const params = mapTexts(valuesFor(plan.workflow, plan.params), (text) => text.replaceAll(`{{${PAGES}}}`, origin));
    const secrets = Object.entries(params).flatMap(([name, value]) =>
      plan.workflow.params[name]?.secret ? value : [],
    );
    const { goal, task_id, workflow_key, workflow_version, planner, workflow } = plan;
    const id = newRunId(task_id);
    const group = groupOfRun(id);
    const [pipeline, stop] = [this.pipeline(), new AbortController()];
    const invoke: Invoke = options.isUnattended
      ? patientCalls(pipeline, group, options.approvalMs)
      : (...call) => pipeline.invoke(...call);
    const browsing = new Browsing(
      invoke,
      { ...limitedByAuthor(caller, plan, this.store), workflow: workflow.name },
      group,
      stop.signal,
      options.target,
    );
    const files = new TraceFiles(resolve(options.traceDir ?? this.store.runs.folder), id);
    const run = new Run({
      about: {
        id,
        goal,
        task_id,
        workflow_key,
        workflow_version,
        name: workflow.name,
        planner,
        caller: this.store.agents.get(caller.agentId)?.name ?? "",
      },
      workflow: withValues(workflow, { [PAGES]: origin, ...params }),
      params,
      browsing,
      files,
      redaction: new Redaction(pipeline.masker, secrets),
      screenshots: options.screenshots ?? false,
      onProgress: () => this.progressed.emit(),
    });
    const first = await run.checkpoint().catch((error: unknown) => {
      throw new ToolError("bad_argument", `Cannot write a trace to ${dirname(files.path)}: ${messageOf(error)}`);
    });
    this.store.runs.record(RunSummary.parse(first), caller.agentId, files);
    options.beforeFirstStep?.(id);
    const outcome = this.conclude(run, caller, files, options.keepOpen ? undefined : browsing);
    // The caller may never ask for the outcome, and a failure must not go unhandled.
    outcome.catch(console.error);
    this.live.set(id, { run, stop, outcome });
    return { id, group };
  }

  /** Resolves when the run has ended. With `agentId`, only for that agent's own run. */
  async outcome(id: string, agentId?: string): Promise<RunOutcome> {
    const tracePath = this.store.runs.pathOf(id, agentId);
    return this.live.get(id)?.outcome ?? { trace: await readTraceFile(tracePath), tracePath };
  }

  progress(id: string): RunProgress | undefined {
    return this.live.get(id)?.run.progress;
  }

  cancel(id: string): void {
    this.live.get(id)?.stop.abort();
  }

  async forget(id: string): Promise<void> {
    if (this.live.has(id)) throw new ToolError("denied", "That run is under way. Stop it first.");
    await this.store.runs.delete(id);
    await this.kept.close(({ runId }) => runId === id);
  }

  /** Interrupts every run, and resolves once their traces are written. */
  async close(): Promise<void> {
    await Promise.allSettled(this.starting);
    for (const id of this.live.keys()) this.cancel(id);
    await Promise.allSettled([...this.live.values()].map(({ outcome }) => outcome));
    await Promise.race([this.kept.close(() => true), sleep(CLOSING_MS, undefined, { ref: false })]);
  }

  private async conclude(run: Run, { agentId }: Caller, files: TraceFiles, browsing?: Browsing): Promise<RunOutcome> {
    let isKept = false;
    try {
      const trace = await run.finish();
      this.store.runs.record(RunSummary.parse(trace), agentId, files);
      const workflowKey = this.store.workflows.get(trace.workflow_key ?? "")?.key;
      if (workflowKey && browsing?.tabId !== undefined && isMendable(trace)) {
        this.kept.keep({ runId: trace.id, workflowKey, group: browsing.group, agentId });
        isKept = true;
      }
      return { trace, tracePath: files.path };
    } finally {
      await Promise.race([isKept || browsing?.close(), sleep(CLOSING_MS, undefined, { ref: false })]);
      this.live.delete(run.progress.id);
      this.progressed.emit();
      this.store.runs.changed.emit();
    }
  }
}
