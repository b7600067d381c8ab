// A secret that the page has drawn in several pieces, none of which holds enough of it to be found alone.
import type { SecretFinder } from "../../../contract/secrets/finder";
import { pageSecrets } from "./secret-fields";

/** A shorter run of text may be made by chance where two elements meet. */
const SHORTEST_SPLIT = 8;
/** How far above one of its pieces a secret is looked for. */
const FARTHEST_WHOLE = 3;

const piecesByFinder = new WeakMap<SecretFinder, Set<Node>>();

function findPieces(secrets: SecretFinder): Set<Node> {
  const nodes: { node: Node; start: number; end: number }[] = [];
  let whole = "";
  const walker = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const start = whole.length;
    whole += node.nodeValue;
    nodes.push({ node, start, end: whole.length });
  }
  const long = secrets.find(whole).filter(([from, to]) => to - from >= SHORTEST_SPLIT);
  const touched = long.map(([from, to]) => nodes.filter(({ start, end }) => start < to && end > from));
  return new Set(touched.flatMap((pieces) => (pieces.length > 1 ? pieces.map(({ node }) => node) : [])));
}

export function isPieceOfSecret(text: Node): boolean {
  const secrets = pageSecrets();
  if (secrets.isEmpty) return false;
  const pieces = piecesByFinder.get(secrets) ?? findPieces(secrets);
  piecesByFinder.set(secrets, pieces);
  return pieces.has(text);
}

/** A sign that CSS draws at this element might part a secret's pieces, which are masked only when read as one. */
export function isBesideSecret(element: Element): boolean {
  const secrets = pageSecrets();
  if (secrets.isEmpty) return false;
  let whole: Node = element;
  for (let level = 0; level < FARTHEST_WHOLE && whole.parentNode && whole.parentNode !== document; level++)
    whole = whole.parentNode;
  return secrets.find(whole.textContent ?? "").length > 0;
}
