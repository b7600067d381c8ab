// Follows a chain within one document. Frames are crossed by the engine, outside the page.
import type { Chain, Link } from "../../../contract/selectors/chain";
import { quote } from "../../../contract/text";
import { elementOf } from "../identity/handles";
import { Refusal } from "../refusal";
import { inMaskedTree } from "../secrets/masked-markup";
import { isVisible } from "../visibility/visibility";
import { labellingElements } from "./accessible-name";
import { hasTextNode, testFor } from "./element-text";
import { inDocumentOrder } from "./markup-tree";
import { matchControl } from "./match-control";
import { checkCss, matchCss } from "./match-css";
import { matchRole } from "./match-role";
import type { Search, SearchRoot } from "./search";

function evaluateXpath(root: Node, source: string): Element[] {
  const path = root instanceof Element && source.startsWith("/") ? `.${source}` : source;
  try {
    const result = (root.ownerDocument ?? (root as Document)).evaluate(
      path,
      root,
      null,
      XPathResult.ORDERED_NODE_SNAPSHOT_TYPE,
    );
    const nodes = Array.from({ length: result.snapshotLength }, (_, index) => result.snapshotItem(index));
    return nodes.filter((node) => node instanceof Element);
  } catch {
    throw new Refusal("bad_argument", `${quote(source, 80)} is not an XPath to elements`, "fix it, or use a ref");
  }
}

function labelsOf(search: Search, element: Element): string[] {
  const labelling = labellingElements(element);
  if (labelling.length === 0 && element.ariaLabel?.trim()) return [element.ariaLabel];
  return (labelling.length > 0 ? labelling : search.labels.of(element)).map((label) => search.texts.of(label));
}

/** The elements that a link leads to from one root. */
function matchFrom(search: Search, root: SearchRoot, link: Link): Element[] {
  const itself = root instanceof Element ? [root] : [];
  switch (link.kind) {
    case "css":
      return matchCss(search, root, link);
    case "xpath":
      return inMaskedTree(root, link.source, (start) => evaluateXpath(start, link.source));
    case "role":
      return matchRole(search, root, link);
    case "control":
      return matchControl(search, root, link);
    case "ref": {
      const handle = search.handles[link.ref];
      return handle ? [elementOf(handle)] : [];
    }
    case "text": {
      const test = testFor(link.text);
      return [...itself, ...search.select(root, "*")].filter((element) => search.texts.isSmallestWith(element, test));
    }
    case "text-node":
      return [...itself, ...search.select(root, "*")].filter((element) => hasTextNode(element, link.text));
    case "label": {
      const test = testFor(link.text);
      const labelled = "[aria-label],[aria-labelledby],button,input,meter,output,progress,select,textarea";
      return search.select(root, labelled).filter((element) => labelsOf(search, element).some(test));
    }
    case "attribute": {
      const test = testFor(link.text, (value) => value);
      return search.select(root, `[${link.name}]`).filter((element) => test(element.getAttribute(link.name) ?? ""));
    }
    case "has-text":
    case "has-not-text":
      return itself.filter((element) => search.holdsText(element, testFor(link.text)) === (link.kind === "has-text"));
    case "has":
    case "has-not":
      return itself.filter((element) => matchChain(search, link.chain, element).length > 0 === (link.kind === "has"));
    case "visible":
      return itself.filter((element) => isVisible(element) === link.visible);
    case "inside":
      return matchChain(search, link.chain, root);
    default:
      throw new Refusal("internal", `${link.kind} is not matched from one root`);
  }
}

/** `start` is where the chain began, and where the other side of an `and` or `or` begins too. */
function matchLink(search: Search, roots: SearchRoot[], link: Link, start: SearchRoot): Element[] {
  const elements = (): Element[] => roots.filter((root) => root instanceof Element);
  switch (link.kind) {
    case "nth":
      return elements().slice(link.index, link.index + 1 || undefined);
    case "or":
      return inDocumentOrder([...elements(), ...matchChain(search, link.chain, start)]);
    case "and": {
      const own = new Set(roots);
      return matchChain(search, link.chain, start).filter((element) => own.has(element));
    }
    default:
      return [...new Set(roots.flatMap((root) => matchFrom(search, root, link)))];
  }
}

/** What is left after each link. */
export function traceChain(search: Search, chain: Chain, start: SearchRoot = document): Element[][] {
  const trace: Element[][] = [];
  for (const link of chain) trace.push(matchLink(search, trace.at(-1) ?? [start], link, start));
  return trace;
}

export function matchChain(search: Search, chain: Chain, start: SearchRoot = document): Element[] {
  return traceChain(search, chain, start).at(-1) ?? [];
}

/** Throws if the browser would refuse a part of the chain. */
export function checkChain(chain: Chain): void {
  for (const link of chain) {
    if (link.kind === "css") checkCss(link.list);
    else if (link.kind === "xpath") evaluateXpath(document.createElement("p"), link.source);
    else if ("chain" in link) checkChain(link.chain);
  }
}
