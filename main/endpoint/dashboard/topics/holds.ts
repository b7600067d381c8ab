import type { OwnedGroup } from "../../../browsers/claims";
import type { holdRequests } from "../../../contract/dashboard/holds";
import { ToolError } from "../../../contract/errors";
import { runAsPerson } from "../as-person";
import type { DashboardParts, Handlers, Publish } from "./topic";

const HAND_OVER_MS = 5000;

/** Detaches from the tabs, so that site rules and intercepted file choosers do not get in the person's way. */
async function handOver(group: OwnedGroup, shows: boolean): Promise<void> {
  // The group is the person's even if its tab hangs.
  if (shows) await runAsPerson(group, "activate", {}, HAND_OVER_MS).catch(() => {});
  await runAsPerson(group, "release", {}).catch(() => {});
}

export function holdsTopic(parts: DashboardParts, publish: Publish): Handlers<typeof holdRequests> {
  const { ownership, signIn } = parts;
  const { holds } = parts.pipeline;
  holds.changed.on(() => publish("holds.changed", holds.state()));
  // A hold on a closed group could not be lifted, and would apply to the next group of that name.
  ownership.changed.on(() => {
    if (!holds.isAny) return;
    // A group whose browser is only disconnected does not count as closed.
    const open = ownership.all().map(({ state }) => state.name);
    for (const { group } of holds.state().groups) if (!open.includes(group)) holds.set(group, undefined);
  });
  return {
    "holds.get": () => holds.state(),
    async "holds.set"({ group, kind, inView }): Promise<void> {
      const found = group === undefined ? undefined : ownership.find(group);
      if (group !== undefined && !found) throw new ToolError("no_group", "That group is already closed.");
      holds.set(group, kind);
      if (kind === "taken")
        await Promise.all((found ? [found] : ownership.list()).map((each) => handOver(each, !!found && !inView)));
    },
    "holds.lift": ({ group }) => holds.set(group, undefined),
    "signIn.start": ({ target, url }) => signIn.start(target, url),
    "signIn.finish": () => signIn.finish(),
  };
}
