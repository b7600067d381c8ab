// The transcript as a model's messages. It is the only history, so whatever was shown is also remembered.
import type { ModelMessage } from "ai";
import type { Item } from "../../contract/assistant";
import { shorten } from "../../tools/fit";
import type { ReplyImage } from "../../tools/tool";
import { promptOf } from "../instructions";

/** Few enough to hold for markup and for languages other than English. */
const CHARACTERS_PER_TOKEN = 3;
const STUB = 160;

function abridged(item: Item): Item {
  if (item.kind === "user") return { ...item, context: "" };
  if (item.kind !== "tool") return item;
  const args = Object.entries(item.args).map(([name, value]) => [
    name,
    typeof value === "string" ? shorten(value, STUB) : value,
  ]);
  return { ...item, args: Object.fromEntries(args), text: shorten(item.text, STUB) };
}

/**
 * The index from which on the items fit the room. It moves seldom and far, because each move changes the start of the
 * prompt and so empties the provider's cache.
 */
function firstToKeep(items: Item[], room: number): number {
  const sizes = items.map((item) => JSON.stringify(item).length);
  let [first, used] = [0, 0];
  for (const [index, size] of sizes.entries()) {
    used += size;
    if (used <= room) continue;
    while (used > room / 2 && first < index) used -= sizes[first++] ?? 0;
  }
  return first;
}

/** Old replies and contexts are abridged, and the oldest steps dropped. The first and the latest request always stay. */
export function fitted(items: readonly Item[], tokens: number): Map<number, Item> {
  const room = tokens * CHARACTERS_PER_TOKEN;
  const firstWhole = firstToKeep([...items], room * 0.7);
  const firstKept = firstToKeep(items.slice(0, firstWhole).map(abridged), room * 0.3);
  const latestRequest = items.findLastIndex(({ kind }) => kind === "user");
  const kept = new Map<number, Item>();
  for (const [index, item] of items.entries()) {
    if (index >= firstWhole || index === latestRequest) kept.set(index, item);
    else if (index >= firstKept || index === 0) kept.set(index, abridged(item));
  }
  return kept;
}

function messagesOf(item: Item, index: number, images: ReplyImage[] = []): ModelMessage[] {
  if (item.kind === "user") return [{ role: "user", content: promptOf(item).trim() }];
  if (item.kind === "text") return item.text.trim() ? [{ role: "assistant", content: item.text.trim() }] : [];
  if (item.kind === "notice") return [];
  const call = { toolCallId: `call_${index}`, toolName: item.name.replace(/[^\w-]/g, "_").slice(0, 64) || "unnamed" };
  const output = { type: item.state === "ok" ? "text" : "error-text", value: item.text || "Done." } as const;
  // Not every provider takes a picture as part of a tool's result.
  const pictures = images.map(
    ({ base64, mimeType }) => ({ type: "image", image: base64, mediaType: mimeType }) as const,
  );
  return [
    { role: "assistant", content: [{ type: "tool-call", ...call, input: item.args }] },
    { role: "tool", content: [{ type: "tool-result", ...call, output }] },
    ...(pictures.length > 0 ? [{ role: "user" as const, content: pictures }] : []),
  ];
}

export function historyOf(items: readonly Item[], tokens: number, images: Map<number, ReplyImage[]>): ModelMessage[] {
  const messages: ModelMessage[] = [];
  for (const [index, item] of fitted(items, tokens)) {
    for (const message of messagesOf(item, index, images.get(index))) {
      const last = messages.at(-1);
      // Words and the call after them were one answer, and many models refuse two answers in a row.
      if (last?.role === "assistant" && message.role === "assistant" && typeof last.content === "string") {
        const rest =
          typeof message.content === "string" ? [{ type: "text" as const, text: message.content }] : message.content;
        last.content = [{ type: "text", text: last.content }, ...rest];
      } else messages.push(message);
    }
  }
  return messages;
}
