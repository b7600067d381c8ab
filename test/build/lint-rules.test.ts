import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { beforeAll, expect, test } from "vitest";

const using = (module: string, name = "thing") =>
  `import { ${name} } from "${module}";\nexport const used = ${name};\n`;

const LAYERS =
  "contract engine store browsers sitefiles tools pipeline workflows assistant clients endpoint desktop cli".split(" ");
const layerCases = LAYERS.flatMap((from, rank) =>
  LAYERS.flatMap((to, otherRank) => {
    const rule = otherRank > rank ? "plugin" : undefined;
    return [
      [`main/${from}/uses-${to}.ts`, using(`../${to}/file`), rule],
      [`main/${from}/uses-bare-${to}.ts`, using(`../${to}`), rule],
      [`main/${from}/loads-${to}.ts`, `export const loaded = import("../${to}/file");`, rule],
      [`main/${from}/inner/uses-neighbour-${to}.ts`, using(`../${to}`), undefined],
      [`main/${from}/inner/deeper/passes-on-${to}.ts`, `export * from "../../../${to}";`, rule],
      [`main/${from}/inner/uses-${to}.ts`, using(`../../${to}/inner/file`), rule],
    ];
  }),
);

const CASES = [
  ...layerCases,
  ["main/endpoint/host.ts", using("../host"), "plugin"],
  ["main/cli/host.ts", using("../host"), undefined],
  ["main/host.ts", using("./desktop/tray"), "plugin"],
  ["main/store/electron.ts", using("electron", "app"), "noRestrictedImports"],
  ["main/cli/electron.ts", using("electron", "app"), "noRestrictedImports"],
  ["main/desktop/electron.ts", using("electron", "app"), undefined],
  ["main/desktop/raw.ts", using("electron", "ipcMain"), "noRestrictedImports"],
  ["main/desktop/ipc.ts", using("electron", "ipcMain"), undefined],
  ["main/contract/node.ts", using("node:fs"), "noNodejsModules"],
  ["main/engine/node.ts", using("node:fs"), "noNodejsModules"],
  ["main/engine/chrome.ts", "export const tabs = chrome.tabs;", "noRestrictedGlobals"],
  ["main/engine/buffer.ts", "export const bytes = Buffer.alloc(1);", "noRestrictedGlobals"],
  ["renderer/screen/store.ts", using("../../main/store/tokens"), "noRestrictedImports"],
  ["renderer/screen/contract.ts", using("../../main/contract/dashboard/api"), undefined],
  ["renderer/electron.ts", using("electron", "ipcRenderer"), "noRestrictedImports"],
  ["preload/host.ts", using("../main/host"), "noRestrictedImports"],
  ["preload/electron.ts", using("electron", "ipcRenderer"), undefined],
  ["extension/tools.ts", using("../main/tools/catalog"), "noRestrictedImports"],
  ["extension/engine.ts", using("../main/engine/click"), undefined],
  ["main/store/any.ts", "export const value: any = 1;", "noExplicitAny"],
  ["test/any.ts", "export const value: any = 1;", "noExplicitAny"],
  ["main/store/untyped.ts", "export function one() { return 1; }", "useExplicitReturnType"],
  ["test/untyped.ts", "export function one() { return 1; }", undefined],
] as [path: string, source: string, rule: string | undefined][];

let fired: Record<string, string>;

beforeAll(() => {
  const project = mkdtempSync(join(tmpdir(), "lint-"));
  for (const name of ["biome.json", "layers.grit"]) cpSync(name, join(project, name));
  for (const [path, source] of CASES) {
    mkdirSync(dirname(join(project, path)), { recursive: true });
    writeFileSync(join(project, path), source);
  }
  const { stdout } = spawnSync(
    process.execPath,
    [
      resolve("node_modules/@biomejs/biome/bin/biome"),
      "lint",
      "--vcs-enabled=false",
      "--reporter=github",
      "--max-diagnostics=none",
    ],
    { cwd: project, encoding: "utf8" },
  );
  const errors = [...stdout.matchAll(/^::error title=(?:lint\/\w+\/)?(\w+),file=([^,]+)/gm)];
  fired = Object.fromEntries(errors.map(([, rule, path]) => [path.replace(`${project}/`, ""), rule]));
});

test("the linter refuses what breaks the layering or the typing rules, and nothing else", () => {
  const expected = Object.fromEntries(CASES.filter(([, , rule]) => rule).map(([path, , rule]) => [path, rule]));
  expect(fired).toEqual(expected);
});
