import { Command } from "commander";
import { explainStartFailure } from "../contract/start-failure";
import { VERSION } from "../contract/version";

/** The commands are loaded here, so that a library of theirs that cannot be loaded is explained too. */
export async function runProgram(loadCommands: () => Promise<Command[]>): Promise<void> {
  try {
    const program = new Command("pilothouse")
      .description("Gives AI agents hands in a real browser while you watch and stay in charge.")
      .version(VERSION);
    for (const command of await loadCommands()) program.addCommand(command);
    // Commander would read the arguments differently when Electron's binary stands in for Node.
    await program.parseAsync(process.argv, { from: "node" });
  } catch (error) {
    console.error(explainStartFailure(error, process));
    process.exitCode = 1;
  }
}
