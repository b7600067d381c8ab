// What goes with a message besides its words, and what comes back besides the answer's.
import { z } from "zod";
import { Mode } from "../assistant";
import { Upload } from "../attachments";
import { Message } from "./assistant";
import { NewSecret } from "./secrets";
import { Nothing } from "./shared";

export const TypedPassword = z.object({
  value: z.string(),
  /** As it would be typed. Empty if neither the message nor the page names one. */
  site: z.string(),
});
export type TypedPassword = z.infer<typeof TypedPassword>;

export const TableFormat = z.enum(["xlsx", "csv"]);
export type TableFormat = z.infer<typeof TableFormat>;

/** A message that is being written. Only a first one has a mode and a group: after it, its conversation has those. */
export const UnsentMessage = z.object({
  text: z.string().optional(),
  mode: Mode.optional(),
  group: z.string().optional(),
  /** A reload loses the files themselves. */
  fileNames: z.array(z.string()).optional(),
});
export type UnsentMessage = z.infer<typeof UnsentMessage>;

const UnsentMessages = z.record(z.string(), UnsentMessage);
const ofWindow = { window: z.string().max(200) };

export const assistantFileRequests = {
  /** Holds a window's unsent messages for its next load. They may have passwords, so no disk gets them. */
  "assistant.holdUnsent": { input: z.object({ ...ofWindow, messages: UnsentMessages }), output: Nothing },
  "assistant.unsent": { input: z.object(ofWindow), output: UnsentMessages },
  /** Adds a part to a file that the next message will carry. Without `upload`, it begins one. */
  "assistant.attach": {
    input: Upload.partial({ upload: true }).extend({ base64: z.base64() }),
    output: Upload,
  },
  "assistant.tableFile": {
    input: z.object({ rows: z.array(z.array(z.string())), format: TableFormat }),
    output: z.object({ base64: z.string() }),
  },
  /** What looks like a password in a message that has not been sent. It stores nothing. */
  "assistant.findPasswords": {
    input: z.object({ text: Message.shape.text, pageUrl: z.string().default("") }),
    output: z.array(TypedPassword),
  },
  /** Keeps it as a new secret for the assistant alone, and answers with what stands for it in a message. */
  "assistant.keepPassword": { input: NewSecret.pick({ value: true, site: true }), output: z.string() },
};
