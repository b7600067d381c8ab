import { dirname, relative } from "node:path";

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
  const appImage = process.versions.electron && process.env.APPIMAGE;
  if (!appImage) return { command: process.execPath, args: [options.cli, "mcp"], env };

  // An AppImage is mounted somewhere new at each start. `--no-sandbox` only holds the script's place in argv: without
  // it, the image's launcher may put that flag first, where Node refuses it.
  const inImage = JSON.stringify(`../${relative(dirname(process.execPath), options.cli)}`);
  const start = `require(process.argv[1] = path.join(process.execPath, ${inImage}))`;
  return { command: appImage, args: ["-e", start, "--", "--no-sandbox", "mcp"], env };
}
