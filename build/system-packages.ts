import { existsSync, readFileSync } from "node:fs";
import { isRoot, run } from "./run-script";

export type Distribution = "debian" | "ubuntu" | "other";

export function distribution(): Distribution {
  const release = existsSync("/etc/os-release") ? readFileSync("/etc/os-release", "utf8") : "";
  if (/^ID(_LIKE)?=.*\bubuntu\b/m.test(release)) return "ubuntu";
  return /^ID(_LIKE)?=.*\bdebian\b/m.test(release) ? "debian" : "other";
}

/** Installs packages where that needs no password: as root on Debian or Ubuntu. Says whether it did. */
export async function aptInstall(...names: string[]): Promise<boolean> {
  if (!isRoot || distribution() === "other") return false;
  console.log(`Installing ${names.join(" and ")} with apt-get.`);
  const options = { env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } };
  // One unreachable source fails the update, yet the package may still come from another.
  await run("apt-get", ["update", "-qq"], options);
  const install = ["install", "-qq", "-y", "--no-install-recommends", "-o", "DPkg::Lock::Timeout=120", ...names];
  return (await run("apt-get", install, { ...options, stdio: ["ignore", "ignore", "inherit"] })) === 0;
}
