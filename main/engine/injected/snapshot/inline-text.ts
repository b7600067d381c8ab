// How a text is written: whether it is legible, and with what its styling adds to its meaning.
import { foldSpace } from "../../../contract/text";
import { isBesideSecret } from "../secrets/split-secrets";
import type { Legibility } from "../visibility/legibility";
import { generatedAt, type Pseudo } from "./generated-content";
import type { Scope } from "./line-buffer";
import { LONGEST_NAME } from "./unseen-names";
import type { Visit, Walker } from "./walk-context";
import { boundaryBetween } from "./word-boundaries";

/** The text with the white space that the browser draws, if that is more than single spaces. */
function withExactSpace(data: string, { style, scope }: Visit): string | undefined {
  scope.whiteSpace ??= style.whiteSpace;
  const { whiteSpace } = scope;
  if (whiteSpace === "pre-line") return data.replace(/[ \t]*\n[ \t]*/g, "\n").replace(/[ \t]+/g, " ");
  if (whiteSpace.startsWith("pre") || whiteSpace.startsWith("break")) return data;
  // Code is also indented with no-break spaces.
  return data.includes("\xa0") && /mono|courier|consol/i.test(style.fontFamily)
    ? data.replace(/[ \t\n]+/g, " ")
    : undefined;
}

/** Serves one walk. */
export class InlineText {
  #lastScope: Scope | undefined;

  constructor(
    private readonly walker: Walker,
    private readonly legibility: Legibility,
  ) {}

  /** Writes the data of a text node, or of an element that holds nothing else. */
  node(source: Node, data: string, visit: Visit): void {
    const { out, context, options } = this.walker;
    const text = foldSpace(data);
    if (!text) return;
    if (context.unseen !== "no" || (text !== " " && !this.#isLegible(source, text, visit))) {
      if (text.includes(" ")) out.space();
      return;
    }
    if (text !== " ") options.read?.add(source instanceof Element ? source : (source.parentElement ?? visit.element));
    const { scope } = visit;
    const wouldFold = text !== data || (text[0] === " " && !out.openText);
    const exact = wouldFold && withExactSpace(data, visit);
    if (exact) out.writePreformatted(exact, (words) => this.write(words, scope));
    else if (text === " ") out.space();
    else this.write(text, scope);
  }

  generated(visit: Visit, pseudo: Pseudo): void {
    const { out, context } = this.walker;
    const found = context.unseen === "no" && generatedAt(visit.element, pseudo, visit.style.visibility);
    if (!found || !this.legibility.canReadGenerated(getComputedStyle(visit.element, pseudo), visit)) return;
    const joinsPieces = out.openText !== "" && !/[\p{L}\p{N}\s]/u.test(found.text);
    if (joinsPieces && isBesideSecret(visit.element)) return;
    if (found.isBadge) out.write({ kind: "badge", text: found.text });
    else this.write(found.text, visit.scope);
  }

  write(text: string, scope: Scope): void {
    const { out, buffer, context, options } = this.walker;
    if (context.unseen !== "no") return;
    if (!context.inButton) buffer.texts.push(text.trim());
    const boundary =
      out.openText && this.#lastScope ? boundaryBetween(out.openText, this.#lastScope, text, scope) : undefined;
    if (boundary?.gap === " ") out.space();
    else if (boundary?.gap) out.write(boundary.gap);
    const [struck, raised] = [context.struck && !options.plain, boundary?.isRaised];
    if (struck || raised) {
      if (text.startsWith(" ")) out.space();
      out.write({ kind: "styled", text: text.trim(), struck: struck || undefined, raised: raised || undefined });
      if (text.endsWith(" ")) out.space();
    } else out.write(text);
    out.openText = text.endsWith(" ") ? "" : text;
    this.#lastScope = scope;
  }

  #isLegible(source: Node, text: string, visit: Visit): boolean {
    const { scope } = visit;
    // The only text of a link or button is its name, seen or not. Long pages are mostly such links.
    const isName = source === visit.element && this.walker.buffer.controls.at(-1)?.scope === scope;
    if (isName && this.walker.context.inControl && text.length <= LONGEST_NAME) return true;
    scope.isLegible ||= this.legibility.canRead(source, visit);
    return scope.isLegible;
  }
}
