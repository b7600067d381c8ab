import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { type CallToolResult, Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";
import { agentUrls } from "../contract/address";
import { asToolError, messageOf, ToolError } from "../contract/errors";
import { VERSION } from "../contract/version";
import type { HostFile } from "../store/host-file";

/** The host ends every call itself; this only outlasts it. */
const CALL_MS = 600_000;

const NeverArrived = z.object({ cause: z.object({ code: z.literal("ECONNREFUSED") }) });

/** An MCP client of the host that finds the host again after it has gone. */
class HostLink {
  private connection: Promise<Client> | undefined;
  onToolsChanged = (): void => {};

  constructor(
    private readonly token: string,
    private readonly ensureHost: () => Promise<HostFile>,
  ) {}

  /** A request is sent again only if it cannot have arrived. */
  async request<Result>(send: (client: Client) => Promise<Result>, mayRetry = true): Promise<Result> {
    this.connection ??= this.connect();
    const connection = this.connection;
    try {
      return await send(await connection);
    } catch (error) {
      // fetch fails with a TypeError. A cancelled call is neither, and leaves the connection to the others.
      if (error instanceof ToolError || error instanceof TypeError) {
        if (this.connection === connection) this.connection = undefined;
        void connection.then((client) => client.close()).catch(() => {});
      }
      if (mayRetry && NeverArrived.safeParse(error).success) return this.request(send, false);
      if (error instanceof ToolError) throw error;
      throw new ToolError(
        "not_connected",
        `Pilothouse did not answer (${messageOf(error)}), and the call may have taken effect; check before you repeat it`,
      );
    }
  }

  private async connect(): Promise<Client> {
    try {
      const { port } = await this.ensureHost();
      const client = new Client({ name: "pilothouse-stdio", version: VERSION });
      client.setNotificationHandler("notifications/tools/list_changed", () => this.onToolsChanged());
      const requestInit = { headers: { authorization: `Bearer ${this.token}` } };
      await client.connect(
        new StreamableHTTPClientTransport(new URL(agentUrls(port).mcpUrl), { requestInit, fetch: fetchAsAgent }),
      );
      return client;
    } catch (error) {
      throw error instanceof ToolError ? error : new ToolError("not_connected", messageOf(error));
    }
  }
}

async function fetchAsAgent(url: string | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init);
  if (response.status !== 401) return response;
  throw new ToolError(
    "denied",
    "PILOTHOUSE_TOKEN is wrong or has been revoked; ask the person to pair this agent again",
  );
}

/** Serves MCP on stdin and stdout by passing each request to the host, which alone decides what the token may do. */
export async function serveShim(token: string, ensureHost: () => Promise<HostFile>): Promise<void> {
  const link = new HostLink(token, ensureHost);
  const instructions = await link.request(async (client) => client.getInstructions());
  serveStdio(() => {
    const server = new Server(
      { name: "pilothouse", version: VERSION },
      { capabilities: { tools: { listChanged: true } }, instructions },
    );
    link.onToolsChanged = () => void server.sendToolListChanged().catch(() => {});
    server.setRequestHandler("tools/list", () => link.request((client) => client.request({ method: "tools/list" })));
    server.setRequestHandler("tools/call", ({ params: { name, arguments: args } }, { mcpReq: { signal } }) =>
      link
        .request((client) =>
          client.request({ method: "tools/call", params: { name, arguments: args } }, { signal, timeout: CALL_MS }),
        )
        .catch(failureOf),
    );
    return server;
  });
}

function failureOf(error: unknown): CallToolResult {
  const { code, message } = asToolError(error);
  return { isError: true, content: [{ type: "text", text: `${code}: ${message}` }] };
}
