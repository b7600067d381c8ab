import { buildAll } from "./bundles";
import { runScript } from "./run-script";

runScript(buildAll);
