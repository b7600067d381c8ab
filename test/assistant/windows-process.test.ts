import { expect, onTestFinished, test, vi } from "vitest";
import { AgentProcess } from "../../main/assistant/acp/process";
import { scratchFolder } from "../support/host";

test("an agent's program is ended on a Windows that has no taskkill", async () => {
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  onTestFinished(() => platform.mockRestore());
  const args = ["-e", "setTimeout(() => {}, 60_000)"];
  const agent = new AgentProcess({ name: "It", program: process.execPath, args, installAdvice: "" }, scratchFolder());
  expect((await agent.stop()).message).toContain("SIGTERM");
});
