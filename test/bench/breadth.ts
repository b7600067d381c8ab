// Times everything that a user can call, in ms. Each part takes under a minute, and prints a table with its gaps marked.
// npm run build && npx tsx test/bench/breadth.ts PART [--only=a,b] [--rounds=N]
//   ways      every tool through each interface, on a small page or the one of --page=KIND
//             --only=call takes `pilothouse call`, which starts a process for each call
//   pages     every tool on odd pages
//   sizes     large arguments and results, at one size and at four times that
//   commands  each command, with a host running and with none
//   screens   each screen of the dashboard, with much data
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { writeOfflineChromium } from "../support/global-setup";
import { commands } from "./breadth/commands";
import { screens } from "./breadth/screens";
import { sizes } from "./breadth/sizes";
import { pages, ways } from "./breadth/tools";

const PARTS = { ways, pages, sizes, commands, screens };
const ROUNDS = { ways: 5, pages: 1, sizes: 3, commands: 1, screens: 3 };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string" },
    page: { type: "string", default: "small" },
    rounds: { type: "string" },
  },
});
const scratch = mkdtempSync(join(tmpdir(), "pilothouse-bench-"));
process.env.TMPDIR = scratch;

async function main() {
  const browser = await writeOfflineChromium(scratch);
  const setting = { scratch, browser, page: values.page, only: values.only?.split(",") };
  for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
    await PARTS[name]({ ...setting, rounds: Number(values.rounds ?? ROUNDS[name]) });
  }
}

main().finally(() => rmSync(scratch, { recursive: true, maxRetries: 5 }));
