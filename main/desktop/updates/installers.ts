// What differs between systems: whether the app may replace itself, and how it does.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFile, mkdtemp, open, realpath, rename, rm, rmdir } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { app, autoUpdater as squirrel } from "electron";
import { AppImageUpdater, type AppUpdater, MacUpdater, NsisUpdater } from "electron-updater";
import { ownAppImage } from "../../clients/app-image";
import type { Obstacle } from "../../contract/dashboard/updates";

/** How long macOS's updater gets to take the restart over. */
const HAND_OVER_MS = 10_000;

export interface Installer {
  updater: AppUpdater;
  isBinding: boolean;
  findObstacle(): Promise<Obstacle | undefined>;
  /** Resolves once the system has accepted a download, where it checks one itself. */
  verified?(signal: AbortSignal): Promise<unknown>;
  install(file: string, restart: boolean): Promise<void>;
}

/** It tries by writing, since `access` ignores the permissions of Windows. */
async function obstacleBeside(path: string): Promise<Obstacle | undefined> {
  try {
    await rmdir(await mkdtemp(join(dirname(await realpath(path)), ".pilothouse-")));
    return undefined;
  } catch {
    return "read-only";
  }
}

/**
 * electron-updater's own swap deletes the app before it moves the new one in, and may give it a new name, which would
 * break Start at login and the agent apps' settings.
 */
async function replaceFile(path: string, replacement: string): Promise<void> {
  const staged = `${path}.new`;
  try {
    await copyFile(replacement, staged);
    const file = await open(staged);
    await file.sync().finally(() => file.close());
    await rename(staged, path);
  } finally {
    await rm(staged, { force: true });
  }
  await rm(replacement);
}

function linuxInstaller(): Installer {
  const image = ownAppImage() ?? "";
  return {
    updater: new AppImageUpdater(),
    isBinding: false,
    findObstacle: async () => (image ? obstacleBeside(image) : "package"),
    async install(file, restart): Promise<void> {
      try {
        await replaceFile(await realpath(image), file);
      } finally {
        // After a failure this starts the old version again. `app.relaunch` would run from the image that is unmounted.
        if (restart) {
          app.releaseSingleInstanceLock();
          await once(spawn(image, { detached: true, stdio: "ignore" }), "spawn");
        }
      }
    },
  };
}

function windowsInstaller(): Installer {
  const updater = new NsisUpdater();
  return {
    updater,
    isBinding: false,
    findObstacle: () => obstacleBeside(process.execPath),
    install: async (_file, restart) => void updater.install(true, restart),
  };
}

function macInstaller(): Installer {
  const updater = new MacUpdater();
  const bundle = resolve(process.execPath, "../../..");
  return {
    updater,
    isBinding: true,
    async findObstacle(): Promise<Obstacle | undefined> {
      // An unsigned build has an ad hoc signature, which names no authority.
      const signature = await promisify(execFile)("/usr/bin/codesign", ["-dvv", bundle]).catch(() => undefined);
      return /^Authority=/m.test(signature?.stderr ?? "") ? obstacleBeside(bundle) : "unsigned";
    },
    verified: (signal) => once(squirrel, "update-downloaded", { signal }),
    async install(_file, restart): Promise<void> {
      if (!restart) return;
      const handedOver = once(app, "before-quit", { signal: AbortSignal.timeout(HAND_OVER_MS) });
      updater.quitAndInstall();
      await handedOver;
    },
  };
}

export function installerOfThisSystem(): Installer {
  if (process.platform === "darwin") return macInstaller();
  return process.platform === "win32" ? windowsInstaller() : linuxInstaller();
}
