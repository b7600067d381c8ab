import { z } from "zod";
import { GroupState } from "../contract/groups";
import type { Database } from "./database";

/** After a longer break, a Pilothouse that was quit on purpose starts afresh. */
const KEPT_AFTER_QUIT_MS = 3_600_000;

const SavedGroup = z.object({
  target: z.string(),
  state: GroupState,
  owner: z.object({ agentId: z.string(), ownerId: z.string() }).optional(),
});
export type SavedGroup = z.infer<typeof SavedGroup>;

/** The groups and their owners, kept so that the next host can rebuild them. */
export class SavedGroups {
  private readonly written = new Map<string, string>();

  constructor(private readonly database: Database) {}

  /** For the host that holds the data folder's lock. */
  resume(): SavedGroup[] {
    this.database.prepare("DELETE FROM groups WHERE quitAt < ?").run([Date.now() - KEPT_AFTER_QUIT_MS]);
    this.database.exec("UPDATE groups SET quitAt = NULL");
    const rows = this.database
      .prepare("SELECT record FROM groups WHERE json_valid(record) ORDER BY rowid")
      .pluck()
      .all()
      .map(String);
    return rows.flatMap((row) => {
      // A garbled group is no reason not to start.
      const group = SavedGroup.safeParse(JSON.parse(row)).data;
      if (!group) return [];
      this.written.set(keyOf(group), row);
      return group;
    });
  }

  /** Writes at once what differs, since the process may be killed right after its reply. */
  replace(groups: SavedGroup[]): void {
    const wanted = new Map(groups.map((group) => [keyOf(group), JSON.stringify(group)]));
    for (const key of this.written.keys()) {
      if (wanted.has(key)) continue;
      this.database.prepare("DELETE FROM groups WHERE key = ?").run([key]);
      this.written.delete(key);
    }
    for (const [key, record] of wanted) {
      if (this.written.get(key) === record) continue;
      this.database
        .prepare("INSERT INTO groups (key, record) VALUES (?, ?) ON CONFLICT DO UPDATE SET record = excluded.record")
        .run([key, record]);
      this.written.set(key, record);
    }
  }

  noteQuit(): void {
    this.database.prepare("UPDATE groups SET quitAt = ?").run([Date.now()]);
  }
}

function keyOf({ target, state }: SavedGroup): string {
  return JSON.stringify([target, state.name]);
}
