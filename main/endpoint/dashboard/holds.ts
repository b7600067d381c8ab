import type { holdRequests } from "../../contract/dashboard/holds";
import { ToolError } from "../../contract/errors";
import type { DashboardParts, Handlers, Publish } from "./topic";

const SHOW_MS = 5000;

export function holdsTopic(parts: DashboardParts, publish: Publish): Handlers<typeof holdRequests> {
  const { ownership, signIn } = parts;
  const { holds } = parts.pipeline;
  holds.changed.on(() => publish("holds.changed", holds.state()));
  // A hold on a closed group could not be lifted, and would meet the next group of that name.
  ownership.changed.on(() => {
    if (!holds.isAny) return;
    for (const { group } of holds.state().groups) if (!ownership.find(group)) holds.set(group, undefined);
  });
  return {
    "holds.get": () => holds.state(),
    async "holds.set"({ group, kind }): Promise<void> {
      const found = group === undefined ? undefined : ownership.find(group);
      if (group !== undefined && !found) throw new ToolError("no_group", "That group is already closed.");
      holds.set(group, kind);
      if (kind !== "taken" || !found) return;
      // The group is the person's even if its tab hangs and cannot be shown.
      await found.target.executor
        .run("activate", { group: found.state.name }, { signal: AbortSignal.timeout(SHOW_MS) })
        .catch(() => {});
    },
    "holds.lift": ({ group }) => holds.set(group, undefined),
    "signIn.start": ({ url }) => signIn.start(url),
    "signIn.finish": () => signIn.finish(),
  };
}
