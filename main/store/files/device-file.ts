import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createSecureContext } from "node:tls";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import { setAside } from "../repair/set-aside";
import { PRIVATE_FILE } from "./data-folder";
import { whenFreeSync } from "./in-use";

/** The settings of the listener for other devices. Paired devices know its port and certificate, so both are kept. */
const DeviceFile = z.object({ isAllowed: z.boolean(), port: z.number(), key: z.string(), cert: z.string() });
export type DeviceFile = z.infer<typeof DeviceFile>;

const pathIn = (home: string): string => join(home, "devices.json");

export function readDeviceFile(home: string): DeviceFile | undefined {
  if (!existsSync(pathIn(home))) return undefined;
  const text = readFileSync(pathIn(home), "utf8");
  try {
    const content = DeviceFile.parse(JSON.parse(text));
    createSecureContext(content);
    return content;
  } catch {
    const what =
      "The settings for other devices were damaged. Allow other devices again in Settings, and pair them anew.";
    setAside(home, [pathIn(home)], what);
    return undefined;
  }
}

export function writeDeviceFile(home: string, content: DeviceFile): void {
  whenFreeSync(() => writeFileAtomic.sync(pathIn(home), JSON.stringify(content), { mode: PRIVATE_FILE }));
}
