import { setTimeout as sleep } from "node:timers/promises";
import { isAlreadyRunning, lockDataFolder } from "../store/files/host-lock";
import { replaceOnDemandHost } from "./replace-on-demand-host";
import { findAnyHost } from "./running-host";

const PATIENCE_MS = 15_000;

/**
 * Takes the data folder's lock for the person's own host. It retries, because after a crash an agent may be starting a
 * host too, which has the lock before it can be asked to quit. Returns a function that unlocks.
 */
export async function claimDataFolder(home: string): Promise<() => void> {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(50)) {
    await replaceOnDemandHost(home);
    try {
      return lockDataFolder(home);
    } catch (error) {
      const running = await findAnyHost(home);
      if (!isAlreadyRunning(error) || (running && !running.isOnDemand) || Date.now() > deadline) throw error;
    }
  }
}
