import { rm } from "node:fs/promises";
import { buildAll } from "./bundles";
import { runScript } from "./run-script";

runScript(async () => {
  // Whatever lies in dist/ is shipped.
  await rm("dist", { recursive: true, force: true });
  await buildAll();
});
