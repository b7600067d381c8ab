import { useEffect, useState } from "react";
import type { RequestInput, RequestName, RequestOutput } from "../../main/contract/dashboard";
import { messageOf } from "../../main/contract/errors";
import { host, useConnection } from "./connection";

interface Answer<Output> {
  data?: Output;
  error?: string;
}

/** Asks the host, and again when the input changes or the connection returns. Empty while it waits. */
export function useRequest<Name extends RequestName>(
  name: Name,
  input: RequestInput<Name>,
): Answer<RequestOutput<Name>> {
  const [answer, setAnswer] = useState<Answer<RequestOutput<Name>> & { asked?: string }>({});
  const ready = useConnection() === "ready";
  const asked = JSON.stringify(input);
  useEffect(() => {
    if (!ready) return;
    let wanted = true;
    host.invoke(name, JSON.parse(asked)).then(
      (data) => wanted && setAnswer({ asked, data }),
      (error) => wanted && setAnswer({ asked, error: messageOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [name, asked, ready]);
  return answer.asked === asked ? answer : {};
}
