// HTML read to the letter. The standard parser would regroup what scripts have built, such as a div within a p.
import { foreignContent, html, type Token, Tokenizer, TokenizerMode } from "parse5";
import type { NewElement, NewNode } from "../userscripts/edits";
import { RAW_TEXT, VOID } from "./spans";

export type Parsed = NewNode<never>;

/** Tags that do not pair up. They may yet do so within a larger part of the page. */
export class Unbalanced extends Error {}

const NAMESPACES: Record<string, string> = { svg: html.NS.SVG, math: html.NS.MATHML };

function namespaceWithin({ tag, namespace }: Pick<NewElement<never>, "tag" | "namespace">): string | undefined {
  return /^(foreignObject|desc|title)$/.test(tag) || namespace === html.NS.HTML ? undefined : namespace;
}

export function parseNodes(text: string, parent?: Element): Parsed[] {
  const [tag, namespace] = [parent?.localName ?? "", parent?.namespaceURI ?? undefined];
  const root: NewElement<never> = { tag, namespace, attributes: {}, children: [] };
  const open = [root];
  const current = (): NewElement<never> => open.at(-1) ?? root;
  const onCharacter = ({ chars }: Token.CharacterToken): void => {
    const { children } = current();
    children.push(typeof children.at(-1) === "string" ? `${children.pop()}${chars}` : chars);
  };
  const tokenizer: Tokenizer = new Tokenizer(
    {},
    {
      onStartTag(token): void {
        const namespace = namespaceWithin(current()) ?? NAMESPACES[token.tagName];
        if (namespace === html.NS.SVG) {
          foreignContent.adjustTokenSVGTagName(token);
          foreignContent.adjustTokenSVGAttrs(token);
        }
        const attributes = Object.fromEntries(token.attrs.map(({ name, value }) => [name, value]));
        const element = { tag: token.tagName, namespace, attributes, children: [] };
        current().children.push(element);
        if (token.selfClosing || (!namespace && VOID.has(element.tag))) return;
        open.push(element);
        if (!namespace && RAW_TEXT.has(element.tag)) tokenizer.state = TokenizerMode.RAWTEXT;
        if (!namespace && /^(title|textarea)$/.test(element.tag)) tokenizer.state = TokenizerMode.RCDATA;
      },
      onEndTag({ tagName }): void {
        if (open.length === 1) throw new Unbalanced(`</${tagName}> closes nothing`);
        if (current().tag.toLowerCase() !== tagName) throw new Unbalanced(`<${current().tag}> meets </${tagName}>`);
        open.pop();
      },
      onEof(): void {
        if (open.length > 1) throw new Unbalanced(`<${current().tag}> is never closed`);
      },
      onParseError({ code }): void {
        if (/^eof-in-(tag|comment)/.test(code)) throw new Unbalanced("a tag, quote or comment is never closed");
      },
      onComment: ({ data }) => current().children.push({ comment: data }),
      onCharacter,
      onWhitespaceCharacter: onCharacter,
      onNullCharacter: () => {},
      onDoctype: () => {},
    },
  );
  tokenizer.write(text, true);
  return root.children;
}
