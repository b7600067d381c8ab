// What a tree's style sheets say that a computed style tells slowly or not at all.

/** Selectors of the elements that may be given words or mere punctuation, and of those that the pointer brings out. */
export interface Selectors {
  generating: string[];
  punctuating: string[];
  hovering: string[];
}

/** Stands for the rules of another origin's sheet, which cannot be read and so may apply to any element. */
export const UNKNOWN = "*";

const PSEUDO = /::(before|after)/g;
const BARE_PSEUDO = /(?<=^|[\s>+~,])::(before|after)/g;
const PASSING_STATE = /(?<!\\):(hover|focus|active)/;
const HOVER = /:not\(:hover\)|(?<!\\):hover/g;
const MAY_SAY_SOMETHING = /(attr|var)\(|^"[^"]*[\p{L}\p{N}\p{Sc}%+−×✓-✘-]/u;
const PUNCTUATION = /^"\s*[\p{P}\p{S}]/u;
const KINDS = ["generating", "punctuating", "hovering"] as const;

const bySheet = new WeakMap<CSSStyleSheet, Selectors & { count: number }>();

function collect(rules: CSSRuleList, outer: string, found: Selectors): void {
  for (let at = 0, count = rules.length; at < count; at++) {
    const rule = rules[at];
    if (rule instanceof CSSStyleRule) {
      const selector = outer ? rule.selectorText.replace(/(?<!\\)&/g, () => `:is(${outer})`) : rule.selectorText;
      if (!selector.includes("::")) {
        noteHover(selector, rule, found);
        if (rule.cssRules.length > 0) collect(rule.cssRules, selector, found);
      } else noteContent(selector, rule.style.content, found);
    } else if (rule instanceof CSSGroupingRule) collect(rule.cssRules, outer, found);
    else if (rule instanceof CSSImportRule && rule.styleSheet) {
      for (const kind of KINDS) found[kind].push(...selectorsOf(rule.styleSheet, kind));
    } else if (outer && rule && "style" in rule) noteHover(outer, rule as CSSStyleRule, found);
  }
}

function noteContent(selector: string, content: string, { generating, punctuating }: Selectors): void {
  const list = MAY_SAY_SOMETHING.test(content) ? generating : PUNCTUATION.test(content) ? punctuating : undefined;
  if (!PASSING_STATE.test(selector)) list?.push(selector.replace(BARE_PSEUDO, "*").replace(PSEUDO, ""));
}

function noteHover(selector: string, rule: CSSStyleRule, { hovering }: Selectors): void {
  if (selector.includes(":hover") && (rule.style.opacity || rule.style.visibility))
    hovering.push(selector.replace(HOVER, ":is(*)"));
}

function selectorsOf(sheet: CSSStyleSheet, kind: keyof Selectors): string[] {
  let known = bySheet.get(sheet);
  try {
    const rules = sheet.cssRules;
    if (known?.count === rules.length) return known[kind];
    known = { count: rules.length, generating: [], punctuating: [], hovering: [] };
    collect(rules, "", known);
  } catch {
    return [UNKNOWN];
  }
  bySheet.set(sheet, known);
  return known[kind];
}

function adoptedBy(root: Document | ShadowRoot): CSSStyleSheet[] {
  try {
    return [...root.adoptedStyleSheets];
  } catch {
    // Firefox keeps them from a content script.
    return [];
  }
}

export function selectorsIn(root: Node, kind: keyof Selectors): string[] {
  if (!(root instanceof Document || root instanceof ShadowRoot)) return [];
  const all = [...root.styleSheets, ...adoptedBy(root)].flatMap((sheet) => selectorsOf(sheet, kind));
  // Inside :is(), a selector that cannot be matched is passed over.
  return Array.from(new Set(all), (selector) => (/[:|]/.test(selector) ? `:is(${selector})` : selector));
}
