export const LOOPBACK = "127.0.0.1";
export const DEFAULT_PORT = 4517;
export const MCP_PATH = "/mcp";

export function agentUrls(port: number): { mcpUrl: string; bridgeUrl: string } {
  return { mcpUrl: `http://${LOOPBACK}:${port}${MCP_PATH}`, bridgeUrl: `ws://${LOOPBACK}:${port}` };
}
