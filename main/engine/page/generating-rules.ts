// Finds the elements that a style sheet may give words to. Asking every element would double the time of a walk.

const PSEUDO = /::(before|after)/g;
const BARE_PSEUDO = /(?<=^|[\s>+~,])::(before|after)/g;
const PASSING_STATE = /(?<!\\):(hover|focus|active)/;
const MAY_SAY_SOMETHING = /(attr|var)\(|^"[^"]*[\p{L}\p{N}\p{Sc}%+−×✓-✘-]/u;

const bySheet = new WeakMap<CSSStyleSheet, { count: number; selectors: string[] }>();

function collect(rules: CSSRuleList, outer: string, selectors: string[]): void {
  for (let at = 0, count = rules.length; at < count; at++) {
    const rule = rules[at];
    if (rule instanceof CSSStyleRule) {
      const selector = outer ? rule.selectorText.replace(/(?<!\\)&/g, () => `:is(${outer})`) : rule.selectorText;
      if (!selector.includes("::")) {
        if (rule.cssRules.length > 0) collect(rule.cssRules, selector, selectors);
      } else if (MAY_SAY_SOMETHING.test(rule.style.content) && !PASSING_STATE.test(selector)) {
        selectors.push(selector.replace(BARE_PSEUDO, "*").replace(PSEUDO, ""));
      }
    } else if (rule instanceof CSSGroupingRule) collect(rule.cssRules, outer, selectors);
    else if (rule instanceof CSSImportRule && rule.styleSheet) selectors.push(...selectorsOf(rule.styleSheet));
  }
}

function selectorsOf(sheet: CSSStyleSheet): string[] {
  let known = bySheet.get(sheet);
  try {
    const rules = sheet.cssRules;
    if (known?.count === rules.length) return known.selectors;
    known = { count: rules.length, selectors: [] };
    collect(rules, "", known.selectors);
  } catch {
    // Another site's sheet cannot be read.
    return [];
  }
  bySheet.set(sheet, known);
  return known.selectors;
}

/** The elements whose ::before or ::after may have words, at one moment. */
export class Generating {
  readonly #found = new Set<Element>();
  readonly #selectors = new Map<Node, Set<string>>();

  has(element: Element): boolean {
    return this.#found.size > 0 && this.#found.has(element);
  }

  /** Searches at and under `top`, within its own tree. */
  findIn(top: Element | ShadowRoot): void {
    const root = top.getRootNode();
    if (!(root instanceof Document || root instanceof ShadowRoot)) return;
    const selectors =
      this.#selectors.get(root) ?? new Set([...root.styleSheets, ...adoptedBy(root)].flatMap(selectorsOf));
    this.#selectors.set(root, selectors);
    for (const selector of selectors) {
      // Inside :is(), a selector that cannot be matched is passed over.
      const forgiving = /[:|]/.test(selector) ? `:is(${selector})` : selector;
      if (top instanceof Element && top.matches(forgiving)) this.#found.add(top);
      for (const element of top.querySelectorAll(forgiving)) this.#found.add(element);
    }
  }
}

function adoptedBy(root: Document | ShadowRoot): CSSStyleSheet[] {
  try {
    return [...root.adoptedStyleSheets];
  } catch {
    // Firefox keeps them from a content script.
    return [];
  }
}
