// Windows lets nobody replace a file that any program has open. A reader or a virus scanner lets go within moments.
import { setTimeout as sleep } from "node:timers/promises";
import { isInUse } from "../../contract/errors";

const PAUSES_MS = [10, 20, 50, 100, 200, 300, 400, 500];

/** Does the work, and does it again for a short while if a file is in use. */
export async function whenFree<Result>(work: () => Promise<Result>): Promise<Result> {
  for (const ms of PAUSES_MS) {
    try {
      return await work();
    } catch (error) {
      if (!isInUse(error)) throw error;
    }
    await sleep(ms);
  }
  return work();
}

export function whenFreeSync<Result>(work: () => Result): Result {
  for (const ms of PAUSES_MS) {
    try {
      return work();
    } catch (error) {
      if (!isInUse(error)) throw error;
    }
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
  }
  return work();
}

/** For clearing up, which comes round again. Resolves to whether the work was done. */
export function unlessInUse(work: Promise<unknown>): Promise<boolean> {
  return work.then(
    () => true,
    (error: unknown) => (isInUse(error) ? false : Promise.reject(error)),
  );
}
