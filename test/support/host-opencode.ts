import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { scratchFolder } from "./host";

interface ModelRequest {
  messages: { role: string; content: unknown }[];
  tools?: { function: { name: string } }[];
}

export type ModelTurn = { text: string } | { tool: string; args: object };

/** An OpenAI-compatible model on loopback that answers as `script` says, given the tool results so far. */
export async function startScriptedModel(script: (toolResults: string[]) => ModelTurn) {
  const requests: ModelRequest[] = [];
  const server = createServer(async (request, response) => {
    const body = (await json(request)) as ModelRequest;
    requests.push(body);
    const results = body.messages.filter(({ role }) => role === "tool").map(({ content }) => String(content));
    // A request with no tools asks for the conversation's title.
    const turn = body.tools?.length
      ? await Promise.resolve(results)
          .then(script)
          .catch((error) => ({ text: String(error) }))
      : { text: "A title" };
    const call = "tool" in turn && { name: turn.tool, arguments: JSON.stringify(turn.args) };
    const delta = call
      ? { tool_calls: [{ index: 0, id: `call_${results.length}`, type: "function", function: call }] }
      : { content: "text" in turn && turn.text };
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const choice of [{ delta }, { delta: {}, finish_reason: call ? "tool_calls" : "stop" }]) {
      response.write(`data: ${JSON.stringify({ id: "scripted", choices: [{ index: 0, ...choice }] })}\n\n`);
    }
    response.end("data: [DONE]\n\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, requests, close: () => void server.close().closeAllConnections() };
}

/** Runs the real OpenCode once, in a scratch home, with no tools but Pilothouse's. Resolves to its output. */
export async function runOpenCode(prompt: string, modelUrl: string, extraConfig: object, extraEnv = {}) {
  const home = scratchFolder("opencode");
  const provider = {
    npm: "@ai-sdk/openai-compatible",
    options: { baseURL: modelUrl, apiKey: "none" },
    models: { model: {} },
  };
  const config = {
    model: "scripted/model",
    enabled_providers: ["scripted"],
    provider: { scripted: provider },
    permission: { "*": "deny", "pilothouse_*": "allow" },
    ...extraConfig,
  };
  const switchedOff = ["AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD"].map((name) => [
    `OPENCODE_DISABLE_${name}`,
    "1",
  ]);
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    TMPDIR: home,
    OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
    // It installs its plugin package at first start, unless npm may not go online.
    npm_config_offline: "true",
    ...Object.fromEntries(switchedOff),
    ...extraEnv,
  };
  const binary = resolve("node_modules/opencode-ai/bin/opencode.exe");
  const run = promisify(execFile)(binary, ["run", prompt], { cwd: home, env, timeout: 100_000 });
  // It reads a prompt from stdin for as long as that is open.
  run.child.stdin?.end();
  return (await run).stdout;
}
