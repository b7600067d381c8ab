import { Command } from "commander";
import { ensureHost } from "../clients/running-host";
import { dataFolder } from "../store/data-folder";

async function mcp(): Promise<void> {
  const token = process.env.PILOTHOUSE_TOKEN?.trim();
  // Checked here because fetch would quote a token that it cannot put in a header.
  if (!token || !/^[\w-]+$/.test(token)) {
    throw new Error(
      "Set PILOTHOUSE_TOKEN to an agent's token. The dashboard makes one, and so does `pilothouse pair NAME`.",
    );
  }
  const { serveShim } = await import("../clients/stdio-shim");
  await serveShim(token, () => ensureHost(dataFolder(), __filename));
  process.stdin.on("end", () => process.exit(0));
}

export const mcpCommand = new Command("mcp")
  .description("speak MCP on stdio for the token in PILOTHOUSE_TOKEN, starting the host if none runs")
  .action(mcp);
