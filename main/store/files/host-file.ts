import { readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { isDiskFull } from "../../contract/errors";
import { PRIVATE_FILE } from "./data-folder";
import { whenFreeSync } from "./in-use";

/** How commands find the running host. It outlives the host, so that the next one can be started the same way. */
const HostFile = z.object({
  port: z.number(),
  pid: z.number(),
  /** /health gives it too, which shows that this very host is still on the port. */
  instance: z.string(),
  /** The credential of our own commands; new at every start. */
  controlKey: z.string(),
  headless: z.boolean(),
  browserPath: z.string().optional(),
  /** An agent started this host, so it quits when the person starts their own. */
  isOnDemand: z.boolean().optional(),
  /** The id of the process that is replacing this host. */
  successor: z.number().optional(),
});
export type HostFile = z.infer<typeof HostFile>;

export function readHostFile(home: string): HostFile | undefined {
  try {
    return HostFile.parse(JSON.parse(readFileSync(join(home, "host.json"), "utf8")));
  } catch {
    return undefined;
  }
}

export function writeHostFile(home: string, content: HostFile): void {
  const [path, text] = [join(home, "host.json"), JSON.stringify(content)];
  try {
    writeFileSync(`${path}.new`, text, { mode: PRIVATE_FILE });
    whenFreeSync(() => renameSync(`${path}.new`, path));
  } catch (error) {
    const size = statSync(path, { throwIfNoEntry: false })?.size;
    if (!isDiskFull(error) || !size) throw error;
    // On a full disk, overwriting the existing file still works.
    writeFileSync(path, text.padEnd(size), { flag: "r+" });
  }
}
