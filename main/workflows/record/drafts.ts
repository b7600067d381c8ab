// Makes drafts for the dashboard, and saves an agent's work for `workflow_save`.
import type { Ownership } from "../../browsers/ownership";
import type { LogDetail } from "../../contract/dashboard/log";
import type { Draft, RecordRequest } from "../../contract/dashboard/workflows";
import { ToolError } from "../../contract/errors";
import { declarationOf } from "../../contract/tools";
import { idFor, type Workflow } from "../../contract/workflows/workflow";
import type { Masker } from "../../pipeline/secrets/masker";
import type { Store } from "../../store/store";
import type { ScriptRunner } from "../../tools/tool";
import type { SavedWork, WorkRequest, WorkSaver } from "../../tools/workflow-runner";
import { mapTexts } from "../document-paths";
import { PAGES } from "../params";
import { saveWorkflow } from "../saving";
import { isNamedAsSecret } from "../secret-guesses";
import { type DraftSources, draftWorkflow, logOf } from "./draft";

export interface DraftsParts {
  store: Store;
  ownership: Ownership;
  scripts: ScriptRunner;
  pagesOrigin(): Promise<string>;
  masker(): Masker;
}

function checkParams(params: WorkRequest["params"]): void {
  for (const [index, { name, value }] of params.entries()) {
    const twin = params.slice(0, index).find((other) => other.name === name || other.value === value);
    if (name === PAGES) throw new ToolError("bad_argument", `the name "${PAGES}" is built in`, "choose another");
    if (twin?.name === name) throw new ToolError("bad_argument", `params has "${name}" twice`, "give it once");
    if (twin) {
      const advice = "keep one of them, or do the job with two different values";
      throw new ToolError(
        "bad_argument",
        `"${twin.name}" and "${name}" had one value, so cannot be told apart`,
        advice,
      );
    }
  }
}

/** Work that was saved under another name is another job, unless nothing has been done since. */
function afterEarlierJob(log: LogDetail[], name: string): LogDetail[] {
  const lastWork = log.findLastIndex(({ tool }) => !declarationOf(tool)?.groups.includes("workflow"));
  const saves = log.slice(0, Math.max(0, lastWork)).map(({ tool, outcome, args }) => {
    return tool === "workflow_save" && outcome === "ok" && idFor(String(args.name)) !== idFor(name);
  });
  return log.slice(saves.lastIndexOf(true) + 1);
}

/** The log does not have a secret's value, so its name is matched to its field by the order in which they were entered. */
function withSecretsNamed(workflow: Workflow, secrets: WorkRequest["params"], { entered }: Masker): Workflow {
  const names = entered.flatMap(({ value }) =>
    secrets.flatMap((secret) =>
      secret.value === value && !Object.hasOwn(workflow.params, secret.name) ? secret.name : [],
    ),
  );
  const unnamed = Object.keys(workflow.params).filter(
    (name) => workflow.params[name]?.secret && !secrets.some((secret) => secret.name === name),
  );
  if (names.length !== unnamed.length) return workflow;
  const renamed = (name: string): string => names[unnamed.indexOf(name)] ?? name;
  return {
    ...workflow,
    params: Object.fromEntries(Object.entries(workflow.params).map(([name, param]) => [renamed(name), param])),
    steps: mapTexts(workflow.steps, (text, path) =>
      path.at(-1) === "code" ? text : text.replace(/(?<=(?<!\\)\{\{)[\w-]+(?=\}\})/g, renamed),
    ),
  };
}

export class Drafts implements WorkSaver {
  constructor(private readonly parts: DraftsParts) {}

  async draft(request: RecordRequest): Promise<Draft> {
    return draftWorkflow(logOf(this.parts.store.log, request), request, await this.#sources());
  }

  async save({ group, name, params }: WorkRequest, agentId: string): Promise<SavedWork> {
    checkParams(params);
    const { store } = this.parts;
    const sources = await this.#sources();
    const log = afterEarlierJob(this.#sinceOpened(logOf(store.log, { group, agentId }), group), name);
    const logged = JSON.stringify(log.map(({ args }) => args));
    const isSecret = ({ name, value }: WorkRequest["params"][number]): boolean =>
      sources.redact(value) !== value || (isNamedAsSecret(name) && !logged.includes(JSON.stringify(value)));
    const named = { plain: params.filter((param) => !isSecret(param)), secrets: params.filter(isSecret) };
    const { workflow: drafted, warnings } = draftWorkflow(log, { group, name, params: [] }, sources, named);
    const workflow = withSecretsNamed(drafted, named.secrets, this.parts.masker());
    const unused = params.filter((param) => !Object.hasOwn(workflow.params, param.name));
    const earlier = store.workflows
      .list()
      .find((saved) => saved.agentId === agentId && idFor(saved.workflow.name) === idFor(workflow.name));
    const entry = saveWorkflow(store, JSON.stringify(workflow, undefined, 2), earlier, agentId);
    return {
      entry,
      hasReplaced: earlier !== undefined,
      warnings: [...warnings, ...unused.map(({ name }) => `${name} is not a param: no step has its value.`)],
    };
  }

  /** An earlier group of the same name was another job, however it came to be closed. */
  #sinceOpened(log: LogDetail[], group: string): LogDetail[] {
    const createdAt = this.parts.ownership.find(group)?.state.createdAt ?? 0;
    const opening = log.findLastIndex(({ tool, at }) => declarationOf(tool)?.group === "create" && at <= createdAt);
    return log.slice(Math.max(0, opening));
  }

  async #sources(): Promise<DraftSources> {
    const { scripts, pagesOrigin, masker } = this.parts;
    return {
      pagesOrigin: await pagesOrigin(),
      past: (id) => scripts.past(id),
      redact: (text) => masker().redact(text),
    };
  }
}
