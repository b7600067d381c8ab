import { useCallback, useEffect, useState } from "react";
import type { RequestInput, RequestName, RequestOutput } from "../../main/contract/dashboard";
import { messageOf } from "../../main/contract/errors";
import { host, useConnection } from "./connection";

interface Reply<Output> {
  data?: Output;
  error?: string;
}

export interface Answer<Output> extends Reply<Output> {
  loading: boolean;
  /** Asks again. The old answer stays until the new one comes. */
  reload: () => void;
}

/** Asks the host, and again when the input changes or the connection returns. Empty while it waits. */
export function useRequest<Name extends RequestName>(
  name: Name,
  input: RequestInput<Name>,
): Answer<RequestOutput<Name>> {
  const [answer, setAnswer] = useState<Reply<RequestOutput<Name>> & { asked?: string; round?: number }>({});
  const [round, setRound] = useState(0);
  const reload = useCallback(() => setRound((last) => last + 1), []);
  const ready = useConnection() === "ready";
  const asked = JSON.stringify(input);
  useEffect(() => {
    if (!ready) return;
    let wanted = true;
    host.invoke(name, JSON.parse(asked)).then(
      (data) => wanted && setAnswer({ asked, round, data }),
      (error) => wanted && setAnswer({ asked, round, error: messageOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [name, asked, round, ready]);
  const { data, error } = answer.asked === asked ? answer : ({} as Reply<never>);
  return { data, error, loading: answer.asked !== asked || answer.round !== round, reload };
}
