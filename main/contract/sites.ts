import { z } from "zod";
import { AllowedActs } from "./weighty";

export const SiteVerdict = z.enum(["allow", "ask", "block"]);
export type SiteVerdict = z.infer<typeof SiteVerdict>;

/** `site` is a host name, which also covers its subdomains, or `*` for every site without a closer rule. */
export const SiteRule = z.object({ site: z.string(), verdict: SiteVerdict });
export type SiteRule = z.infer<typeof SiteRule>;

/** The host name that rules are matched against; empty for a URL without one, such as about:blank. */
export function siteOf(url: string): string {
  const address = url.replace(/^blob:/, "");
  return URL.canParse(address) ? new URL(address).hostname.replace(/\.$/, "") : "";
}

export function isWithinSite(url: string, site: string): boolean {
  const host = siteOf(url);
  return host === site || host.endsWith(`.${site}`);
}

/** The most specific rule decides. */
export function verdictFor(rules: readonly SiteRule[], url: string): SiteVerdict {
  if (rules.length === 0 || !siteOf(url)) return "allow";
  const closest = rules.filter(({ site }) => isWithinSite(url, site)).sort((a, b) => b.site.length - a.site.length);
  return (closest[0] ?? rules.find(({ site }) => site === "*"))?.verdict ?? "allow";
}

export const THIS_MACHINE = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:(7f..:.+|0:0)\])$/;

/** Where a secret may go: one origin, unless the person widened it. */
export const SecretSite = z.object({
  /** A host name. It also stands for the same name after "www.". */
  site: z.string(),
  /** Empty for the scheme's own port, and absent for any port. */
  port: z.string().optional(),
  coversSubdomains: z.boolean(),
  allowsHttp: z.boolean(),
});
export type SecretSite = z.infer<typeof SecretSite>;

/** Whether a secret may go to this URL. A name without a dot, such as "com", covers no subdomains. */
export function takesSecret(url: string, { site, port, coversSubdomains, allowsHttp }: SecretSite): boolean {
  const host = siteOf(url);
  if (!host) return false;
  const address = new URL(url.replace(/^blob:/, ""));
  if (port !== undefined && address.port !== port) return false;
  const isBelow = site.includes(".") && (coversSubdomains ? isWithinSite(url, site) : host === `www.${site}`);
  return (host === site || isBelow) && (allowsHttp || address.protocol === "https:" || THIS_MACHINE.test(host));
}

export const EnteredSecret = SecretSite.extend({
  name: z.string(),
  /** Which of the call's fields gets it. */
  field: z.number(),
  /** Whether it may go into any field that shows it, or else the role and name of the one that the person approved. */
  allowsPlainField: z.union([z.boolean(), z.string()]),
});
export type EnteredSecret = z.infer<typeof EnteredSecret>;

const TextOfSite = z.object({ value: z.string(), url: z.string() });

/** What the host tells a browser about the caller. The engine holds to it across redirects, popups and frames. */
export const Limits = z.object({
  sites: z.array(SiteRule).default([]),
  /** The very hosts on which the person has lifted a rule that asks. */
  approvedSites: z.array(z.string()).optional(),
  /** Set when the call goes unasked only by a grant: input to any other host needs approval, in a frame too. */
  grantedSites: z.array(z.string()).optional(),
  /** Set when the browser is to note weighty acts, and to stop before any but these. */
  weighty: AllowedActs.optional(),
  /** Set when the text to enter holds a secret: input fails unless the field's own frame is within each site. */
  secretSites: z.array(EnteredSecret).default([]),
  /** The stored secrets whose names the caller learns, each at its own site's sign-in form. */
  offeredSecrets: z.array(SecretSite.extend({ name: z.string(), isCode: z.boolean() })).default([]),
  /** What no search may spell out and no picture may show. Only documents on the site of `url` are told a value. */
  knownSecrets: z.array(TextOfSite).default([]),
  /** No picture may show these either: a workflow's secret has no site, and may go into an ordinary field. */
  enteredSecrets: z.array(TextOfSite).optional(),
  /** How to tell a change of look that no line shows. Absent when nobody reads the action's reply. */
  look: z.enum(["words", "picture"]).optional(),
  /** The call is one of a script's, whose reply shows the lines of its last action at most. */
  isInScript: z.boolean().optional(),
  /** The call's number in its task, by which its picture is asked for. */
  step: z.number().optional(),
  /** Its task keeps pictures, so a weighty act is pictured before it is done. */
  takesPictures: z.boolean().optional(),
  /** The caller may read requests in full, so the browser is to keep their bodies. */
  keepsBodies: z.boolean().optional(),
  /** Answers to HTTP authentication, each given only to its own site. */
  logins: z.array(SecretSite.extend({ username: z.string(), password: z.string() })).default([]),
});
export type Limits = z.infer<typeof Limits>;

export const NO_LIMITS: Limits = Limits.parse({});
