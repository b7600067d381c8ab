// Finds the elements that a style sheet may give words to. Asking every element would double the time of a walk.
import { type Selectors, selectorsIn } from "../visibility/style-rules";

/** The elements whose ::before or ::after may have words, at one moment. */
export class GeneratedContentIndex {
  readonly #found = new Set<Element>();
  readonly #selectors = new Map<Node, string[]>();

  constructor(private readonly kinds: (keyof Selectors)[] = ["generating"]) {}

  get elements(): Iterable<Element> {
    return this.#found;
  }

  has(element: Element): boolean {
    return this.#found.size > 0 && this.#found.has(element);
  }

  /** Searches at and under `top`, within its own tree. */
  findIn(top: Element | ShadowRoot): void {
    const root = top.getRootNode();
    const selectors = this.#selectors.get(root) ?? this.kinds.flatMap((kind) => selectorsIn(root, kind));
    this.#selectors.set(root, selectors);
    for (const selector of selectors) {
      if (top instanceof Element && top.matches(selector)) this.#found.add(top);
      for (const element of top.querySelectorAll(selector)) this.#found.add(element);
    }
  }
}
