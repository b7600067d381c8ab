import { z } from "zod";
import { Empty, Nothing } from "./shared";

/** What encrypts a value: the system's keychain, or a key in a file of the data folder. */
export const Protection = z.enum(["keychain", "file"]);
export type Protection = z.infer<typeof Protection>;

const SecretName = z
  .string()
  .trim()
  .toLowerCase()
  .refine((name) => /^[\w.-]{1,60}$/.test(name), "A name takes letters, digits, dots and dashes, and no spaces.");

/** All that is ever told of a secret: no request returns its value. */
export const Secret = z.object({
  name: z.string(),
  site: z.string(),
  allowsHttp: z.boolean(),
  /** With one, the secret also answers the site's HTTP authentication. */
  username: z.string().optional(),
  protection: Protection,
  /** It cannot be decrypted now, as when the desktop app kept it and `pilothouse serve` is running. */
  isLocked: z.boolean(),
});
export type Secret = z.infer<typeof Secret>;

export const NewSecret = z.object({
  name: SecretName,
  site: z.string(),
  value: z.string().min(1).max(10_000),
  username: z.string().trim().max(200).optional(),
  /** Without this, a name that is taken is refused. */
  replaces: z.boolean().optional(),
});
export type NewSecret = z.infer<typeof NewSecret>;

/** `protection` is what a new secret would get. */
const Secrets = z.object({ items: z.array(Secret), protection: Protection });

export const secretRequests = {
  "secrets.list": { input: Empty, output: Secrets },
  "secrets.save": { input: NewSecret, output: Nothing },
  "secrets.remove": { input: z.object({ name: z.string() }), output: Nothing },
};

export const secretEvents = { "secrets.changed": Secrets };

export function placeholderOf(name: string): string {
  return `{{secret:${name}}}`;
}

export const PLACEHOLDERS = /\{\{\s*secret\s*:([^{}]{0,200})\}\}/gi;

export function isPlaceholder(text: string): boolean {
  return text !== "" && text.replace(PLACEHOLDERS, "") === "";
}
