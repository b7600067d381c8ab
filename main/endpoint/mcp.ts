import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { z } from "zod";
import { MCP_PATH } from "../contract/address";
import { progressReporter } from "../contract/mcp";
import type { Invoke } from "../pipeline/call";
import { bearerOf, HttpError, headerOf, type Route, readJson, sendJson } from "./http";
import { callTool, type McpCallers } from "./mcp-call";
import type { SdkHandler } from "./mcp-sdk";

const SESSION_HEADER = "mcp-session-id";
const RequestId = z.union([z.string(), z.number()]);

const ToolCall = z.object({
  jsonrpc: z.literal("2.0"),
  id: RequestId,
  method: z.literal("tools/call"),
  params: z.object({
    name: z.string(),
    arguments: z.record(z.string(), z.unknown()).nullish(),
    _meta: z.object({ progressToken: RequestId.optional() }).optional(),
  }),
});
const Cancellation = z.object({
  method: z.literal("notifications/cancelled"),
  params: z.object({ requestId: RequestId }),
});
const Initialize = z.object({ method: z.literal("initialize") });

const STREAM_HEADERS = { "content-type": "text/event-stream", "cache-control": "no-cache" };
const eventOf = (message: object): string => `data: ${JSON.stringify({ jsonrpc: "2.0", ...message })}\n\n`;
const TOOLS_CHANGED = eventOf({ method: "notifications/tools/list_changed" });

/**
 * MCP over Streamable HTTP. The token is the identity, so nothing is kept between requests and a client outlives a
 * restart of the host. The SDK serves every revision; tool calls skip it, as it builds a server for each request.
 */
export class McpRoute implements Route {
  private sdk: Promise<SdkHandler> | undefined;
  private readonly calls = new Map<string, AbortController>();
  /** Responses that stay open for notifications, with whose they are. */
  private readonly streams = new Map<ServerResponse, string>();

  constructor(
    private readonly agents: McpCallers,
    private readonly invoke: Invoke,
    readonly path: string = MCP_PATH,
  ) {
    agents.accessChanged.on((agentId) => this.announce(agentId));
  }

  async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const agentId = this.agents.authenticate(bearerOf(request))?.id;
    if (!agentId) throw new HttpError(401, "The token is missing, wrong or revoked. Pair the agent in Pilothouse.");
    if (request.method === "GET") return this.openStream(agentId, response);
    if (request.method !== "POST") return void response.writeHead(405, { allow: "GET, POST" }).end();

    const body = await readJson(request).catch((error: unknown) => {
      if (!(error instanceof HttpError) || error.status !== 400) throw error;
      sendJson(response, 400, { jsonrpc: "2.0", id: null, error: { code: -32700, message: error.message } });
    });
    if (body === undefined) return;
    this.sdk ??= import("./mcp-sdk").then(({ createSdkHandler }) => createSdkHandler(this.agents, this.invoke));
    const sdk = await this.sdk;
    // Clients that share a token number their requests alike. The session id only tells them apart.
    const keyOf = (id: string | number): string => JSON.stringify([agentId, headerOf(request, SESSION_HEADER), id]);

    const call = ToolCall.safeParse(body).data;
    const resultFields = call && sdk.fieldsForDirectResult(request, body, call.params.name);
    if (call && resultFields) return this.answerCall(agentId, keyOf(call.id), call, resultFields, response);

    const cancellation = Cancellation.safeParse(body).data;
    if (cancellation) this.calls.get(keyOf(cancellation.params.requestId))?.abort();
    if (Initialize.safeParse(body).success) response.setHeader(SESSION_HEADER, randomUUID());
    if (headerOf(request, "mcp-method") === "subscriptions/listen") this.track(agentId, response);
    await sdk.handle(agentId, request, response, body);
  }

  async close(): Promise<void> {
    await (await this.sdk)?.close();
    for (const response of this.streams.keys()) response.destroy();
  }

  private async answerCall(
    agentId: string,
    key: string,
    { id, params }: z.infer<typeof ToolCall>,
    resultFields: object,
    response: ServerResponse,
  ): Promise<void> {
    const cancel = new AbortController();
    const onDropped = (): void => cancel.abort();
    if (response.destroyed) onDropped();
    response.on("close", onDropped);
    this.calls.set(key, cancel);
    // Only a call that waits for the person is answered with a stream.
    const onWait = progressReporter(params._meta?.progressToken, (notification) => {
      if (!response.headersSent) response.writeHead(200, STREAM_HEADERS);
      response.write(eventOf(notification));
    });
    const outcome = await callTool(this.invoke, agentId, params, cancel.signal, onWait).then(
      (result) => ({ result: { ...result, ...resultFields } }),
      ({ code, message }) => ({ error: { code, message } }),
    );
    if (this.calls.get(key) === cancel) this.calls.delete(key);
    response.off("close", onDropped);
    // A cancelled request gets no answer, which its client could no longer place.
    const isCancelled = cancel.signal.aborted;
    if (isCancelled && !response.headersSent) response.writeHead(200, STREAM_HEADERS);
    const answer = { jsonrpc: "2.0", id, ...outcome };
    if (response.headersSent) response.end(isCancelled ? "" : eventOf(answer));
    else sendJson(response, 200, answer);
  }

  private openStream(agentId: string, response: ServerResponse): void {
    response.writeHead(200, STREAM_HEADERS).write(": open\n\n");
    // Node's fetch gives up on a body that is silent for five minutes.
    const heartbeat = setInterval(() => response.write(":\n\n"), 60_000);
    response.on("close", () => clearInterval(heartbeat));
    this.track(agentId, response);
  }

  private track(agentId: string, response: ServerResponse): void {
    this.streams.set(response, agentId);
    response.on("close", () => this.streams.delete(response));
  }

  private announce(agentId: string): void {
    const isRevoked = !this.agents.get(agentId);
    for (const [response, owner] of this.streams) {
      if (owner !== agentId) continue;
      if (isRevoked) response.destroy();
      else if (response.req.method === "GET") response.write(TOOLS_CHANGED);
    }
    void this.sdk?.then((sdk) => sdk.toolsChanged());
  }
}
