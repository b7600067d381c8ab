import { ArrowUp, SlidersHorizontal, Square } from "lucide-react";
import { type ClipboardEvent, type KeyboardEvent, type ReactNode, useState } from "react";
import type { ConversationState, Mode } from "../../main/contract/assistant";
import { ATTACHMENT_LIMITS } from "../../main/contract/attachments";
import type { Draft } from "../../main/contract/dashboard/assistant";
import { Button, IconButton } from "../design/button";
import { Select } from "../design/fields";
import { Notice } from "../design/notice";
import { useTask } from "../design/use-task";
import { host } from "../host/connection";
import { AttachButton, AttachedFiles, checkFiles, uploadFile, useDroppedFiles } from "./attachments";
import { ContextDialog } from "./context-dialog";
import { type Offer, PasswordOffer } from "./password-offer";
import { changeUnsent, forgetUnsent, useUnsent } from "./unsent";

const MODES = [
  { value: "plan", label: "Plan first" },
  { value: "execute", label: "Execute" },
] as const;

export interface ComposerProps {
  id?: string;
  /** Names the place where a new conversation is begun, each of which has its own unsent message. */
  origin: string;
  state?: ConversationState;
  /** The group and tab that the message is about, which may first have to be handed over. */
  placeOf: () => Promise<Pick<Draft, "group" | "tabId">>;
  /** The page that the person has before them, whose site a password is taken to be for. */
  pageUrl?: string;
  /** More controls, beside the mode. */
  controls?: ReactNode;
  /** A first message has begun a conversation, or without `id`, the open one is gone. */
  onOpen: (id: string | undefined) => void;
}

export function Composer({ id, origin, state, placeOf, pageUrl, controls, onOpen }: ComposerProps): ReactNode {
  const key = id ?? origin;
  const { text = "", files = [], lostFiles = [], mode: firstMode = "plan" } = useUnsent(key);
  const write = (text: string): void => changeUnsent(key, { text });
  const [previewed, setPreviewed] = useState<Draft>();
  const draft = async (): Promise<Draft> => ({ id, mode: id ? undefined : firstMode, ...(await placeOf()) });

  const task = useTask((work: () => Promise<unknown>) => work());
  const isWorking = state?.isWorking ?? false;
  const canSend = text.trim() !== "" && !isWorking && !task.busy && (!id || state !== undefined);
  const [offer, setOffer] = useState<Offer>();
  /** The message leaves only once no password in it is left to ask about. */
  async function proceed({ text, passwords }: Offer): Promise<void> {
    setOffer(passwords.length > 0 ? { text, passwords } : undefined);
    if (passwords.length > 0) return;
    const uploads = await Promise.all(files.map(uploadFile));
    const sent = await host.invoke("assistant.send", { ...(await draft()), text, files: uploads });
    forgetUnsent(key);
    if (!id) onOpen(sent.id);
  }
  const send = (): void =>
    task.run(async () => proceed({ text, passwords: await host.invoke("assistant.findPasswords", { text, pageUrl }) }));
  function answerOffer(answered: Offer): void {
    write(answered.text);
    task.run(() => proceed(answered));
  }
  const attach = (added: File[]): void =>
    task.run(async () => {
      await checkFiles([...files, ...added]);
      changeUnsent(key, {
        files: [...files, ...added],
        lostFiles: lostFiles.filter((lost) => added.every(({ name }) => name !== lost)),
      });
    });
  const isDropping = useDroppedFiles(attach);
  function onPaste(event: ClipboardEvent): void {
    const { files: pasted, types } = event.clipboardData;
    // A spreadsheet puts a picture of the copied cells beside their text.
    if (pasted.length === 0 || (types.includes("text/plain") && types.includes("text/html"))) return;
    event.preventDefault();
    attach([...pasted]);
  }
  const usualHint = id ? "Reply…" : "Ask about a page, or say what to do";
  const choose = (mode: Mode): void =>
    id ? task.run(() => host.invoke("assistant.setMode", { id, mode })) : changeUnsent(key, { mode });
  const stop = (): void => task.run(() => host.invoke("assistant.cancel", { id: id ?? "" }));
  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Escape" && isWorking) stop();
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    if (canSend) send();
  }

  return (
    <>
      {task.error && <Notice tone="bad">{task.error}</Notice>}
      {lostFiles.length > 0 && (
        <Notice tone="warn">No longer attached since the window was reloaded: {lostFiles.join(", ")}</Notice>
      )}
      <div className={isDropping ? "card chat-composer dropping" : "card chat-composer"}>
        <AttachedFiles
          files={files.map(({ name, size }) => ({ name, bytes: size }))}
          onRemove={(index) => changeUnsent(key, { files: files.toSpliced(index, 1) })}
        />
        <textarea
          aria-label="Message"
          placeholder={
            isDropping ? `Drop ${ATTACHMENT_LIMITS}` : files.length > 0 ? "Say what to do with it" : usualHint
          }
          rows={2}
          value={text}
          // What is typed while files are on their way would be cleared with the message.
          readOnly={task.busy && files.length > 0}
          onChange={(event) => write(event.target.value)}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
        />
        <div className="row">
          {(state || !id) && <Select label="Mode" options={MODES} value={state?.mode ?? firstMode} onChange={choose} />}
          {controls}
          <AttachButton onFiles={attach} />
          <IconButton
            label="Context"
            icon={SlidersHorizontal}
            onClick={() => task.run(() => draft().then(setPreviewed))}
          />
          <span className="grow" />
          {isWorking ? (
            <Button stops icon={Square} onClick={stop}>
              Stop
            </Button>
          ) : (
            <Button variant="primary" icon={ArrowUp} unavailable={!canSend} onClick={send}>
              Send
            </Button>
          )}
        </div>
      </div>
      {offer && (
        <PasswordOffer
          key={offer.passwords.length}
          {...offer}
          onAnswer={answerOffer}
          onClose={() => setOffer(undefined)}
        />
      )}
      {previewed && <ContextDialog draft={previewed} onClose={() => setPreviewed(undefined)} />}
    </>
  );
}
