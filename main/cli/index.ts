// An agent starts `call` for each of its calls, and only to read the other commands' code would double its time.
import { join } from "node:path";

require(join(__dirname, process.argv[2] === "call" ? "cli-call.cjs" : "cli-commands.cjs"));
