import { mkdir, realpath, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { ToolError } from "../../contract/errors";
import { DEVICE_NAME } from "../../store/files/device-names";

/** One folder name that every system accepts, whatever the group is called. */
export function folderNameFor(group: string): string {
  const name = [...group.trim().replace(/[^\p{L}\p{M}\p{N} ._-]/gu, "_")]
    .slice(0, 60)
    .join("")
    .replace(/^[. ]|[. ]$/g, "_");
  return !name || DEVICE_NAME.test(name) ? `_${name}` : name;
}

/** Writes `<root>/<group>/<timestamp>.png`, and gives its path. */
export async function saveScreenshot(root: string, group: string, base64: string): Promise<string> {
  const folder = join(root, folderNameFor(group));
  await mkdir(folder, { recursive: true });
  if (dirname(await realpath(folder)) !== (await realpath(root))) {
    throw new ToolError("denied", `${folder} is a link to elsewhere, so nothing was saved`, "use another group name");
  }
  // Calls that are sent together can finish in the same millisecond.
  for (let at = Date.now(); ; at++) {
    const path = join(folder, `${new Date(at).toISOString().replace(/[:.]/g, "-")}.png`);
    try {
      await writeFile(path, base64, { encoding: "base64", flag: "wx" });
      return path;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    }
  }
}
