import { afterAll, beforeAll, expect, test } from "vitest";
import { startTestHost, type TestHost } from "../support/host";
import { useScene } from "./scene";

let host: TestHost;
beforeAll(async () => {
  host = await startTestHost({ asksAboutScripts: true });
});
afterAll(() => host.close());
const { url, agentAt, answerNext } = useScene(() => host);

test("a selector does not search, enter or name a near match in a blocked site's frame", async () => {
  const { send, update } = await agentAt("Seeker", url("shop", "/frame", url("vault", "/button")));
  await send("wait", { text: "Big" });
  expect(await send("click", { selector: "text=Bigg" })).toMatch(/nearest: .*"Big"/);
  await update({ siteRules: [{ site: "vault.localhost", verdict: "block" }] });
  expect(await send("query", { selector: "text=Big" })).toMatch(
    /^Nothing that was read matches\.\n\(Not read: .*frame.* is blocked for you\.\)$/,
  );
  expect(await send("click", { selector: "text=Bigg" })).not.toContain(`"Big"`);
  expect(await send("get_html", { selector: "iframe >> frame=content >> button" })).toMatch(/^blocked_url/);
});

test("code for another site's frame runs there once the person has allowed it for that frame, and never in a blocked one", async () => {
  const { send, update } = await agentAt("Coder", url("shop", "/frame", url("vault", "/button")));
  await send("wait", { text: "Big" });
  const args = { inFrameOf: "iframe >> frame=content >> :root", code: "window.ranIn = location.hostname" };
  const reply = send("eval", args);
  expect(await answerNext("once")).toMatchObject({ weight: "script", frameSites: ["vault.localhost"] });
  expect(await reply).toBe('"vault.localhost"');
  await update({ siteRules: [{ site: "vault.localhost", verdict: "block" }] });
  expect(await send("eval", args)).toMatch(/^blocked_url/);
});
