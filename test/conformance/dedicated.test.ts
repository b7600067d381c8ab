import { startTestHost } from "../support/host";
import { conformance } from "./suite";

conformance("the dedicated profile", [], async () => {
  const { pair, close } = await startTestHost();
  return { agent: await pair("Suite", { toolGroups: ["page", "control", "debug"], approval: "never" }), close };
});
