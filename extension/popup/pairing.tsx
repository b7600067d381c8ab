import { type ReactNode, useState } from "react";
import { Button } from "../../renderer/design/button";
import { TextField } from "../../renderer/design/fields";
import { Notice } from "../../renderer/design/notice";
import { useTask } from "../../renderer/design/use-task";
import { ask } from "./worker";

export function Pairing(): ReactNode {
  const [link, setLink] = useState("");
  const pair = useTask((pasted: string) => ask("pair", { link: pasted }));
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        pair.run(link);
      }}
    >
      <p className="muted">
        In Pilothouse, open <strong>Browsers</strong>, add this browser and copy its link. Agents then work only in
        their own tab groups, and in tabs that you hand to them.
      </p>
      <TextField
        label="Pairing link"
        placeholder="pilothouse://…"
        autoFocus
        spellCheck={false}
        value={link}
        onChange={setLink}
        onPaste={(event) => pair.run(event.clipboardData.getData("text"))}
      />
      {pair.error && <Notice tone="bad">{pair.error}</Notice>}
      <Button type="submit" variant="primary" busy={pair.busy}>
        Pair
      </Button>
    </form>
  );
}
