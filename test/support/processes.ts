import { execFileSync } from "node:child_process";

/** The live processes whose command line names `folder`: a data folder's browser and its helpers. */
export function processesOf(folder: string) {
  return execFileSync("ps", ["-axww", "-o", "pid=,args="], { encoding: "utf8", maxBuffer: 1e8 })
    .split("\n")
    .filter((line) => line.includes(`--user-data-dir=${folder}/`))
    .map((line) => ({ pid: Number.parseInt(line, 10), type: /--type=(\S+)/.exec(line)?.[1] ?? "browser" }));
}
