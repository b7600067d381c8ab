import { messageOf } from "../main/contract/errors";

/** Runs a script's body, so that a failure ends in its message and not in a stack trace. */
export function runScript(body: () => Promise<void>): void {
  body().catch((error: unknown) => {
    console.error(messageOf(error));
    process.exitCode = 1;
  });
}
