// Calls of tools, and timers: all that a script can wait for.
import type { Effects } from "../../contract/actions/effects";
import type { ActionName, ActionParams } from "../../contract/actions/params";
import type { ActionResult } from "../../contract/actions/results";
import type { FileContent, GroupTabs } from "../../contract/actions/script-actions";
import type { Answer } from "../messages";
import { progress } from "./methods";
import { ApiError, native } from "./native";

export type Args<Name extends ActionName> = Omit<ActionParams<Name>, "group">;
/** A snapshot comes as the text of its reply. */
export type Result<Name extends ActionName> = Name extends "snapshot" ? { text: string } : ActionResult<Name>;

const awaited = new Map<number, (answer: Answer) => void>();
let lastId = 0;
let heldMs = 0;

/** A clock that stands still while the script is paused. */
export function now(): number {
  return Date.now() - heldMs;
}

function dataIn<Data>(answer: Answer): Data {
  heldMs = answer.heldMs;
  if ("failure" in answer) throw new ApiError(answer.failure);
  return answer.data as Data;
}

/** Whether a call or a timer of the script has yet to end. */
export function hasPending(): boolean {
  return awaited.size > 0;
}

export function deliver(id: number, json: string): void {
  const listener = awaited.get(id);
  awaited.delete(id);
  listener?.(JSON.parse(json));
}

export function callTool<Name extends ActionName>(name: Name, args: Args<Name>): Promise<Result<Name>>;
export function callTool(name: "read_file", args: object): Promise<FileContent>;
export function callTool(name: "save_pdf", args: object): Promise<{ effects: Effects }>;
export async function callTool(name: string, args: object): Promise<unknown> {
  const id = ++lastId;
  native("call", id, { tool: `browser_${name}`, args, place: progress.place });
  return dataIn(await new Promise<Answer>((resolve) => awaited.set(id, resolve)));
}

/** For the methods that Playwright answers without a promise. */
export function readNow(name: "read_tabs"): GroupTabs;
export function readNow<Name extends "read_frames" | "network">(name: Name, args: Args<Name>): Result<Name>;
export function readNow(name: string, args: object = {}): unknown {
  return dataIn(native("callBlocking", { tool: `browser_${name}`, args, place: progress.place }) as Answer);
}

export function setTimer(callback: () => void, ms: number, id = ++lastId): number {
  native("setTimer", id, Number(ms) || 0);
  awaited.set(id, callback);
  return id;
}

export function clearTimer(id: number): void {
  if (awaited.delete(id)) native("clearTimer", id);
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimer(() => resolve(), ms));
}
