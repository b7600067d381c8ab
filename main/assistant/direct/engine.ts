import type { FinishReason, JSONSchema7, ToolSet } from "ai";
import type { EngineReport } from "../../contract/assistant";
import { CATALOG } from "../../tools/catalog";
import { listTool, listToolsOf } from "../../tools/listing";
import type { ReplyImage } from "../../tools/tool";
import { connectModel, explainModelFailure, type ModelClient, type ModelSettings } from "../../workflows/model-client";
import { BROKE_OFF, type Engine, EngineProblem, outOfSteps, runChecks, type Turn } from "../engine";
import { SYSTEM_PROMPT } from "../instructions";
import { historyOf } from "./history";

/** What the instructions, the tools and the answer take of the model's context. */
const RESERVED_TOKENS = 6000;
const MOST_PICTURES = 3;
const CHECK_MS = 60_000;

const CUT_SHORT: Partial<Record<FinishReason, string>> = {
  length: "The model reached the limit of its answer's length.",
  "content-filter": "The model declined to go on.",
};

/** A model that we call ourselves, a step at a time. */
export class DirectEngine implements Engine {
  private client: Promise<ModelClient> | undefined;

  constructor(
    private readonly model: ModelSettings,
    private readonly contextTokens: number,
  ) {}

  async start(): Promise<void> {
    await this.connect();
    // Node loads its HTTP client, and the catalog makes its schemas, at first use.
    await fetch("data:,");
    for (const tool of CATALOG) listTool(tool);
  }

  async run(turn: Turn): Promise<void> {
    const { transcript, toolbox, signal } = turn;
    // An agent's own record would lack this turn.
    if (transcript.state.session) transcript.update({ session: undefined });
    const pictures = new Map<number, ReplyImage[]>();
    for (let step = 0; step < turn.mostSteps; step++) {
      const calls = await this.ask(turn, pictures);
      if (calls.length === 0) return;
      for (const { name, input } of calls) {
        const index = transcript.items.length;
        const result = await toolbox.call(name, input);
        signal.throwIfAborted();
        if (result.ok && result.images?.length) pictures.set(index, result.images);
        if (!result.ok && result.error.code === "stopped") return transcript.notify("You have stopped all agents.");
        // The calls after it were made in the belief that it would succeed.
        if (!result.ok) break;
      }
      for (const index of [...pictures.keys()].slice(0, -MOST_PICTURES)) pictures.delete(index);
    }
    throw outOfSteps(turn);
  }

  async check(): Promise<EngineReport> {
    const checks = await runChecks({
      "The model answers": async () => {
        const { sdk, model } = await this.connect();
        const request = { model, prompt: "Say OK.", maxOutputTokens: 16, maxRetries: 0 };
        const abortSignal = AbortSignal.timeout(CHECK_MS);
        for await (const part of sdk.streamText({ ...request, abortSignal, onError: () => {} }).fullStream) {
          if (part.type !== "error" && part.type !== "abort") continue;
          const cause = part.type === "error" ? part.error : abortSignal.reason;
          throw new EngineProblem(explainModelFailure(cause, this.model), "Change the settings, and check again.");
        }
        return this.model.model;
      },
    });
    return { checks, lists: {} };
  }

  private connect(): Promise<ModelClient> {
    this.client ??= connectModel(this.model);
    return this.client;
  }

  /** Streams one answer into the transcript. Its calls count only if it came whole. */
  private async ask(turn: Turn, pictures: Map<number, ReplyImage[]>): Promise<{ name: string; input: unknown }[]> {
    const { transcript, toolbox, signal } = turn;
    const { sdk, model, cacheUpToHere: providerOptions } = await this.connect();
    const { agent } = toolbox;
    if (!agent) throw new Error("The assistant was revoked under Agents. Your next message pairs it again.");
    const tools: ToolSet = {};
    for (const { name, description, inputSchema } of listToolsOf(agent)) {
      tools[name] = sdk.tool({ description, inputSchema: sdk.jsonSchema(inputSchema as JSONSchema7) });
    }
    const history = historyOf(transcript.items, this.contextTokens - RESERVED_TOKENS, pictures);
    const { fullStream } = sdk.streamText({
      model,
      tools,
      system: { role: "system", content: SYSTEM_PROMPT, providerOptions },
      messages: history.map((message, index) =>
        index === history.length - 1 ? { ...message, providerOptions } : message,
      ),
      abortSignal: signal,
      // The stream carries the error too.
      onError: () => {},
    });

    const calls: { name: string; input: unknown }[] = [];
    let reason: FinishReason = "other";
    let hasBegun = false;
    try {
      for await (const part of fullStream) {
        if (part.type === "error") throw part.error;
        hasBegun ||= part.type === "text-start" || part.type === "tool-input-start";
        if (part.type === "text-delta") transcript.say(part.text);
        else if (part.type === "tool-call") calls.push({ name: part.toolName, input: part.input });
        else if (part.type === "finish-step") {
          const { inputTokens = 0, outputTokens = 0, inputTokenDetails } = part.usage;
          transcript.count({
            input: inputTokens,
            output: outputTokens,
            cached: inputTokenDetails.cacheReadTokens ?? 0,
          });
          reason = part.finishReason;
        }
      }
    } catch (error) {
      throw new Error(hasBegun ? BROKE_OFF : explainModelFailure(error, this.model));
    }
    if (reason !== "stop" && reason !== "tool-calls") throw new Error(CUT_SHORT[reason] ?? BROKE_OFF);
    return calls;
  }
}
