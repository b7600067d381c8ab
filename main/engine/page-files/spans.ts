// Where each element stands in the browser's own HTML, which is always well formed.

export interface Span {
  name: string;
  start: number;
  contentStart: number;
  contentEnd: number;
  end: number;
  children: Span[];
}

export const VOID = new Set(
  "area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr".split(" "),
);
export const RAW_TEXT = new Set("script style xmp iframe noembed noframes noscript".split(" "));

/** The span of the whole text, whose one child is the root element. */
export function spansOf(html: string): Span {
  const whole: Span = { name: "", start: 0, contentStart: 0, contentEnd: html.length, end: html.length, children: [] };
  const open = [whole];
  const startTag = /<([^\s>]+)[^>"]*(?:"[^"]*"[^>"]*)*>/y;
  const after = (text: string, from: number): number => {
    const found = html.indexOf(text, from);
    return found < 0 ? html.length : found + text.length;
  };
  for (let at = html.indexOf("<"); at >= 0; at = html.indexOf("<", at)) {
    const parent = open.at(-1) ?? whole;
    const sign = html[at + 1];
    if (sign === "/") {
      parent.contentEnd = at;
      at = after(">", at);
      parent.end = at;
      open.pop();
    } else if (sign === "!" || sign === "?") {
      at = after(sign === "!" ? "-->" : ">", at);
    } else {
      startTag.lastIndex = at;
      const name = startTag.exec(html)?.[1];
      if (!name) break;
      const end = startTag.lastIndex;
      const span = { name, start: at, contentStart: end, contentEnd: end, end, children: [] };
      parent.children.push(span);
      if (!VOID.has(name)) open.push(span);
      at = RAW_TEXT.has(name) ? Math.max(end, html.indexOf(`</${name}>`, end)) : end;
    }
  }
  return whole;
}
