// What the links of a chain share while they look at one moment of the page. Each part is worked out when first needed.
import { allRoots, shadowOf } from "../dom-tree";
import type { ElementHandle } from "../identity/handles";
import type { Known } from "../identity/registry";
import { maskedCss } from "../secrets/masked-markup";
import { Labels } from "../snapshot/names";
import { walkPage } from "../snapshot/outline";
import { DrawnTexts, ElementTexts, type TextTest } from "./element-text";

export type SearchRoot = Document | Element;

export class Search {
  readonly labels = new Labels();
  readonly #maskedCss = new Map<string, string>();
  #rootsUnder: Map<Node, ShadowRoot[]> | undefined;
  #drawn: DrawnTexts | undefined;
  #controls: Map<Element, Known> | undefined;

  /** `handles` has the element of each ref in the chain. */
  constructor(
    readonly handles: Record<string, ElementHandle> = {},
    readonly texts = new ElementTexts(),
  ) {}

  /** The shadow roots directly under the document and under each shadow root that has any. */
  get #shadowRoots(): Map<Node, ShadowRoot[]> {
    if (this.#rootsUnder) return this.#rootsUnder;
    const rootsUnder = new Map<Node, ShadowRoot[]>();
    for (const root of allRoots().filter((each) => each instanceof ShadowRoot)) {
      const outer = root.host.getRootNode();
      if (!rootsUnder.get(outer)?.push(root)) rootsUnder.set(outer, [root]);
    }
    this.#rootsUnder = rootsUnder;
    return rootsUnder;
  }

  get hasShadowRoots(): boolean {
    return this.#shadowRoots.size > 0;
  }

  get drawn(): DrawnTexts {
    this.#drawn ??= this.texts instanceof DrawnTexts ? this.texts : new DrawnTexts(this.texts);
    return this.#drawn;
  }

  /** For filters. A row whose "Paid" is drawn by a style sheet must not pass as one that is not paid. */
  holdsText(element: Element, test: TextTest): boolean {
    return this.texts.has(element, test) || (this.drawn.mayDiffer(element) && this.drawn.has(element, test));
  }

  /** What a snapshot would give refs to. */
  get controls(): Map<Element, Known> {
    this.#controls ??= new Map(walkPage({}).known.map((known) => [known.element, known]));
    return this.#controls;
  }

  /** An agent's native CSS, made blind to secrets. */
  masked(css: string): string {
    const masked = this.#maskedCss.get(css) ?? maskedCss(css);
    this.#maskedCss.set(css, masked);
    return masked;
  }

  /** The root's descendants that match native CSS, and then those in its shadow roots. */
  select(root: SearchRoot | ShadowRoot, css: string): Element[] {
    const own = [...root.querySelectorAll(this.masked(css))];
    return this.hasShadowRoots ? own.concat(this.selectInShadows(root, css)) : own;
  }

  selectInShadows(root: SearchRoot | ShadowRoot, css: string): Element[] {
    const shadows =
      root instanceof Element
        ? [root, ...root.querySelectorAll("*")].flatMap((host) => shadowOf(host) ?? [])
        : (this.#shadowRoots.get(root) ?? []);
    return shadows.flatMap((shadow) => this.select(shadow, css));
  }
}
