// QuickJS has no locales. Left alone, it ignores their arguments, and writes 5 March as 03/05 for "en-GB".
import { native } from "./native";

function delegate(prototype: object, kind: "date" | "number" | "string", methods: string[]): void {
  for (const method of methods) {
    Object.defineProperty(prototype, method, {
      value(this: Date | number | string, ...args: unknown[]): string | number {
        // JSON has no NaN or Infinity, and would turn an argument that was left out into null.
        const subject = String(kind === "date" ? Number(this) : this);
        return native(
          "localise",
          kind,
          subject,
          method,
          args.map((arg) => (arg === undefined ? [] : [arg])),
        );
      },
    });
  }
}

export function addLocales(): void {
  delegate(Date.prototype, "date", ["toLocaleString", "toLocaleDateString", "toLocaleTimeString"]);
  delegate(Number.prototype, "number", ["toLocaleString"]);
  delegate(String.prototype, "string", ["localeCompare", "toLocaleLowerCase", "toLocaleUpperCase"]);
}
