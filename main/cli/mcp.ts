import { randomUUID } from "node:crypto";
import { Command } from "commander";
import type { LinkOptions } from "../clients/host-link";
import { ensureHost } from "../clients/running-host";
import { readLink } from "../contract/bridge/pairing-link";
import { dataFolder } from "../store/files/data-folder";
import { agentToken, TOKEN_REFUSAL } from "./agent-token";
import { CLI_PATH } from "./cli-path";

type Way = Omit<LinkOptions, "hello">;

function byToken(): Way {
  const token = agentToken();
  return {
    locate: async () => ({ port: (await ensureHost(dataFolder(), CLI_PATH)).port, token }),
    refusal: TOKEN_REFUSAL,
  };
}

async function byLink(text: string): Promise<Way> {
  const link = readLink(text);
  if (!link) throw new Error("That is not a whole pairing link. Copy it again, and put it in double quotes.");
  const [{ tokenFor }, { dialPinned }] = await Promise.all([
    import("../clients/paired-host"),
    import("../clients/pinned-certificate"),
  ]);
  const token = await tokenFor(link, dataFolder());
  return {
    locate: async () => ({ port: link.port, token, dialled: await dialPinned(link) }),
    refusal: "this link's token has been revoked; ask the person to pair this agent again",
  };
}

async function mcp(link: string | undefined): Promise<void> {
  const way = link === undefined ? byToken() : await byLink(link);
  const [{ serveShim }, { HostLink }] = await Promise.all([
    import("../clients/stdio-shim"),
    import("../clients/host-link"),
  ]);
  await serveShim(
    new HostLink({ ...way, hello: { client: "pilothouse-stdio", session: randomUUID(), sharesGroups: true } }),
  );
  process.stdin.on("end", () => process.exit(0));
}

export const mcpCommand = new Command("mcp")
  .description("speak MCP on stdio for the token in PILOTHOUSE_TOKEN, starting the host if none runs")
  .argument("[link]", "a pairing link to use instead of the token, as on another device")
  .action(mcp);
