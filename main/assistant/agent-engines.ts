import { parseArgsStringToArgv } from "string-argv";
import type { AssistantSettings } from "../contract/assistant";
import { newToken } from "../store/tokens";
import { AcpEngine, type AgentSetting } from "./acp/engine";
import type { Engine } from "./engine";
import { AttachedOpenCode } from "./opencode/attached";
import { ONLY_OUR_TOOLS, prepareOpenCode } from "./opencode/launch";

/** The engines that are another program. */
export function agentEngine(settings: AssistantSettings, password: string, setting: AgentSetting): Engine {
  if (settings.engine === "opencode") {
    if (settings.openCodeUrl) return new AttachedOpenCode(settings, password, setting);
    return new AcpEngine(() => prepareOpenCode(settings, setting.cwd), setting);
  }
  const [program = "", ...args] = parseArgsStringToArgv(settings.acpCommand);
  const installAdvice = "Install it, or mend the command in the assistant's settings.";
  // In case the command starts OpenCode, whose port is otherwise open to all, and whose shell runs unasked.
  const env = { OPENCODE_SERVER_PASSWORD: newToken(), OPENCODE_PERMISSION: JSON.stringify(ONLY_OUR_TOOLS) };
  const launch = { key: settings.acpCommand, name: "The agent", program, args, env, installAdvice };
  return new AcpEngine(async () => launch, setting);
}
