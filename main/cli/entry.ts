// The entry of the bundle with every command.
import { runProgram } from "./run-program";

void runProgram(async () => (await import("./commands")).COMMANDS);
