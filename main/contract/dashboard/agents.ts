import { z } from "zod";
import { Agent, AgentSettings, Pairing, PairRequest, ToolGroup } from "../agents";
import { Empty, Nothing } from "./shared";

export const ToolSummary = z.object({
  name: z.string(),
  /** An agent has the tool if it has any of these. */
  groups: z.array(ToolGroup),
  description: z.string(),
});
export type ToolSummary = z.infer<typeof ToolSummary>;

export const agentRequests = {
  "agents.list": { input: Empty, output: z.array(Agent) },
  "agents.pair": { input: PairRequest, output: Pairing },
  /** Changes the settings that are given, and leaves the rest. */
  "agents.update": { input: AgentSettings.partial().extend({ id: z.string() }), output: Agent },
  "agents.revoke": { input: z.object({ id: z.string() }), output: Nothing },
  "tools.list": { input: Empty, output: z.array(ToolSummary) },
};

export const agentEvents = { "agents.changed": z.array(Agent) };
