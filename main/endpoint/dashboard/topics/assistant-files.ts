import { findPasswords, keepPassword } from "../../../assistant/typed-passwords";
import type { assistantFileRequests, UnsentMessage } from "../../../contract/dashboard/assistant-files";
import { toCsv } from "../../../store/csv";
import type { DashboardParts, Handlers } from "./topic";

const MOST_WINDOWS = 20;

export function assistantFilesTopic({
  assistant,
  documents,
  store,
}: DashboardParts): Handlers<typeof assistantFileRequests> {
  /** By window, the one that wrote last at the end. */
  const unsent = new Map<string, Record<string, UnsentMessage>>();
  return {
    "assistant.holdUnsent"({ window, messages }): void {
      unsent.delete(window);
      unsent.set(window, messages);
      for (const old of [...unsent.keys()].slice(0, -MOST_WINDOWS)) unsent.delete(old);
    },
    "assistant.unsent": ({ window }) => unsent.get(window) ?? {},
    "assistant.attach": ({ base64, ...file }) => documents.attachments.receive(file, Buffer.from(base64, "base64")),
    async "assistant.tableFile"({ rows, format }): Promise<{ base64: string }> {
      const bytes =
        format === "csv" ? Buffer.from(toCsv(rows)) : Buffer.from(await documents.reader.parser.writeXlsx(rows));
      return { base64: bytes.toString("base64") };
    },
    "assistant.findPasswords": ({ text, pageUrl }) => findPasswords(text, pageUrl, store, assistant.agent().id),
    "assistant.keepPassword": (password) => keepPassword(password, store, assistant.agent().id),
  };
}
