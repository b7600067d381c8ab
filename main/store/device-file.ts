import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import { PRIVATE_FILE } from "./data-folder";

/** The listener for other devices. Its port and certificate last, because paired devices have noted both. */
const DeviceFile = z.object({ isAllowed: z.boolean(), port: z.number(), key: z.string(), cert: z.string() });
export type DeviceFile = z.infer<typeof DeviceFile>;

const pathIn = (home: string): string => join(home, "devices.json");

export function readDeviceFile(home: string): DeviceFile | undefined {
  if (!existsSync(pathIn(home))) return undefined;
  try {
    return DeviceFile.parse(JSON.parse(readFileSync(pathIn(home), "utf8")));
  } catch {
    throw new Error(`${pathIn(home)} is damaged. Delete it, and pair your other devices again.`);
  }
}

export function writeDeviceFile(home: string, content: DeviceFile): void {
  writeFileAtomic.sync(pathIn(home), JSON.stringify(content), { mode: PRIVATE_FILE });
}
