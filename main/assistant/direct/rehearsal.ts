import type { ModelSettings } from "../../workflows/model-client";

const usage = { input_tokens: 1, output_tokens: 1 };

const SHORTEST_ANSWER: Record<ModelSettings["provider"], object[]> = {
  anthropic: [
    { type: "message_start", message: { usage } },
    { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
    { type: "content_block_delta", index: 0, delta: { type: "text_delta", text: "." } },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: "end_turn" }, usage },
    { type: "message_stop" },
  ],
  "openai-compatible": [{ choices: [{ delta: { content: "." }, finish_reason: "stop" }] }],
};

/**
 * A stand-in for the model, whose address holds its answer, so that asking it sends nothing anywhere. The SDK and
 * Node's streams take some 30 ms longer the first time, which the person's first message is then spared.
 */
export function standInFor({ provider, model }: ModelSettings): ModelSettings {
  const events = SHORTEST_ANSWER[provider].map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
  // The path that the SDK adds lands in the fragment.
  return { provider, model, apiKey: "none", baseUrl: `data:text/event-stream,${encodeURIComponent(events)}#` };
}
