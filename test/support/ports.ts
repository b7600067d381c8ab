import { once } from "node:events";
import { createServer } from "node:net";

const PORTS_PER_WORKER = 500;
// Each worker has a stretch of its own, and two runs on one machine seldom share one.
const first = 11_000 + ((process.ppid * 2 + Number(process.env.VITEST_POOL_ID)) % 40) * PORTS_PER_WORKER;
let turn = process.pid;

/**
 * A port that is still free when a host restarts on it. One that the system chose could be given to the other worker
 * meanwhile, so these lie below that range. They are even, as the listener for other devices takes the next.
 */
export async function portForHost() {
  for (;;) {
    const port = first + ((++turn * 2) % PORTS_PER_WORKER);
    const probe = createServer().listen(port, "127.0.0.1");
    if (await once(probe, "listening").catch(() => false)) {
      await once(probe.close(), "close");
      return port;
    }
  }
}
