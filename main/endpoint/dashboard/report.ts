// "Copy a report". Each fact is a number, a version or a word of our own, so nothing has to be taken out afterwards.
// No message, path, address or name belongs here: any of them can hold what a person typed or a page said.
import { availableParallelism, release, totalmem } from "node:os";
import { ownAppImage } from "../../clients/app-image";
import { ApprovalMode } from "../../contract/agents";
import type { Check } from "../../contract/dashboard/doctor";
import type { UpdateState } from "../../contract/dashboard/updates";
import { declarationOf } from "../../contract/tools";
import { VERSION } from "../../contract/version";
import { MIGRATIONS } from "../../store/database/migrations";
import type { DashboardParts } from "./topics/topic";
import { updateStateOf } from "./topics/updates";

const FAILURE_DAYS = 7;
const MOST_FAILURE_LINES = 30;
const KNOWN_TROUBLES = ["full", "corrupt", "write"];

const megabytes = (bytes: number): string => `${Math.round(bytes / 2 ** 20)} MB`;
const yesOrNo = (value: boolean): string => (value ? "yes" : "no");

/** A kernel's or a pre-release's name can go on with any words. */
const numbersOf = (version: string): string => /\d+(\.\d+){0,3}/.exec(version)?.[0] ?? "unknown";

function systemLines({ headless, store }: DashboardParts): string[] {
  const { electron, node } = process.versions;
  const runsAs = electron && !process.env.ELECTRON_RUN_AS_NODE ? "desktop app" : "command";
  return [
    `Pilothouse: ${VERSION}, as ${runsAs}${ownAppImage() ? " (AppImage)" : ""}, data format ${MIGRATIONS.length}`,
    `Runtime: Node ${node}${electron ? `, Electron ${electron}` : ""}`,
    `System: ${process.platform} ${numbersOf(release())}, ${process.arch}, ${availableParallelism()} processors, ${megabytes(totalmem())}`,
    `Running for: ${Math.round(process.uptime() / 60)} min, using ${megabytes(process.memoryUsage.rss())}`,
    `Browser windows hidden: ${yesOrNo(headless)}`,
    ...store.troubles.list().map(({ id }) => `Data folder trouble: ${KNOWN_TROUBLES.includes(id) ? id : "set aside"}`),
  ];
}

function updateLine(update: UpdateState): string {
  const facts = [
    update.state,
    "reason" in update && update.reason,
    "failure" in update && update.failure,
    "obstacle" in update && update.obstacle,
    "work" in update && update.work,
    "release" in update && update.release && `version ${numbersOf(update.release.version)}`,
  ];
  return `Updates: ${facts.filter(Boolean).join(", ")}`;
}

function checkLine({ id, ok, cause, product }: Check): string {
  return `${id}: ${ok ? "fine" : `failed (${cause})`}${product ? `, ${product}` : ""}`;
}

function browserLines({ targets, browsers, store }: DashboardParts): string[] {
  return targets.list().flatMap(({ id, isExtra, isConnected, executor }) => {
    if (isExtra) return [];
    const { kind, install } = store.browsers.require(id);
    const status = kind === "extension" ? undefined : browsers.control(id).status();
    const facts = [
      status?.state ?? (isConnected ? "running" : "stopped"),
      status?.problem && "could not start",
      install && !install.isNative && "opencode-browser's",
      `groups: ${executor.groups().length}`,
    ];
    return `${kind}: ${facts.filter(Boolean).join(", ")}`;
  });
}

function setupLines({ store, pipeline }: DashboardParts): string[] {
  const agents = store.agents.list();
  const modes = ApprovalMode.options.map((mode) => `${mode} ${agents.filter((each) => each.approval === mode).length}`);
  const holds = pipeline.holds.state();
  const log = store.log.usage();
  return [
    `Agents: ${agents.length} (approval ${modes.join(", ")})`,
    `Holds: on all ${holds.all ?? "none"}, on groups ${holds.groups.length}`,
    `Requests waiting: ${pipeline.approvals.list().length + pipeline.feedback.list().length}`,
    `Workflows: ${store.workflows.list().length}, schedules: ${store.schedules.list().length}`,
    `Secrets: ${store.secrets.list().length}`,
    `Assistant's engine: ${store.settings.get().assistant.engine}`,
    `Log: ${log.count} entries, ${megabytes(log.bytes)}`,
  ];
}

function failureLines({ store }: DashboardParts): string[] {
  const counts = new Map<string, number>();
  for (const { tool, errorCode, outcome, count } of store.log.failuresSince(Date.now() - FAILURE_DAYS * 86_400_000)) {
    // An agent can call a tool by any name.
    const line = `${errorCode ?? "no code"} in ${declarationOf(tool) ? tool : "an unknown tool"} (${outcome})`;
    counts.set(line, (counts.get(line) ?? 0) + count);
  }
  const lines = [...counts].sort(([, a], [, b]) => b - a).map(([line, count]) => `${line}: ${count}`);
  return lines.length > 0 ? lines.slice(0, MOST_FAILURE_LINES) : ["None"];
}

/** A report is wanted most when something is broken, so a part that cannot be read does not fail the rest. */
function section(title: string, read: () => string[]): string {
  let lines: string[];
  try {
    lines = read();
  } catch {
    lines = ["Could not be read"];
  }
  return [title, ...lines.map((line) => `- ${line}`)].join("\n");
}

export function writeReport(parts: DashboardParts, checks: Check[]): string {
  return [
    section(`Pilothouse report of ${new Date().toISOString().slice(0, 10)}`, () => [
      ...systemLines(parts),
      updateLine(updateStateOf(parts)),
    ]),
    section("Checks", () => checks.map(checkLine)),
    section("Browsers", () => browserLines(parts)),
    section("Set-up", () => setupLines(parts)),
    section(`Failed calls in the last ${FAILURE_DAYS} days`, () => failureLines(parts)),
  ].join("\n\n");
}
