import { afterAll, beforeAll, expect, vi } from "vitest";
import type { AssistantSettings, Item } from "../../main/contract/assistant";
import type { RequestInput } from "../../main/contract/dashboard";
import { type AssistantModel, openCodeEnvironment, startAssistantModel } from "../support/assistant-model";
import { startTestHost, type TestHost } from "../support/host";
import { type HostSite, startHostSite } from "../support/host-site";

export const PATIENT = { timeout: 90_000, interval: 10 };
export const KEY = "sk-ant-scripted-0123456789";

export class Scene {
  app!: TestHost;
  site!: HostSite;
  model!: AssistantModel;

  readonly ask: TestHost["dashboard"]["invoke"] = (name, input) => this.app.dashboard.invoke(name, input);

  configure(settings: Partial<AssistantSettings>, key?: string) {
    return this.ask("assistant.configure", { settings, key });
  }

  async read(id: string) {
    const { state, changes } = await this.ask("assistant.follow", { id });
    const items = changes.map(({ item }) => item);
    return { id, state, items, last: items.at(-1) as Item };
  }

  async ended(id: string) {
    await expect.poll(async () => (await this.read(id)).state.isWorking, PATIENT).toBe(false);
    return this.read(id);
  }

  async turn(message: RequestInput<"assistant.send">) {
    return this.ended((await this.ask("assistant.send", message)).id);
  }

  async approval() {
    await expect.poll(() => this.ask("approvals.list", {}), PATIENT).toHaveLength(1);
    const [approval] = await this.ask("approvals.list", {});
    return { ...approval, id: approval?.id ?? "" };
  }

  async restart() {
    await this.app.close();
    this.app = await startTestHost({ home: this.app.home });
  }
}

export function useScene() {
  const scene = new Scene();
  beforeAll(async () => {
    [scene.app, scene.site, scene.model] = await Promise.all([startTestHost(), startHostSite(), startAssistantModel()]);
    const env = { ...openCodeEnvironment(scene.model.url), ANTHROPIC_BASE_URL: scene.model.url, ANTHROPIC_API_KEY: "" };
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, String(value));
  });
  afterAll(async () => {
    await scene.app.close();
    scene.site.close();
    scene.model.close();
    vi.unstubAllEnvs();
  });
  return scene;
}
