// CSS with Playwright's pseudo-classes, and with combinators that reach into shadow roots.
import type { ComplexSelector, CompoundSelector, CssLink, PseudoClass } from "../../../contract/selectors/chain";
import { quote } from "../../../contract/text";
import { Refusal } from "../refusal";
import { isVisible } from "../visibility/visibility";
import { hasTextNode, testFor } from "./element-text";
import { inDocumentOrder, parentOrHost } from "./markup-tree";
import type { Search, SearchRoot } from "./search";

function namesScope({ pseudoClasses }: CompoundSelector): boolean {
  return pseudoClasses.some((it) => it.name === "scope" || (it.name === "is" && it.list.flat().some(namesScope)));
}

function lastNative(complex: ComplexSelector): string {
  return complex.at(-1)?.native || "*";
}

/** Matches within one root. Every compound must match inside it, except in a selector that starts from `:scope`. */
class CssMatcher {
  readonly #places = new Map<PseudoClass, Element | undefined>();
  /** Without it, each descendant combinator would multiply the work by the depth of the page. */
  readonly #verdicts = new Map<CompoundSelector, Map<Element, boolean>>();

  constructor(
    private readonly search: Search,
    private readonly root: SearchRoot,
  ) {}

  /** `known` has the matches outside shadow roots, where the browser has found those already. */
  all(list: ComplexSelector[], known?: Element[]): Element[] {
    const found = list.flatMap((complex) => {
      const candidates = known ? this.search.selectInShadows(document, lastNative(complex)) : this.#candidates(complex);
      return candidates.filter((element) => this.#matchesUpTo(element, complex, complex.length - 1));
    });
    if (known && found.length === 0) return known;
    const all = known?.concat(found) ?? found;
    const isUnion = list.length > 1 || list[0]?.at(-1)?.pseudoClasses.some(({ name }) => name === "is");
    return isUnion ? inDocumentOrder(all) : all;
  }

  #candidates(complex: ComplexSelector): Element[] {
    const { root, search } = this;
    const native = lastNative(complex);
    const scopeAt = complex.findIndex(namesScope);
    if (scopeAt < 0 || root instanceof Document) return search.select(root, native);
    const leadsSideways = /[+~]/.test(complex[scopeAt + 1]?.combinator ?? "");
    return leadsSideways
      ? search.select(parentOrHost(root) ?? document, native)
      : [root, ...search.select(root, native)];
  }

  #matchesUpTo(element: Element, complex: ComplexSelector, index: number): boolean {
    const compound = complex[index];
    if (!compound) return true;
    const verdicts = this.#verdicts.get(compound) ?? new Map<Element, boolean>();
    this.#verdicts.set(compound, verdicts);
    const verdict =
      verdicts.get(element) ??
      ((!compound.native || element.matches(this.search.masked(compound.native))) &&
        (index === 0 || this.#follows(element, complex, index)) &&
        compound.pseudoClasses.every((pseudo) => this.#has(element, pseudo)));
    verdicts.set(element, verdict);
    return verdict;
  }

  #follows(element: Element, complex: ComplexSelector, index: number): boolean {
    const combinator = complex[index]?.combinator;
    const isSideways = combinator === "+" || combinator === "~";
    const step = (from: Element): Element | null | undefined =>
      isSideways ? from.previousElementSibling : parentOrHost(from);
    const limit = complex.some(namesScope) ? undefined : this.root;
    for (let at = element === limit ? undefined : step(element); at && at !== limit; at = step(at)) {
      if (this.#matchesUpTo(at, complex, index - 1)) return true;
      if (combinator === ">" || combinator === "+") break;
    }
    return false;
  }

  #has(element: Element, pseudo: PseudoClass): boolean {
    switch (pseudo.name) {
      case "scope":
        return element === (this.root instanceof Document ? this.root.documentElement : this.root);
      case "visible":
        return isVisible(element);
      case "has-text":
        return this.search.holdsText(element, testFor(pseudo.text));
      case "text":
        return this.search.texts.isSmallestWith(element, testFor(pseudo.text));
      case "text-is":
        return hasTextNode(element, pseudo.text);
      case "has":
        return new CssMatcher(this.search, element).all(pseudo.list).length > 0;
      case "nth-match":
        if (!this.#places.has(pseudo)) this.#places.set(pseudo, this.all(pseudo.list)[pseudo.place - 1]);
        return this.#places.get(pseudo) === element;
      default:
        return pseudo.list.some((it) => this.#matchesUpTo(element, it, it.length - 1)) === (pseudo.name === "is");
    }
  }
}

/** Throws for the first part that the browser does not understand, whether or not the page would lead to it. */
export function checkCss(list: ComplexSelector[]): void {
  for (const { native, pseudoClasses } of list.flat()) {
    try {
      if (native) document.createDocumentFragment().querySelector(native);
    } catch {
      const advice = "fix it, use text=… for words, or use a ref";
      throw new Refusal("bad_argument", `the selector is not valid CSS at ${quote(native, 80)}`, advice);
    }
    for (const pseudo of pseudoClasses) if ("list" in pseudo) checkCss(pseudo.list);
  }
}

export function matchCss(search: Search, root: SearchRoot, { source, list, isNative }: CssLink): Element[] {
  const matcher = new CssMatcher(search, root);
  if (!isNative || root !== document) return matcher.all(list);
  // Only the browser can match `:host`, from within each shadow root.
  if (!search.hasShadowRoots || source.includes(":host")) return search.select(root, source);
  // Only `:has()` lets a shadow root decide whether an element outside it matches.
  return matcher.all(list, /:has\(/i.test(source) ? undefined : [...root.querySelectorAll(search.masked(source))]);
}
