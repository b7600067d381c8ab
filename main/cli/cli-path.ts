import { join } from "node:path";

/** The file that `pilothouse` runs, for a command that starts a host. */
export const CLI_PATH = join(__dirname, "cli.cjs");
