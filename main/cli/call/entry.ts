// The entry of the bundle with `call` alone.
import { runProgram } from "../run-program";
import { callCommand } from "./command";

void runProgram(async () => [callCommand]);
