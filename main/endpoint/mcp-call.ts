import type { CallToolResult } from "@modelcontextprotocol/server";
import type { Invoke } from "../pipeline/call";

/** Over HTTP the token owns the groups: the current revision has no sessions. */
export async function callTool(
  invoke: Invoke,
  agentId: string,
  params: { name: string; arguments?: unknown },
  signal: AbortSignal,
): Promise<CallToolResult> {
  const result = await invoke({ agentId, ownerId: agentId }, params.name, params.arguments, signal);
  const text = { type: "text" as const, text: result.text };
  if (!result.ok) return { content: [text], isError: true };
  const images = (result.images ?? []).map(({ base64, mimeType }) => ({
    type: "image" as const,
    data: base64,
    mimeType,
  }));
  return { content: [text, ...images] };
}
