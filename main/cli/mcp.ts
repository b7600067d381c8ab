import { Command } from "commander";
import { ensureHost } from "../clients/running-host";
import { dataFolder } from "../store/data-folder";

async function mcp(): Promise<void> {
  const token = process.env.PILOTHOUSE_TOKEN?.trim();
  if (!token || !/^[\w-]+$/.test(token)) {
    throw new Error(
      "Set PILOTHOUSE_TOKEN to an agent's token. The dashboard makes one, and so does `pilothouse pair NAME`.",
    );
  }
  const [{ serveShim }, { HostLink }] = await Promise.all([
    import("../clients/stdio-shim"),
    import("../clients/host-link"),
  ]);
  await serveShim(
    new HostLink({
      locate: async () => ({ port: (await ensureHost(dataFolder(), __filename)).port, token }),
      hello: { client: "pilothouse-stdio", sharesGroups: true },
      refusal: "PILOTHOUSE_TOKEN is wrong or has been revoked; ask the person to pair this agent again",
    }),
  );
  process.stdin.on("end", () => process.exit(0));
}

export const mcpCommand = new Command("mcp")
  .description("speak MCP on stdio for the token in PILOTHOUSE_TOKEN, starting the host if none runs")
  .action(mcp);
