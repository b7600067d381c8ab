import { setTimeout as sleep } from "node:timers/promises";
import { LOOPBACK } from "../contract/address";
import { YIELD_PATH } from "../contract/control";
import { writeHostFile } from "../store/files/host-file";
import { isDataFolderFree } from "../store/files/host-lock";
import { findAnyHost } from "./running-host";

const YIELD_MS = 20_000;

/** Ends the host that an agent started, if one runs, so that the person's own can take its place and its groups. */
export async function replaceOnDemandHost(home: string): Promise<void> {
  const host = await findAnyHost(home);
  if (!host?.isOnDemand) return;
  // With a successor named, agents wait for this process rather than start another host.
  writeHostFile(home, { ...host, successor: process.pid });
  const signal = AbortSignal.timeout(YIELD_MS);
  const headers = { authorization: `Bearer ${host.controlKey}` };
  await fetch(`http://${LOOPBACK}:${host.port}${YIELD_PATH}`, { method: "POST", headers, signal }).catch(() => {});
  while (!isDataFolderFree(home) && !signal.aborted) await sleep(30);
}
