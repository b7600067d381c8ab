import { mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

export const PRIVATE_FILE = 0o600;

export function dataFolder(): string {
  const { PILOTHOUSE_HOME, LOCALAPPDATA, XDG_DATA_HOME } = process.env;
  if (PILOTHOUSE_HOME) return resolve(PILOTHOUSE_HOME);
  if (process.platform === "darwin") return join(homedir(), "Library", "Application Support", "Pilothouse");
  if (process.platform === "win32") return join(LOCALAPPDATA || join(homedir(), "AppData", "Local"), "Pilothouse");
  return join(XDG_DATA_HOME || join(homedir(), ".local", "share"), "pilothouse");
}

export function makePrivateFolder(path: string): string {
  mkdirSync(path, { recursive: true, mode: 0o700 });
  return path;
}
