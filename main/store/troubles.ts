import { writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { Trouble } from "../contract/dashboard/status";
import { isDiskFull, messageOf } from "../contract/errors";
import { isCorruption } from "./database";
import { Emitter } from "./emitter";
import { suspicionPathOf } from "./inspect";
import { markRead, unreadNotes } from "./set-aside";

const DISK_FULL =
  "The disk is full. Agents can go on, but nothing is saved, and the log waits in memory. Free some space on that disk.";
const DAMAGED = "The database is damaged. Quit Pilothouse and start it again, which repairs it.";

/** What the person must hear about the data folder, when no request of theirs is there to fail. */
export class Troubles {
  readonly changed = new Emitter();
  private current: Trouble | undefined;

  constructor(private readonly databasePath: string) {}

  list(): Trouble[] {
    return [...(this.current ? [this.current] : []), ...unreadNotes(dirname(this.databasePath))];
  }

  /** Work in the background has failed. It is said once, however often it recurs. */
  report(error: unknown): void {
    const trouble = isCorruption(error)
      ? { id: "corrupt", text: DAMAGED }
      : { id: "write", text: isDiskFull(error) ? DISK_FULL : `The history cannot be saved: ${messageOf(error)}.` };
    if (this.current?.text === trouble.text) return;
    if (isCorruption(error)) writeFile(suspicionPathOf(this.databasePath), "").catch(console.error);
    console.error(trouble.text);
    this.current = trouble;
    this.changed.emit();
  }

  noteWritten(): void {
    if (this.current?.id === "write") this.dismiss("write");
  }

  dismiss(id: string): void {
    if (this.current?.id === id) this.current = undefined;
    else markRead(dirname(this.databasePath), id);
    this.changed.emit();
  }
}
