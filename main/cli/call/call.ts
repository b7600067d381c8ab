import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { type McpTarget, requestMcp } from "../../clients/mcp-request";
import { ensureHost } from "../../clients/running-host";
import { messageOf, renderFailure, ToolError } from "../../contract/errors";
import { dataFolder, PRIVATE_FILE } from "../../store/files/data-folder";
import { agentToken, TOKEN_REFUSAL } from "../agent-token";
import { CLI_PATH } from "../cli-path";
import { print, withoutControlCharacters } from "../workflows/terminal";
import { readArguments } from "./arguments";
import { describeTools } from "./tool-list";

/** What a shell reports for a program that Ctrl-C ended. */
const INTERRUPTED = 130;

export interface CallOptions {
  /** The path of a file. */
  code?: string;
  group?: string;
}

const Content = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), text: z.string() }),
  z.object({ type: z.literal("image"), data: z.string(), mimeType: z.string() }),
]);
const CallResult = z.object({ content: z.array(Content), isError: z.boolean().optional() });

function printAside(text: string): void {
  console.error(withoutControlCharacters(text));
}

/** A picture that cannot be saved must not hide the reply, which says what was done. */
function lineOf(content: z.infer<typeof Content>): string {
  if (content.type === "text") return content.text;
  try {
    const name = content.mimeType === "image/jpeg" ? "picture.jpg" : "picture.png";
    const path = join(mkdtempSync(join(tmpdir(), "pilothouse-")), name);
    writeFileSync(path, content.data, { encoding: "base64", mode: PRIVATE_FILE });
    return `Picture: ${path}`;
  } catch (error) {
    process.exitCode = 1;
    return `The picture could not be saved: ${messageOf(error)}`;
  }
}

async function callTool(target: McpTarget, name: string, args: object): Promise<void> {
  const interrupt = new AbortController();
  process.once("SIGINT", () => interrupt.abort());
  const interruptible = { ...target, signal: interrupt.signal, onWait: printAside };
  const result = await requestMcp(interruptible, "tools/call", { name, arguments: args });
  const { content, isError } = CallResult.parse(result);
  const lines = content.map(lineOf);
  if (isError) throw new Error(lines.join("\n"));
  print(lines);
}

export async function call(tool: string | undefined, json?: string, { code, group }: CallOptions = {}): Promise<void> {
  try {
    const token = agentToken();
    const args = { ...(await readArguments(json, code)), ...(group !== undefined && { group }) };
    const { port } = await ensureHost(dataFolder(), CLI_PATH);
    const target = { port, token, refusal: TOKEN_REFUSAL };
    if (tool === undefined) print(await describeTools(target));
    else await callTool(target, tool, args);
  } catch (error) {
    const isOurs = error instanceof ToolError;
    printAside(isOurs ? renderFailure(error) : messageOf(error));
    process.exitCode = isOurs && error.code === "cancelled" ? INTERRUPTED : 1;
  }
}
