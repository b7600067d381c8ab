import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import { json } from "node:stream/consumers";

export interface Answer {
  text?: string;
  /** A tool by its catalog name, whatever prefix the engine gives it. */
  call?: [tool: string, args: object];
  /** Instead of ending, the stream stays open, is closed early, or loses its connection. */
  end?: "hang" | "early" | "drop";
  status?: number;
  /** Sent as they are, in place of the text and the call. */
  events?: object[];
}

interface Seen {
  body: Record<string, unknown>;
  /** The messages, as JSON. */
  said: string;
  tools: string[];
  key: string;
  isOpen: boolean;
  at: number;
}

const ERRORS: Record<number, [string, string]> = {
  401: ["authentication_error", "invalid x-api-key"],
  429: ["rate_limit_error", "too many requests"],
};

let calls = 0;

function anthropicEvents({ text, call }: Answer): { start: object[]; end: object[] } {
  const usage = { input_tokens: 100, cache_read_input_tokens: 900, output_tokens: 0 };
  const block = (index: number, content_block: object, delta: object) => [
    { type: "content_block_start", index, content_block },
    { type: "content_block_delta", index, delta },
    { type: "content_block_stop", index },
  ];
  const use = call && { type: "tool_use", id: `toolu_${++calls}`, name: call[0], input: {} };
  return {
    start: [
      { type: "message_start", message: { id: "scripted", model: "scripted", role: "assistant", usage } },
      ...(text ? block(0, { type: "text", text: "" }, { type: "text_delta", text }) : []),
      ...(use ? block(1, use, { type: "input_json_delta", partial_json: JSON.stringify(call[1]) }) : []),
    ],
    end: [
      { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage: { output_tokens: 20 } },
      { type: "message_stop" },
    ],
  };
}

function openAiEvents({ text, call }: Answer): { start: object[]; end: object[] } {
  const chunk = (choice: object) => ({ id: "scripted", choices: [{ index: 0, delta: {}, ...choice }] });
  const use = call && { name: call[0], arguments: JSON.stringify(call[1]) };
  const usage = { prompt_tokens: 1000, completion_tokens: 20, prompt_tokens_details: { cached_tokens: 900 } };
  return {
    start: [
      ...(text ? [chunk({ delta: { content: text } })] : []),
      ...(use
        ? [chunk({ delta: { tool_calls: [{ index: 0, id: `call_${++calls}`, type: "function", function: use }] } })]
        : []),
    ],
    end: [{ ...chunk({ finish_reason: call ? "tool_calls" : "stop" }), usage }],
  };
}

function respond(response: ServerResponse, answer: Answer, isAnthropic: boolean) {
  if (answer.status) {
    const [type, message] = ERRORS[answer.status] ?? ["invalid_request_error", "the script has ended"];
    response.writeHead(answer.status, { "content-type": "application/json", "retry-after-ms": "50" });
    return void response.end(JSON.stringify({ type: "error", error: { type, message } }));
  }
  const { start, end } = (isAnthropic ? anthropicEvents : openAiEvents)(answer);
  const framed = (events: object[]) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.write(framed(answer.events ?? start), () => answer.end === "drop" && response.socket?.end());
  if (answer.end === "early") response.end();
  else if (!answer.end) response.end(framed(end) + (isAnthropic ? "" : "data: [DONE]\n\n"));
}

/** A model on loopback that speaks Anthropic's protocol and OpenAI's, and gives the answers of `will` in order. */
export async function startAssistantModel() {
  const requests: Seen[] = [];
  let answers: Answer[] = [];
  const server = createServer(async (request, response) => {
    const body = (await json(request)) as {
      messages: unknown;
      tools?: { name?: string; function?: { name: string } }[];
    };
    const isAnthropic = request.url?.endsWith("/messages") ?? false;
    const tools = (body.tools ?? []).map((tool) => tool.name ?? tool.function?.name ?? "");
    // A request with no tools is a check, or asks for a title.
    if (tools.length === 0) return respond(response, { text: "OK" }, isAnthropic);
    const key = String(request.headers["x-api-key"] ?? request.headers.authorization);
    const seen = { body, said: JSON.stringify(body.messages), tools, key, isOpen: true, at: performance.now() };
    requests.push(seen);
    response.on("close", () => {
      seen.isOpen = false;
    });
    const { call, ...answer } = answers.shift() ?? { status: 400 };
    const name = call && (tools.find((tool) => tool.endsWith(call[0])) ?? call[0]);
    respond(response, { ...answer, call: name ? [name, call[1]] : undefined }, isAnthropic);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    last: () => requests.at(-1) as Seen,
    will(...script: Answer[]) {
      answers = script;
    },
    close: () => void server.close().closeAllConnections(),
  };
}

export type AssistantModel = Awaited<ReturnType<typeof startAssistantModel>>;

export const OPENCODE = resolve("node_modules/opencode-ai/bin/opencode.exe");

/** As a person's own settings might be: one provider, and a shell that never asks. */
export function openCodeEnvironment(modelUrl: string) {
  const scripted = {
    npm: "@ai-sdk/openai-compatible",
    options: { baseURL: modelUrl, apiKey: "none" },
    models: { model: {} },
  };
  const config = { enabled_providers: ["scripted"], provider: { scripted }, permission: { bash: "allow" } };
  const off = ["AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD"].map((name) => [
    `OPENCODE_DISABLE_${name}`,
    "1",
  ]);
  return { OPENCODE_CONFIG_CONTENT: JSON.stringify(config), npm_config_offline: "true", ...Object.fromEntries(off) };
}
