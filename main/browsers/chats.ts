/** The oldest are forgotten beyond this. */
const MOST_CHATS = 1000;
/** After a longer silence, a chat may be over though nothing has said so. */
export const AT_WORK_MS = 300_000;

interface Chat {
  /** Absent where the transport has no connection that lasts. */
  connections?: number;
  lastUsed?: { group: string; at: number };
}

/** Who is asking: an owner, and within it a chat where the transport tells chats apart. */
export interface ChatAddress {
  ownerId: string;
  chatId?: string;
}

/** What is known of the chats that share a token. */
export class Chats {
  private readonly chats = new Map<string, Chat>();

  /** Returns the function to call when the connection ends. */
  connect(address: ChatAddress): () => void {
    const chat = this.touch(address);
    chat.connections = (chat.connections ?? 0) + 1;
    return () => {
      chat.connections = (chat.connections ?? 1) - 1;
    };
  }

  /** For a chat that has no connection of its own. */
  noteLeft(address: ChatAddress): void {
    this.touch(address).connections ??= 0;
  }

  isConnected(address: ChatAddress): boolean {
    return Boolean(this.chats.get(keyOf(address))?.connections);
  }

  hasLeft(address: ChatAddress): boolean {
    return this.chats.get(keyOf(address))?.connections === 0;
  }

  isAtWork(address: ChatAddress): boolean {
    return !this.hasLeft(address) && Date.now() < (this.lastUsed(address)?.at ?? 0) + AT_WORK_MS;
  }

  lastUsed(address: ChatAddress): Chat["lastUsed"] {
    return this.chats.get(keyOf(address))?.lastUsed;
  }

  /** Without a group: the chat has itself ended its use of the last one. */
  noteUse(address: ChatAddress, group: string | undefined): void {
    const chat = this.touch(address);
    if (chat.connections === 0) chat.connections = undefined;
    chat.lastUsed = group === undefined ? undefined : { group, at: Date.now() };
  }

  private touch(address: ChatAddress): Chat {
    const key = keyOf(address);
    const chat = this.chats.get(key) ?? {};
    this.chats.delete(key);
    this.chats.set(key, chat);
    const [oldest] = this.chats.keys();
    if (oldest && this.chats.size > MOST_CHATS) this.chats.delete(oldest);
    return chat;
  }
}

function keyOf({ ownerId, chatId = "" }: ChatAddress): string {
  return `${ownerId} ${chatId}`;
}
