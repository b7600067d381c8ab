// Runs before each test file, so that neither it nor a program that it starts can touch the real home folder.
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { inject } from "vitest";

const home = mkdtempSync(join(inject("scratch"), "home-"));

Object.assign(process.env, {
  HOME: home,
  USERPROFILE: home,
  APPDATA: join(home, "AppData/Roaming"),
  XDG_CONFIG_HOME: join(home, ".config"),
  XDG_DATA_HOME: join(home, ".local/share"),
  XDG_STATE_HOME: join(home, ".local/state"),
  XDG_CACHE_HOME: join(home, ".cache"),
  PILOTHOUSE_HOME: join(home, "pilothouse"),
  // Temporary files go when the run ends.
  TMPDIR: inject("scratch"),
});

for (const name of ["PILOTHOUSE_TOKEN", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "OPENCODE_CONFIG"]) {
  delete process.env[name];
}
