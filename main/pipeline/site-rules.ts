import { type Agent, isSameGrant } from "../contract/agents";
import { ToolError } from "../contract/errors";
import { type Limits, type SiteVerdict, siteOf, verdictFor } from "../contract/sites";
import { parseAddress } from "../engine/urls";
import { findTool, hasTool } from "../tools/catalog";
import { grantForMode, grantsOf } from "./approvals/grants";
import type { Call, PipelineParts } from "./call";
import { secretLimitsOf } from "./secrets/secret-limits";

/** The agent with its current settings: the person may have changed it while the call waited. */
export function agentOf(call: Call, { store }: PipelineParts): Agent {
  const agent = store.agents.get(call.agent.id) ?? call.agent;
  const author = store.agents.get(call.caller.authorId ?? "");
  // The person's runs have no rules of their own.
  return author ? { ...agent, siteRules: author.siteRules } : agent;
}

export function verdictOn({ siteRules = [] }: Agent, site: string): SiteVerdict {
  return site ? verdictFor(siteRules, `http://${site}`) : "allow";
}

function siteAskedFor({ args: { url } }: Call): string | undefined {
  try {
    return typeof url === "string" ? siteOf(parseAddress(url)) : undefined;
  } catch {
    // The tool says what is wrong with the address.
    return "";
  }
}

/** Where the call acts: at its `url`, or else in its tab. Empty if that is no site. */
export function siteOfCall(call: Call): string {
  return siteAskedFor(call) ?? siteOf(call.tab?.url ?? "");
}

/** The site whose rule decides before the browser is reached. The engine sees to redirects, popups and frames. */
export function ruledSite(call: Call): string {
  return call.tool.ignoresCurrentPage ? (siteAskedFor(call) ?? "") : siteOfCall(call);
}

/** This also covers a tab that the agent took over from another, and tools that do not work through the engine. */
export function refuseBlocked(call: Call, parts: PipelineParts): void {
  const agent = agentOf(call, parts);
  if (!agent.siteRules?.length) return;
  const site = ruledSite(call);
  if (verdictOn(agent, site) === "block") {
    throw new ToolError("blocked_url", `the person has blocked ${site} for you`, "navigate elsewhere");
  }
}

/** Where, and before what, the browser need not stop. A call that the person approved as a whole needs no more. */
function allowancesOf(call: Call, parts: PipelineParts): Pick<Limits, "approvedSites" | "grantedSites" | "weighty"> {
  const grants = grantsOf(call, parts);
  const lifted = grants.flatMap(({ site, about }) => (about === "rule" ? site : []));
  if (call.approval) return { approvedSites: [...lifted, ...call.approval.sites] };
  const forMode = grantForMode(call, parts, "");
  const granted = grants.flatMap(({ site, frameSite, about }) =>
    about && about !== "rule" ? { site, frameSite, weight: about } : [],
  );
  return {
    approvedSites: lifted,
    grantedSites:
      forMode && grants.filter((grant) => isSameGrant(grant, { ...forMode, site: grant.site })).map(({ site }) => site),
    weighty: { granted, samples: parts.samples.origin },
  };
}

/** Scripts and workflows, which have the internal tools, do not read replies. */
function lookFor({ caller }: Call, agent: Agent): Limits["look"] {
  if (caller.mayUseInternalTools) return undefined;
  const screenshot = findTool("browser_screenshot");
  return screenshot && hasTool(agent, screenshot) ? "picture" : "words";
}

/** The limits that the browser enforces during the call. Without `asks`, a rule that asks allows, and only blocks remain. */
export function limitsOf(call: Call, parts: PipelineParts, asks: boolean): Limits {
  const agent = agentOf(call, parts);
  const rules = (agent.siteRules ?? []).map((rule) =>
    rule.verdict === "ask" && (!asks || agent.approval === "never") ? { ...rule, verdict: "allow" as const } : rule,
  );
  return {
    sites: rules,
    keepsBodies: agent.toolGroups.includes("debug"),
    look: lookFor(call, agent),
    isInScript: call.caller.scriptId !== undefined,
    step: call.step?.number,
    takesPictures: call.step && parts.store.settings.get().takesPictures,
    enteredSecrets: call.step?.task.entered,
    weighty: asks ? { granted: [], allowsAll: true, samples: parts.samples.origin } : undefined,
    ...(asks && agent.approval !== "never" && allowancesOf(call, parts)),
    ...secretLimitsOf(call.caller.authorId ?? agent.id, parts),
  };
}
