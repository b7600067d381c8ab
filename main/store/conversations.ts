import { ConversationState, Item } from "../contract/assistant";
import { type Database, inTransaction } from "./database";

/** The assistant's conversations. Each item is a row, so that a long one is never written whole. */
export class Conversations {
  constructor(private readonly database: Database) {}

  list(): ConversationState[] {
    const rows = this.database.prepare("SELECT state FROM conversations").pluck().all();
    return rows.map((row) => ConversationState.parse(JSON.parse(String(row))));
  }

  items(id: string): Item[] {
    const query = "SELECT item FROM conversationItems WHERE conversationId = ? ORDER BY position";
    const rows = this.database.prepare(query).pluck().all([id]);
    return rows.map((row) => Item.parse(JSON.parse(String(row))));
  }

  save(state: ConversationState, changes: { index: number; item: Item }[]): void {
    const put = this.database.prepare("INSERT OR REPLACE INTO conversationItems VALUES (?, ?, ?)");
    inTransaction(this.database, () => {
      this.database
        .prepare("INSERT OR REPLACE INTO conversations VALUES (?, ?)")
        .run([state.id, JSON.stringify(state)]);
      for (const { index, item } of changes) put.run([state.id, index, JSON.stringify(item)]);
    });
  }

  delete(id: string): void {
    inTransaction(this.database, () => {
      this.database.prepare("DELETE FROM conversationItems WHERE conversationId = ?").run([id]);
      this.database.prepare("DELETE FROM conversations WHERE id = ?").run([id]);
    });
  }
}
