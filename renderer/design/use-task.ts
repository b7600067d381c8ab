import { useState } from "react";
import { messageOf } from "../../main/contract/errors";

export interface Task<Args extends unknown[]> {
  run: (...args: Args) => void;
  busy: boolean;
  error: string | undefined;
  /** Forgets the error. */
  dismiss: () => void;
}

/** Work that a press starts, with its progress and its failure. */
export function useTask<Args extends unknown[]>(
  work: (...args: Args) => Promise<unknown>,
  onError?: (message: string) => void,
): Task<Args> {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string>();
  const run = (...args: Args): void => {
    setBusy(true);
    setError(undefined);
    work(...args)
      .catch((failure: unknown) => (onError ?? setError)(messageOf(failure)))
      .finally(() => setBusy(false));
  };
  return { run, busy, error, dismiss: () => setError(undefined) };
}
