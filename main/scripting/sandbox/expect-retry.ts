// `expect.poll` and `toPass`, which call a function of the script's until its check holds.
import { ValueExpectation } from "./expect-value";
import { progress } from "./methods";
import { Deadline, type Timeout } from "./waiting";

export async function untilItPasses(attempt: () => unknown, options?: Timeout): Promise<void> {
  for (const deadline = new Deadline("expectation", options); ; ) {
    try {
      return void (await attempt());
    } catch (error) {
      if (!(await deadline.allowsRetry())) throw error;
      // A try that is made again was not passed over.
      progress.failedActions = progress.failedActions.filter((failed) => failed !== error);
    }
  }
}

export class Poll {
  readonly #read: () => unknown;
  readonly #options: Timeout | undefined;
  readonly #isNegated: boolean;

  constructor(read: () => unknown, options?: Timeout, isNegated = false) {
    this.#read = read;
    this.#options = options;
    this.#isNegated = isNegated;
  }

  get not(): Poll {
    return new Poll(this.#read, this.#options, !this.#isNegated);
  }

  static {
    for (const [name, { value: matcher }] of Object.entries(
      Object.getOwnPropertyDescriptors(ValueExpectation.prototype),
    )) {
      if (name === "constructor") continue;
      function polled(this: Poll, ...args: unknown[]): Promise<void> {
        const attempt = async (): Promise<void> =>
          Reflect.apply(matcher, new ValueExpectation(await this.#read(), this.#isNegated), args);
        return untilItPasses(attempt, this.#options);
      }
      Object.defineProperty(Poll.prototype, name, { value: polled, writable: true });
    }
  }
}
