import { type BuildOptions, build } from "esbuild";

const BUNDLES: BuildOptions[] = [
  { entryPoints: ["main/engine/page/index.ts"], outfile: "dist/page.js", format: "iife", minify: true },
];

Promise.all(BUNDLES.map((bundle) => build({ bundle: true, logLevel: "warning", ...bundle }))).catch(() => {
  process.exitCode = 1;
});
