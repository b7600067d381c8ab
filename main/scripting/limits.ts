// Every bound on a script. The worker and the sandbox import from here too, so this file imports nothing.

export const MEMORY_BYTES = 128 * 2 ** 20;
/** Spent in the script's own code, and not in waiting. */
export const COMPUTING_MS = 10_000;
/** Counted while a caller listens. */
export const RUNNING_MS = 15 * 60_000;
/** How long a script, or the account of it, waits for its agent to call again. */
export const UNATTENDED_MS = 15 * 60_000;
export const MOST_ACTIONS = 5000;
/** Readings and the looks of a wait count too. */
export const MOST_CALLS = 100_000;
/** Each in a tab of its own. A browser makes no more connections than this to one site. */
export const MOST_CALLS_AT_ONCE = 6;
/** Calls and timers that have been started and have not ended. */
export const MOST_PENDING = 10_000;
/** Of one message from the sandbox, in characters. */
export const LONGEST_MESSAGE = 2_000_000;
/** What is kept of the logs, and of the returned value, in characters. A reply holds less. */
export const LONGEST_OUTPUT = 50_000;
export const MOST_PICTURES = 4;
/** The latest scripts, whose code is held in memory so that they can be saved as workflows. */
export const MOST_REMEMBERED = 200;
export const MOST_ROWS = 20_000;
export const MOST_COLUMNS = 500;
/** Scripts that are running or paused. Each has a thread. */
export const MOST_SCRIPTS = { agent: 8, host: 32 };

/** For an element, on a page that asks for nothing more. Short, since a wrong guess should fail soon. */
export const ELEMENT_TIMEOUT_MS = 3000;
/** For `expect` on such a page, as in Playwright. */
export const EXPECT_TIMEOUT_MS = 5000;
/** For both on a page that is still loading things, and for `waitFor…`. */
export const WAIT_TIMEOUT_MS = 10_000;
/** A wait that has lasted this long ends if nothing could still change the page. */
export const STILL_PAGE_MS = 700;
