import { chmod, cp } from "node:fs/promises";
import { type BuildOptions, build } from "esbuild";
import { buildExtension } from "./extension";

const FOR_NODE: BuildOptions = {
  platform: "node",
  target: "node20",
  format: "cjs",
  packages: "external",
  // It has no CommonJS build, so it is bundled.
  alias: { "@agentclientprotocol/sdk": require.resolve("@agentclientprotocol/sdk") },
  // Packages that load late go through require too, so that all of them resolve one way inside the app's archive.
  supported: { "dynamic-import": false },
};

async function bundle(entry: string, options: BuildOptions): Promise<void> {
  await build({ entryPoints: [entry], bundle: true, logLevel: "warning", ...options });
}

async function copy(from: string, to: string): Promise<void> {
  await cp(from, to, { recursive: true, filter: (path) => !path.endsWith(".ts") });
}

async function buildCli(): Promise<void> {
  await bundle("main/cli/index.ts", { ...FOR_NODE, outfile: "dist/cli.cjs", banner: { js: "#!/usr/bin/env node" } });
  await chmod("dist/cli.cjs", 0o755);
  await bundle("main/cli/entry.ts", { ...FOR_NODE, outfile: "dist/cli-commands.cjs" });
  // Its packages are bundled, since loading zod's many files takes longer than most calls.
  await bundle("main/cli/call/entry.ts", { ...FOR_NODE, packages: "bundle", outfile: "dist/cli-call.cjs" });
}

/** These are handed to a thread as text and bytes, so they load nothing else. */
async function buildScripting(): Promise<void> {
  const { platform, target, format } = FOR_NODE;
  // The loader's other build needs a file of its own, for `import.meta`.
  const loader = "@jitl/quickjs-wasmfile-release-sync/emscripten-module";
  const alias = { [loader]: require.resolve(loader) };
  await bundle("main/scripting/worker.ts", {
    platform,
    target,
    format,
    alias,
    outfile: "dist/script-worker.cjs",
    minify: true,
  });
  await bundle("main/scripting/sandbox/index.ts", {
    outfile: "dist/script-api.js",
    format: "iife",
    target: "es2023",
    minify: true,
  });
  await copy(require.resolve("@jitl/quickjs-wasmfile-release-sync/wasm"), "dist/quickjs.wasm");
}

/** This too is handed to a thread as text. */
async function buildDocumentWorker(): Promise<void> {
  const { platform, target, format, supported } = FOR_NODE;
  await bundle("main/documents/worker.ts", {
    ...{ platform, target, format, supported },
    // PDF.js looks for files beside itself, and does without them.
    logOverride: { "empty-import-meta": "silent" },
    outfile: "dist/document-worker.cjs",
    minify: true,
  });
}

/** Its packages are bundled, and the tarball leaves it out, so that only the installed app carries them. */
async function buildUpdater(): Promise<void> {
  const { platform, target, format } = FOR_NODE;
  await bundle("main/desktop/updates/feed-updater.ts", {
    ...{ platform, target, format },
    external: ["electron", "zod"],
    outfile: "dist/updater.cjs",
    minify: true,
  });
}

async function buildRenderer(): Promise<void> {
  await bundle("renderer/index.tsx", {
    outdir: "dist/renderer",
    format: "iife",
    // The dashboard also opens in the person's own browser, under `pilothouse serve`.
    target: ["chrome114", "firefox128", "safari17"],
    minify: true,
    define: { "process.env.NODE_ENV": '"production"' },
    loader: { ".woff2": "file", ".woff": "file", ".svg": "file", ".png": "file" },
  });
  await copy("renderer/index.html", "dist/renderer/index.html");
}

/** Writes everything that ships into dist/. Paths are relative to the project's root. */
export async function buildAll(): Promise<void> {
  await Promise.all([
    bundle("main/engine/injected/index.ts", { outfile: "dist/page.js", format: "iife", minify: true }),
    bundle("main/engine/injected/main-world/probe.ts", { outfile: "dist/probe.js", format: "iife", minify: true }),
    bundle("main/engine/page-files/index.ts", { outfile: "dist/page-files.js", format: "iife", minify: true }),
    bundle("main/engine/userscripts/runtime.ts", { outfile: "dist/userscripts.js", format: "iife", minify: true }),
    buildScripting(),
    buildDocumentWorker(),
    bundle("main/scripting/process.ts", { ...FOR_NODE, outfile: "dist/script-process.cjs" }),
    bundle("main/documents/process.ts", { ...FOR_NODE, outfile: "dist/document-process.cjs" }),
    buildCli(),
    bundle("main/clients/opencode/plugin.ts", { ...FOR_NODE, format: "esm", outfile: "dist/opencode-plugin.mjs" }),
    bundle("main/desktop/index.ts", { ...FOR_NODE, outfile: "dist/desktop.cjs" }),
    bundle("main/desktop/watchdog.ts", { ...FOR_NODE, outfile: "dist/watchdog.cjs" }),
    // A sandboxed preload can require nothing but Electron, so its packages are bundled.
    bundle("preload/index.ts", { outfile: "dist/preload.cjs", format: "cjs", external: ["electron"], minify: true }),
    buildUpdater(),
    buildRenderer(),
    buildExtension(),
    copy("main/browsers/samples", "dist/pages"),
    copy("build/icons", "dist/icons"),
  ]);
}
