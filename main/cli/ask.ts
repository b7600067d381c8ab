import { Command } from "commander";
import type { AskOptions } from "./ask-turn";

export const askCommand = new Command("ask")
  .description("one turn of the assistant, which only reads and plans unless you pass --execute")
  .argument("<prompt...>", "what it should do")
  .option("--execute", "let it act on pages")
  .option("--continue", "go on with the latest conversation")
  .option("--headed", "show the browser, if Pilothouse is not running already")
  .option("--browser <path>", "the browser to use, if Pilothouse is not running already")
  .action(async (words: string[], options: AskOptions) => {
    const { askOnce } = await import("./ask-turn");
    process.exitCode = await askOnce(words.join(" "), options);
  });
