import { ToolError } from "../contract/errors";
import type { Target } from "./targets";

/** Each tab is a process or more. An agent that opens tabs in a loop must not bring the computer to a halt. */
const MOST_TABS = { agent: 100, browser: 300 };

export interface TabCount {
  agentId?: string;
  target: Target;
  tabs: number;
}

export function refuseTooManyTabs(counts: TabCount[], agentId: string, target: Target): void {
  const sum = (chosen: TabCount[]): number => chosen.reduce((total, { tabs }) => total + tabs, 0);
  if (sum(counts.filter((each) => each.agentId === agentId)) >= MOST_TABS.agent) {
    throw new ToolError("too_many", `an agent has at most ${MOST_TABS.agent} tabs`, "close some with browser_close");
  }
  if (sum(counts.filter((each) => each.target === target)) >= MOST_TABS.browser) {
    const advice = "close some, or ask the person to";
    throw new ToolError("too_many", `agents have at most ${MOST_TABS.browser} tabs in a browser`, advice);
  }
}
