import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { type IncomingMessage, request } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import writeFileAtomic from "write-file-atomic";
import { Exchanged, PAIR_PATH, type PairingLink } from "../contract/bridge/pairing-link";
import { ControlReply } from "../contract/control";
import { makePrivateFolder, PRIVATE_FILE } from "../store/files/data-folder";
import { whenFree } from "../store/files/in-use";
import { hashToken } from "../store/tokens";
import { dialPinned } from "./pinned-certificate";

/** Some apps start two copies of a server at once, and the other may be about to save the token. */
const RIVAL_MS = 500;

async function exchange(link: PairingLink): Promise<string> {
  const socket = await dialPinned(link);
  const { hosts, port, code } = link;
  const sent = request({ method: "POST", host: hosts[0], port, path: PAIR_PATH, createConnection: () => socket });
  const [response] = (await once(sent.end(JSON.stringify({ code })), "response")) as [IncomingMessage];
  const body = await json(response).finally(() => socket.destroy());
  if (response.statusCode !== 200) throw new Error(ControlReply.parse(body).error);
  return Exchanged.parse(body).token;
}

/** The token that a link's code was exchanged for. It is kept, so the link goes on working on this device alone. */
export async function tokenFor(link: PairingLink, home: string): Promise<string> {
  const path = join(makePrivateFolder(join(makePrivateFolder(home), "links")), hashToken(link.code));
  const saved = (): Promise<string | undefined> => readFile(path, "utf8").catch(() => undefined);
  const known = await saved();
  if (known) return known;
  try {
    const token = await exchange(link);
    await whenFree(() => writeFileAtomic(path, token, { mode: PRIVATE_FILE }));
    return token;
  } catch (error) {
    const token = await sleep(RIVAL_MS).then(saved);
    if (!token) throw error;
    return token;
  }
}
