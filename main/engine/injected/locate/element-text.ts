// Elements' text as selectors read it: all that is in the markup, shown or not, with shadow roots.
import { HIDDEN } from "../../../contract/secrets/finder";
import type { TextMatch } from "../../../contract/selectors/chain";
import { MAY_FOLD } from "../../../contract/text";
import { allRoots, shadowOf } from "../dom-tree";
import { hasSecretContent } from "../secrets/masked-markup";
import { pageSecrets } from "../secrets/secret-fields";
import { drawnInLine } from "../snapshot/generated-content";
import { GeneratedContentIndex } from "../snapshot/generated-content-rules";
import { parentOrHost } from "./markup-tree";

export type TextTest = (text: string) => boolean;

export function normalized(text: string): string {
  if (!MAY_FOLD.test(text)) return text.trim();
  return text
    .replace(/[\u200b\u00ad]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** Tests the text as an agent would read it, or its matches could spell a secret out. */
export function testFor(match: TextMatch, fold = normalized): TextTest {
  const test = plainTestFor(match, fold);
  const secrets = pageSecrets().unlessNamedIn("source" in match ? match.source : match.text);
  return secrets.isEmpty ? test : (text) => test(secrets.mask(text));
}

/** A pattern sees the text as it is. */
function plainTestFor(match: TextMatch, fold: (text: string) => string): TextTest {
  if ("source" in match) {
    const pattern = new RegExp(match.source, match.flags);
    return (text) => text.search(pattern) >= 0;
  }
  const wanted = fold(match.text);
  const lowered = wanted.toLowerCase();
  return match.exact ? (text) => fold(text) === wanted : (text) => fold(text).toLowerCase().includes(lowered);
}

function hasNoText(node: Node): boolean {
  return /^(script|noscript|style|head)$/i.test(node.nodeName) || node.parentNode === document.head;
}

function labelOfButton(node: Node): string | undefined {
  return node instanceof HTMLInputElement && /^(submit|button|reset)$/.test(node.type) ? node.value : undefined;
}

/** Whether a run of text directly in the element is just this text. */
export function hasTextNode(element: Element, text: string): boolean {
  if (hasNoText(element) || hasSecretContent(element)) return false;
  const runs = [labelOfButton(element) ?? ""];
  for (let node = element.firstChild; node; node = node.nextSibling) {
    if (node instanceof Text) runs[runs.length - 1] += node.data;
    else if (node instanceof Element) runs.push("");
  }
  const [written, wanted] = [runs.filter(Boolean), normalized(text)];
  return written.length === 0 ? wanted === "" : written.some((run) => normalized(run) === wanted);
}

/** Holds for one moment of the page. */
export class ElementTexts {
  readonly #texts = new Map<Node, string>();

  get wasRead(): boolean {
    return this.#texts.size > 0;
  }

  of(node: Element | ShadowRoot): string {
    let text = this.#texts.get(node);
    if (text === undefined) {
      text = hasNoText(node) ? "" : (labelOfButton(node) ?? this.read(node));
      this.#texts.set(node, text);
    }
    return text;
  }

  protected read(node: Element | ShadowRoot): string {
    if (node instanceof Element && hasSecretContent(node)) return HIDDEN;
    const shadow = node instanceof Element && shadowOf(node);
    if (!shadow && node.childElementCount === 0) return node.textContent;
    let text = "";
    for (let child = node.firstChild; child; child = child.nextSibling) {
      text += child instanceof Text ? child.data : child instanceof Element ? this.of(child) : "";
    }
    return shadow ? text + this.of(shadow) : text;
  }

  has(element: Element, test: TextTest): boolean {
    return test(this.of(element)) && !hasNoText(element);
  }

  /** Whether the element has the text and no child of it does. */
  isSmallestWith(element: Element, test: TextTest): boolean {
    if (!this.has(element, test)) return false;
    const shadow = shadowOf(element);
    return ![...element.children].some((child) => this.has(child, test)) && !(shadow && test(this.of(shadow)));
  }
}

/** The same with what style sheets draw before and after elements, as a person and a snapshot read it. */
export class DrawnTexts extends ElementTexts {
  readonly #generating = new GeneratedContentIndex(["generating", "punctuating"]);
  /** The elements that are drawn on, and those around them. */
  readonly #holders = new Set<Node>();

  constructor(private readonly written: ElementTexts) {
    super();
    for (const root of allRoots()) this.#generating.findIn(root instanceof Document ? root.documentElement : root);
    for (const element of this.#generating.elements)
      for (let at: Element | undefined = element; at && !this.#holders.has(at); at = parentOrHost(at))
        this.#holders.add(at);
  }

  get isAnyDrawn(): boolean {
    return this.#holders.size > 0;
  }

  mayDiffer(element: Element): boolean {
    return this.#holders.has(element);
  }

  protected override read(node: Element | ShadowRoot): string {
    const written = this.written.of(node);
    if (node instanceof Element && !this.mayDiffer(node)) return written;
    const inner = super.read(node);
    const isDrawnOn = node instanceof Element && this.#generating.has(node);
    const text = isDrawnOn ? drawnInLine(node, "::before") + inner + drawnInLine(node, "::after") : inner;
    // A secret with punctuation between its pieces would no longer be masked.
    return text === written || pageSecrets().mask(written) === written ? text : written;
  }
}
