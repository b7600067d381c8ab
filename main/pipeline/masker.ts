import { TOKEN_PATTERN } from "../store/tokens";
import { HIDDEN } from "../tools/tool";

const MOST_SECRETS = 200;
const MOST_LENGTH = 1000;

/** The ways in which a page or a URL may spell a text. */
function spellings(text: string): string[] {
  const inForm = new URLSearchParams({ v: text }).toString().slice(2);
  const inHtml = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  // The way back through the form's encoding mends half a surrogate pair, on which these would throw.
  const whole = new URLSearchParams(`v=${inForm}`).get("v") ?? "";
  const inUrl = encodeURIComponent(whole);
  const inQuery = encodeURI(whole);
  const inJson = JSON.stringify(text).slice(1, -1);
  const inAttribute = inHtml.replaceAll('"', "&quot;");
  return [text, inForm, inUrl, encodeURIComponent(inForm), inQuery, inJson, inHtml, inAttribute];
}

/** A short secret also occurs by chance, so the shorter it is, the more it must stand apart to be masked. */
function patternFor(spelling: string, secretLength: number): string {
  const literal = spelling.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  if (secretLength >= 8) return literal;
  if (secretLength >= 4) return `(?<![A-Za-z0-9])${literal}(?![A-Za-z0-9])`;
  return `(?<=[?&][^=&\\s]{1,60}=)${literal}(?=[&#\\s"]|$)`;
}

/** Hides our tokens, and the passwords that agents have entered. Those are held in memory only. */
export class Masker {
  private readonly secrets = new Set<string>();
  private pattern = TOKEN_PATTERN;

  remember(secret: string): void {
    if (!secret.trim() || this.secrets.has(secret)) return;
    this.secrets.add(secret);
    const [oldest] = this.secrets;
    if (oldest && this.secrets.size > MOST_SECRETS) this.secrets.delete(oldest);
    this.pattern = patternOf([...this.secrets]);
  }

  mask(text: string): string {
    return text.replace(this.pattern, HIDDEN);
  }

  /** A copy with every string masked, except for pictures. */
  maskAll<Value>(value: Value): Value {
    if (typeof value === "string") return this.mask(value) as Value;
    if (Array.isArray(value)) return value.map((item) => this.maskAll(item)) as Value;
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, isPicture(key, item) ? item : this.maskAll(item)]),
    ) as Value;
  }
}

function isPicture(key: string, value: unknown): boolean {
  return key === "base64" && typeof value === "string" && /^(iVBORw0KGgo|\/9j\/)/.test(value);
}

function patternOf(secrets: string[]): RegExp {
  const patterns = secrets
    .flatMap((secret) =>
      [...new Set(spellings(secret.slice(0, MOST_LENGTH)))].map((spelling) => ({ spelling, secret })),
    )
    // Longest first, so that a password is not left half shown because it starts with another.
    .sort((a, b) => b.spelling.length - a.spelling.length)
    .map(({ spelling, secret }) => patternFor(spelling, secret.length));
  return new RegExp([TOKEN_PATTERN.source, ...patterns].join("|"), "g");
}

/** Masks texts that may or may not be secret, this once. */
export function maskOnce(text: string, secrets: string[]): string {
  const given = secrets.filter((secret) => secret.trim());
  return given.length > 0 ? text.replace(patternOf(given), HIDDEN) : text;
}
