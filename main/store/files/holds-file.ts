import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import type { z } from "zod";
import { HoldState } from "../../contract/dashboard/holds";
import { fromJson } from "../database/history-rows";
import { setAside } from "../repair/set-aside";
import { PRIVATE_FILE } from "./data-folder";
import { whenFreeSync } from "./in-use";

/** What the person has paused, stopped or taken over. With no holds, there is no file. */
const SavedHolds = HoldState.pick({ all: true, groups: true });
export type SavedHolds = z.infer<typeof SavedHolds>;

const pathIn = (home: string): string => join(home, "holds.json");

export function readHoldsFile(home: string): SavedHolds {
  if (!existsSync(pathIn(home))) return { groups: [] };
  const saved = fromJson(readFileSync(pathIn(home), "utf8"), SavedHolds);
  if (saved) return saved;
  setAside(home, [pathIn(home)], "The list of what you had paused or stopped was damaged, so all agents were paused.");
  return { all: "paused", groups: [] };
}

export function writeHoldsFile(home: string, { all, groups }: SavedHolds): void {
  if (all || groups.length > 0)
    whenFreeSync(() => writeFileAtomic.sync(pathIn(home), JSON.stringify({ all, groups }), { mode: PRIVATE_FILE }));
  else whenFreeSync(() => rmSync(pathIn(home), { force: true }));
}
