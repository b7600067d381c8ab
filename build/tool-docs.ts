// Writes docs/tools.md from the catalog: npx tsx build/tool-docs.ts
import { writeFile } from "node:fs/promises";
import { runScript } from "./run-script";
import { toolReference } from "./tool-reference";

runScript(() => writeFile("docs/tools.md", toolReference()));
