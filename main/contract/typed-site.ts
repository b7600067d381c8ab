import { z } from "zod";
import { type SiteRule, SiteVerdict } from "./sites";

/** The host name in a site as people type or paste it: with a scheme, port, path, capitals or letters of any script. */
export function readSite(typed: string): string | undefined {
  const address = typed
    .trim()
    .replace(/^["'<](.*)["'>]$/, "$1")
    .replace(/^(https?|\*):\/\//i, "")
    .replace(/^\*?\./, "");
  try {
    const host = new URL(`http://${address}`).hostname.replace(/\.$/, "");
    return !/^[\w-]+:\/\//.test(address) && /^([\w-]+(\.[\w-]+)*|\[.+\])$/.test(host) ? host : undefined;
  } catch {
    return undefined;
  }
}

/** Whoever pastes www.example.com into a rule means the whole site. */
export function readRuleSite(typed: string): string | undefined {
  return typed.trim() === "*" ? "*" : readSite(typed)?.replace(/^(www\.)+(?=.+\.)/, "");
}

export function notASite(typed: string): string {
  return `“${typed.trim().slice(0, 80)}” is not a site. Give one such as example.com.`;
}

const RuleSite = z.string().transform((typed, context) => {
  const site = readRuleSite(typed);
  if (site === undefined) context.addIssue(notASite(typed));
  return site ?? z.NEVER;
});

/** Of two rules for one site, the later stands. */
export const TypedSiteRules = z
  .array(z.object({ site: RuleSite, verdict: SiteVerdict }))
  .max(1000)
  .transform((rules): SiteRule[] => [...new Map(rules.map((rule) => [rule.site, rule])).values()]);
