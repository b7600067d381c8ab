// The one way to a language model, for the planner and the assistant. The SDK loads only when a model is wanted.
import type { LanguageModel } from "ai";
import { z } from "zod";
import { messageOf } from "../contract/errors";

export const DEFAULT_CLAUDE = "claude-sonnet-4-6";
const ANTHROPIC_URL = "https://api.anthropic.com";

export interface ModelSettings {
  provider: "anthropic" | "openai-compatible";
  model: string;
  /** A local model needs none. */
  apiKey?: string;
  baseUrl?: string;
}

export interface ModelClient {
  /** The AI SDK: `generateText`, `streamText`, `tool` and the rest. It retries as the provider's headers say. */
  sdk: typeof import("ai");
  model: LanguageModel;
  /** As a message's `providerOptions`, caches the prompt up to that message. Other providers cache by themselves. */
  cacheUpToHere: { anthropic: { cacheControl: { type: "ephemeral" } } };
}

export function settingsFromEnvironment(env: NodeJS.ProcessEnv = process.env): ModelSettings | undefined {
  const apiKey = env.ANTHROPIC_API_KEY?.trim();
  if (!apiKey) return undefined;
  return {
    provider: "anthropic",
    model: env.ANTHROPIC_MODEL || DEFAULT_CLAUDE,
    apiKey,
    baseUrl: env.ANTHROPIC_BASE_URL,
  };
}

async function modelFor({ provider, model, apiKey, baseUrl }: ModelSettings): Promise<LanguageModel> {
  if (provider === "anthropic") {
    const { createAnthropic } = await import("@ai-sdk/anthropic");
    // Anthropic's own tools take the address without /v1, and this SDK with it.
    const baseURL = `${(baseUrl || ANTHROPIC_URL).replace(/(\/v1(\/messages)?)?\/*$/, "")}/v1`;
    return createAnthropic({ apiKey, baseURL })(model);
  }
  if (!baseUrl) throw new Error("An OpenAI-compatible model needs its URL, such as http://localhost:11434/v1.");
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  return createOpenAICompatible({ name: "model", baseURL: baseUrl, apiKey, includeUsage: true })(model);
}

export async function connectModel(settings: ModelSettings): Promise<ModelClient> {
  // The SDK would print its warnings to standard output, which may be JSON.
  Object.assign(globalThis, { AI_SDK_LOG_WARNINGS: false });
  const [sdk, model] = await Promise.all([import("ai"), modelFor(settings)]);
  return { sdk, model, cacheUpToHere: { anthropic: { cacheControl: { type: "ephemeral" } } } };
}

const Retried = z.object({ lastError: z.unknown().refine(Boolean) });
const Refused = z.object({ statusCode: z.number() });

/** A failed call in words that say what to do. */
export function explainModelFailure(thrown: unknown, { apiKey }: ModelSettings): string {
  const error = Retried.safeParse(thrown).data?.lastError ?? thrown;
  const status = Refused.safeParse(error).data?.statusCode;
  const said = apiKey ? messageOf(error).replaceAll(apiKey, "the key") : messageOf(error);
  if (status === 401 || status === 403) return `The model's provider refused the API key (${said}). Check the key.`;
  if (status === 429) return `The model's provider is limiting requests (${said}). Try again in a while.`;
  if (status === 404) return `The provider has no such model or address (${said}). Check the model's name and URL.`;
  return `The model did not answer (${said}).`;
}
