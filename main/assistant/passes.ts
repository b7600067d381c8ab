import { LOOPBACK } from "../contract/address";
import { hashToken, newToken } from "../store/tokens";
import type { Toolbox } from "./toolbox";

export const ASSISTANT_MCP_PATH = "/assistant/mcp";

/** A token that opens one conversation's tools over MCP. */
export interface Pass {
  id: string;
  url: string;
  token: string;
  toolbox: Pick<Toolbox, "agent" | "call">;
  /** How many tools its holder was sent. An agent with a wrong token says nothing, and simply has none. */
  listed?: number;
  revoke(): void;
}

/** They live in memory alone, and no longer than the process or turn that they were made for. */
export class Passes {
  private readonly passes = new Map<string, Pass>();

  constructor(private readonly port: number) {}

  issue(toolbox: Pass["toolbox"]): Pass {
    const token = newToken();
    const id = hashToken(token);
    const url = `http://${LOOPBACK}:${this.port}${ASSISTANT_MCP_PATH}`;
    const pass = { id, url, token, toolbox, revoke: (): void => void this.passes.delete(id) };
    this.passes.set(id, pass);
    return pass;
  }

  ids(): string[] {
    return [...this.passes.keys()];
  }

  get(id: string): Pass | undefined {
    return this.passes.get(id);
  }

  findByToken(token: string): Pass | undefined {
    return this.passes.get(hashToken(token));
  }
}
