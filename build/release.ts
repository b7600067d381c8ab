// The steps of .github/workflows/installers.yml that are more than a command: `package` and `gather FOLDER...`.
import { readFileSync } from "node:fs";
import { build } from "electron-builder";
import { VERSION } from "../main/contract/version";
import { gatherRelease, releaseConfig, releaseNotes, takeSigningSecrets } from "./release-steps";
import { runScript } from "./run-script";

runScript(async () => {
  const [step, ...folders] = process.argv.slice(2);
  const notes = releaseNotes(readFileSync("CHANGELOG.md", "utf8"), VERSION, process.env);
  if (step === "gather") return gatherRelease(folders, "release", notes);
  if (step !== "package") throw new Error("Name a step: `package`, or `gather` and the folder of each build.");
  takeSigningSecrets(process.env, process.platform);
  await build({ publish: "never", config: releaseConfig(process.env, process.platform, notes) });
});
