// The app as Linux has it installed. Electron and the app are real. An AppImage is stood in for by a script that sets the
// variables which the image's launcher sets, since mounting one needs FUSE.
import { constants, copyFileSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { dump } from "js-yaml";
import { electronFlags, electronPath } from "../support/electron";
import { scratchFolder } from "../support/host";

export function installApp() {
  const root = scratchFolder("installed");
  const [mount, source] = [join(root, "mount"), dirname(electronPath)];
  // Electron finds its resources beside its real file, and counts as packaged under any name but its own.
  const program = join(mount, "pilothouse-desktop");
  mkdirSync(join(mount, "resources"), { recursive: true });
  copyFileSync(electronPath, program, constants.COPYFILE_FICLONE);
  for (const folder of ["", "resources"]) {
    for (const name of readdirSync(join(source, folder))) {
      if (name !== "resources") symlinkSync(join(source, folder, name), join(mount, folder, name));
    }
  }
  return {
    root,
    nameFeed: (config: object) =>
      writeFileSync(join(mount, "resources/app-update.yml"), dump({ ...config, updaterCacheDirName: "updater" })),
    /** The content of a file that starts this version. */
    launcher(version: string, { isImage = true } = {}) {
      const folder = scratchFolder("version");
      const manifest = { name: "pilothouse", productName: "Pilothouse", version, main: "dist/desktop.cjs" };
      symlinkSync(resolve("dist"), join(folder, "dist"));
      writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
      const words = [program, ...electronFlags].map((word) => `'${word}'`).join(" ");
      const variables = isImage ? `export APPIMAGE="$0" APPDIR='${mount}'` : "";
      return `#!/bin/sh\n# ${version}\n${variables}\nexec ${words} "$@" '${folder}'\n`;
    },
  };
}
