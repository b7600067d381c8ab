import { basename, resolve } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Command, InvalidArgumentError, Option } from "commander";
import { agentUrls, DEFAULT_PORT } from "../contract/address";
import { dataFolder } from "../store/data-folder";

interface ServeOptions {
  headless?: boolean;
  port: number;
  browser?: string;
  onDemand?: boolean;
}

export function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return Number(text);
}

async function serve({ headless = false, port, browser, onDemand }: ServeOptions): Promise<void> {
  // On a machine with much memory, V8 would let a busy host's garbage grow to four times its live heap.
  setFlagsFromString("--heap-growing-percent=50");
  const { startHost } = await import("../host");
  const noDisplay = process.platform === "linux" && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY;
  const quit = (): void => void host.close().then(() => process.exit(0));
  const host = await startHost({
    home: dataFolder(),
    port,
    headless: headless || noDisplay,
    // A bare name is looked up on the PATH; a path must also hold for a later host in another folder.
    browserPath: browser && basename(browser) !== browser ? resolve(browser) : browser,
    assetsDir: __dirname,
    onYield: onDemand ? quit : undefined,
  });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, quit);
  // One stray promise must not take the browser from every agent.
  process.on("unhandledRejection", (error) => console.error(error));
  console.log(`Dashboard (this link works once): ${host.dashboardLink()}`);
  console.log(
    `Agents connect to ${agentUrls(host.port).mcpUrl} with a token from the dashboard or \`pilothouse pair NAME\`.`,
  );
  if (noDisplay && !headless) console.log("There is no display, so the browser runs hidden.");
}

export const serveCommand = new Command("serve")
  .description("run the host without the desktop app, and print a link to its dashboard")
  .option("--headless", "hide the browser")
  .option("--port <number>", "the port on 127.0.0.1", parsePort, DEFAULT_PORT)
  .option("--browser <path>", "the Chrome, Edge, Brave or Chromium to use")
  .addOption(new Option("--on-demand", "an agent started it, so it makes way for the app").hideHelp())
  .action(serve);
