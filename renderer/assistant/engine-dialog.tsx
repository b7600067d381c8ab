import { type ReactNode, useState } from "react";
import type { AssistantSettings } from "../../main/contract/assistant";
import { Button } from "../design/button";
import { FormDialog } from "../design/dialog";
import { RadioCards, TextField } from "../design/fields";
import { useTask } from "../design/use-task";
import { host } from "../host/connection";
import { useAssistantStatus } from "./data";
import { EngineHealth } from "./engine-health";
import { TextArea } from "./text-area";

const ENGINES = [
  { value: "claude", label: "Claude", hint: "With an Anthropic API key. Nothing to install." },
  { value: "compatible", label: "Another model", hint: "At an OpenAI-compatible address, such as a local one." },
  { value: "opencode", label: "OpenCode", hint: "With the models that you are signed in to there." },
  { value: "acp", label: "Another agent", hint: "Any program that speaks ACP." },
] as const;

type TextSetting = Exclude<keyof AssistantSettings, "engine" | "mostSteps" | "contextTokens">;

const FIELDS: Record<AssistantSettings["engine"], [TextSetting, label: string, placeholder: string][]> = {
  claude: [["claudeModel", "Model", "The default one"]],
  compatible: [
    ["compatibleUrl", "Address", "http://localhost:11434/v1"],
    ["compatibleModel", "Model", "Its name at that address"],
  ],
  opencode: [
    ["openCodeModel", "Model", "OpenCode's default, or provider/model"],
    ["openCodeProgram", "Program", "opencode"],
    ["openCodeUrl", "Attach to a running “opencode serve”", "No, or its address, such as http://127.0.0.1:4096"],
  ],
  acp: [["acpCommand", "Command", "Such as: gemini --experimental-acp"]],
};

export function EngineDialog({ saved, onClose }: { saved: AssistantSettings; onClose: () => void }): ReactNode {
  const status = useAssistantStatus();
  const [settings, setSettings] = useState(saved);
  const [key, setKey] = useState("");
  const { engine } = settings;
  const change = (part: Partial<AssistantSettings>): void => setSettings({ ...settings, ...part });
  const isDirect = engine === "claude" || engine === "compatible";
  const hasKey = status?.hasKey && engine === saved.engine;

  async function save(newKey = key || undefined): Promise<void> {
    if (newKey === undefined && settings === saved) return;
    await host.invoke("assistant.configure", { settings, key: newKey });
    setKey("");
  }
  const removeKey = useTask(() => save(""));
  const amount = (name: "mostSteps" | "contextTokens", label: string, min: number, max: number): ReactNode => (
    <TextField
      label={label}
      type="number"
      required
      {...{ min, max }}
      value={String(settings[name] || "")}
      onChange={(typed) => change({ [name]: Number(typed) })}
    />
  );
  return (
    <FormDialog
      title="The assistant's settings"
      action="Save"
      error={removeKey.error}
      onSubmit={() => save().then(onClose)}
      onClose={onClose}
    >
      <RadioCards
        label="Engine"
        options={ENGINES}
        value={engine}
        onChange={(engine) => {
          setKey("");
          change({ engine });
        }}
      />
      {FIELDS[engine].map(([name, label, placeholder]) => (
        <TextField
          key={name}
          {...{ label, placeholder }}
          spellCheck={false}
          value={settings[name]}
          onChange={(typed) => change({ [name]: typed })}
        />
      ))}
      {(isDirect || (engine === "opencode" && settings.openCodeUrl)) && (
        <div className="stack tight">
          <TextField
            label={isDirect ? "API key" : "Its password"}
            type="password"
            placeholder={hasKey ? "Saved. Type here to replace it." : engine === "compatible" ? "If it needs one" : ""}
            value={key}
            onChange={setKey}
          />
          {hasKey && (
            <div className="row">
              <span className="grow muted small">
                Encrypted with {status.protection === "keychain" ? "the system's keychain" : "a key in the data folder"}
                .
              </span>
              <Button variant="quiet" onClick={() => removeKey.run()}>
                Remove it
              </Button>
            </div>
          )}
        </div>
      )}
      <EngineHealth
        key={engine}
        save={() => save()}
        isProgram={engine === "acp" || (engine === "opencode" && !settings.openCodeUrl)}
      />
      <TextArea
        label="Custom instructions"
        rows={2}
        maxLength={10_000}
        placeholder="Such as: Answer in Norwegian."
        value={settings.instructions}
        onChange={(instructions) => change({ instructions })}
      />
      {engine !== "acp" && (
        <div className="assistant-limits">
          {amount("mostSteps", "Most steps for a message", 1, 500)}
          {isDirect && amount("contextTokens", "The model's context, in tokens", 8000, 2_000_000)}
        </div>
      )}
    </FormDialog>
  );
}
