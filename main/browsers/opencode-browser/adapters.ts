// opencode-browser calls its OpenCode plugin and its MCP server "adapters". Both connect to our bridge as agents.

import { mkdir, readFile, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import { PairRequest } from "../../contract/agents";
import type { AdapterState } from "../../contract/dashboard/browsers";
import { PRIVATE_FILE } from "../../store/files/data-folder";
import { whenFree } from "../../store/files/in-use";
import type { AgentStore } from "../../store/tables/agents";

/** What their MCP server calls itself in its hello. */
export const ADAPTER_MCP_CLIENT = "opencode-browser-mcp";

/** Whether a `hello` that is not one of our own clients' comes from their MCP server or their plugin. */
export function isAdapterClient(client: string | undefined): boolean {
  return client === ADAPTER_MCP_CLIENT || client === "opencode-plugin";
}

/** opencode-browser's plugin gives up 5 s after this, and a call must not outlive its caller. */
const PLUGIN_TIMEOUT_MS = 30_000;

/** How long a call may take for the client that a `hello` names. Undefined leaves it to our default. */
export function adapterTimeoutMs(client: string | undefined): number | undefined {
  return client === ADAPTER_MCP_CLIENT ? undefined : PLUGIN_TIMEOUT_MS;
}

const BridgeFile = z.object({ port: z.number().optional(), token: z.string() });

function bridgeFilePath(): string {
  const { APPDATA = "", XDG_STATE_HOME = "" } = process.env;
  const [chosen, usual] =
    process.platform === "win32" ? [APPDATA, "AppData/Roaming"] : [XDG_STATE_HOME, ".local/state"];
  const folder = isAbsolute(chosen) ? chosen : join(homedir(), usual);
  const base = process.platform === "darwin" ? join(homedir(), "Library/Application Support") : folder;
  return join(base, "opencode-browser", "bridge.json");
}

/** opencode-browser's own plugin and MCP server, which take their token from a bridge.json. */
export class Adapters {
  constructor(
    private readonly agents: AgentStore,
    private readonly port: number,
  ) {}

  async state(): Promise<AdapterState> {
    const file = await read(bridgeFilePath());
    const agent = file && (file.port ?? this.port) === this.port ? this.agents.findByToken(file.token) : undefined;
    return { path: bridgeFilePath(), port: this.port, agent: agent && { id: agent.id, name: agent.name } };
  }

  /** A token that is not ours is saved and restored on `disconnect`, since an extension may still use it. */
  async connect(): Promise<AdapterState> {
    const path = bridgeFilePath();
    const earlier = await read(path);
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    if (earlier && !earlier.token.startsWith("pht_")) await write(asideOf(path), earlier);
    const isOurs = earlier && this.agents.findByToken(earlier.token);
    const token = isOurs ? earlier.token : this.agents.pair(PairRequest.parse({ name: "opencode-browser" })).token;
    await write(path, { port: this.port, token });
    return this.state();
  }

  async disconnect(): Promise<AdapterState> {
    const { path, agent } = await this.state();
    if (!agent) return this.state();
    this.agents.revoke(agent.id);
    const aside = await read(asideOf(path));
    await (aside ? write(path, aside) : rm(path));
    await rm(asideOf(path), { force: true });
    return this.state();
  }
}

/** The adapters take our port whenever it is free. Adds that hint to a failure to listen. */
export async function addAdapterHint(error: Error, port: number): Promise<never> {
  const file = await read(bridgeFilePath());
  if (!file || (file.port ?? port) !== port) throw error;
  const hint = "It may be opencode-browser's plugin or MCP server: quit its app, start Pilothouse, then that app.";
  throw new Error(`${error.message} ${hint}`, { cause: error.cause });
}

function asideOf(path: string): string {
  return `${path}.before-pilothouse`;
}

function read(path: string): Promise<z.infer<typeof BridgeFile> | undefined> {
  return readFile(path, "utf8")
    .then((text) => BridgeFile.parse(JSON.parse(text)))
    .catch(() => undefined);
}

function write(path: string, content: z.infer<typeof BridgeFile>): Promise<void> {
  return whenFree(() => writeFileAtomic(path, JSON.stringify(content), { mode: PRIVATE_FILE }));
}
