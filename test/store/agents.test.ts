import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PairRequest } from "../../main/contract/agents";
import { openStore } from "../../main/store/store";
import { scratchFolder } from "../support/host";

const settings = PairRequest.parse({ name: "Ada's agent" });

test("knows a token after a restart without having stored it", async () => {
  const home = scratchFolder();
  const store = openStore(home);
  const { agent, token } = store.agents.pair(settings);
  await store.close();
  const stored = readdirSync(home)
    .filter((name) => name.startsWith("pilothouse.db"))
    .map((name) => readFileSync(join(home, name), "latin1"))
    .join("");
  expect(stored).toContain("Ada's agent");
  expect(stored).not.toContain(token.slice(4));
  const { agents } = openStore(home);
  expect(agents.authenticate(token)).toEqual({ ...agent, lastSeenAt: expect.any(Number) });
  expect(agents.authenticate(`${token}0`)).toBeUndefined();
});

test("changes only the settings that are given, and forgets a revoked token", () => {
  const { agents } = openStore(scratchFolder());
  const { agent, token } = agents.pair({ ...settings, approval: "always" });
  expect(agents.update(agent.id, { name: "Renamed", approval: undefined })).toEqual({ ...agent, name: "Renamed" });
  agents.revoke(agent.id);
  expect(agents.authenticate(token)).toBeUndefined();
  expect(() => agents.update(agent.id, {})).toThrow("no longer paired");
});
