import { dirname, relative } from "node:path";
import { ownAppImage } from "../app-image";

export interface ShimCommand {
  command: string;
  args: string[];
  env: Record<string, string>;
}

/**
 * How another app starts `pilothouse mcp` with no Node and no PATH: on the runtime that we run on. The desktop app acts
 * as Node for this, because an Electron main process has no standard input on Windows.
 */
export function shimCommand(options: { cli: string; home: string }): ShimCommand {
  const env = { PILOTHOUSE_HOME: options.home, ...(process.versions.electron && { ELECTRON_RUN_AS_NODE: "1" }) };
  const appImage = ownAppImage();
  if (!appImage) return { command: process.execPath, args: [options.cli, "mcp"], env };
  const args = [...appImageArgs(relative(dirname(process.execPath), options.cli)), "mcp"];
  return { command: appImage, args, env };
}

/**
 * Runs a script that lies inside an AppImage, which is mounted somewhere new at each start. `--no-sandbox` only fills
 * the script's place in argv: without it, the image's launcher may put that flag first, where Node refuses it.
 */
export function appImageArgs(script: string): string[] {
  return ["-e", `require(path.join(process.execPath, "..", ${JSON.stringify(script)}))`, "--", "--no-sandbox"];
}
