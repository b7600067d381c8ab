import { basename, resolve } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { LOST_TO_RIVAL } from "../clients/start-host";
import { agentUrls, DEFAULT_PORT } from "../contract/address";
import { prepareHostProcess, QUIT_SIGNALS } from "../host-process";
import { dataFolder } from "../store/files/data-folder";
import { obeySupervisor, type Started, supervise } from "./supervise";

interface ServeOptions {
  headless?: boolean;
  port: number;
  browser?: string;
  onDemand?: boolean;
  supervised?: boolean;
}

export function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return Number(text);
}

async function runHost({ headless = false, port, browser, onDemand }: ServeOptions): Promise<Started> {
  prepareHostProcess("serve");
  const { startHost } = await import("../host");
  const noDisplay = process.platform === "linux" && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY;
  const quit = (): void => void host.close().then(() => process.exit(0));
  const host = await startHost({
    home: dataFolder(),
    port,
    headless: headless || noDisplay,
    // A bare name is looked up on the PATH. A path is made absolute, since a later host may start in another folder.
    browserPath: browser && basename(browser) !== browser ? resolve(browser) : browser,
    assetsDir: __dirname,
    onYield: onDemand ? quit : undefined,
  });
  for (const signal of QUIT_SIGNALS) process.on(signal, quit);
  console.log(`Dashboard (this link works once): ${host.dashboardLink()}`);
  console.log(
    `Agents connect to ${agentUrls(host.port).mcpUrl} with a token from the dashboard or \`pilothouse pair NAME\`.`,
  );
  if (noDisplay && !headless) console.log("There is no display, so the browser runs hidden.");
  return { port: host.port, quit };
}

async function giveWayToRival(error: Error): Promise<void> {
  const { isAlreadyRunning } = await import("../store/files/host-lock");
  if (!isAlreadyRunning(error)) throw error;
  console.error(error.message);
  process.exitCode = LOST_TO_RIVAL;
}

async function serve(options: ServeOptions): Promise<void> {
  if (options.supervised) await obeySupervisor(() => runHost(options));
  else if (process.stdout.isTTY) process.exitCode = await supervise(options.port);
  else if (options.onDemand) await runHost(options).catch(giveWayToRival);
  else await runHost(options);
}

export const serveCommand = new Command("serve")
  .description("run the host without the desktop app, and print a link to its dashboard")
  .option("--headless", "hide the browser")
  .option("--port <number>", "the port on 127.0.0.1", parsePort, DEFAULT_PORT)
  .option("--browser <path>", "the Chrome, Edge, Brave or Chromium to use")
  .addOption(new Option("--on-demand", "an agent started it, so it makes way for the app").hideHelp())
  .addOption(new Option("--supervised", "its parent starts it again if it dies").hideHelp())
  .action(serve);
