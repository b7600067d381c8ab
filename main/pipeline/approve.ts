import { siteOf } from "../contract/sites";
import { wordingOf } from "../contract/wording";
import { shorten } from "../tools/fit";
import type { Question } from "../tools/tool";
import { needsApproval } from "./approvals";
import { type Call, type PipelineParts, placeOf } from "./call";

/** Of a call's time, the share that the person has to answer in. The rest is for the action. */
const ANSWER_SHARE = 0.8;

/** Lets the tool look at its arguments, and asks the person if the agent's approval mode says so. */
export async function approve(call: Call, parts: PipelineParts): Promise<void> {
  const { tool, agent, signal } = call;
  const review = await tool.review?.(call.args, parts);
  call.args = review?.args ?? call.args;
  if (!needsApproval(agent.approval, review?.effect ?? tool.effect)) return;

  const { summary, details, always } = review?.question ?? plainQuestion(call);
  const site = call.tab && siteOf(call.tab.url);
  const answer = await parts.approvals.ask(
    {
      agentId: agent.id,
      agentName: agent.name,
      tool: tool.name,
      group: placeOf(call).group,
      site: site || undefined,
      summary,
      details: parts.masker.maskAll(details),
      always: always?.label,
      expiresAt: Math.round(Date.now() + (call.deadline - Date.now()) * ANSWER_SHARE),
    },
    signal,
  );
  call.approvedSite = site;
  if (answer === "always") await always?.remember();
}

function plainQuestion({ tool, args }: Call): Question {
  const { group: _, ...shown } = tool.loggedArgs?.(args, []) ?? args;
  const details = Object.entries(shown)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}: ${shorten(JSON.stringify(value), 4000)}`);
  const [, intends, object] = wordingOf(tool.name);
  return { summary: object ? `${intends} ${object}` : intends, details };
}
