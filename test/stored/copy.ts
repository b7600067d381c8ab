import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "../support/host";
import { contentsOf } from "./contents";

/** A scratch copy of the data folder that an earlier version wrote, with what that version read from it. */
export function copyOfFormat(format: number | "1-used") {
  const [source, home] = [`test/stored/format-${format}`, scratchFolder("stored")];
  cpSync(join(source, "data"), home, { recursive: true });
  const { tokens, ...expected } = JSON.parse(readFileSync(join(source, "expected.json"), "utf8"));
  return { home, tokens: tokens as string[], expected, read: () => contentsOf(home, tokens) };
}
