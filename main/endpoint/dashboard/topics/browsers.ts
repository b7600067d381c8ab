import { copyExtension, refreshExtension } from "../../../browsers/extension/extension-files";
import { Adapters } from "../../../browsers/opencode-browser/adapters";
import { shownAddress } from "../../../browsers/remote/dial";
import { agentUrls } from "../../../contract/address";
import { pairingLink } from "../../../contract/bridge/wire-extension";
import { MAIN_PROFILE } from "../../../contract/browsers";
import type { Browser, BrowserPairing, browserRequests } from "../../../contract/dashboard/browsers";
import { ToolError } from "../../../contract/errors";
import { refuseTakenName } from "../../../contract/names";
import { destinationOf } from "../../../pipeline/call";
import type { DashboardParts, Handlers, Publish } from "./topic";

const PUBLISH_EVERY_MS = 50;

export function browsersTopic(parts: DashboardParts, publish: Publish): Handlers<typeof browserRequests> {
  const { browsers, targets, ownership, pipeline, store, port, assetsDir } = parts;
  refreshExtension(assetsDir, store.home);
  const adapters = new Adapters(store.agents, port);

  function describe(id: string): Browser {
    const { kind, label, grant, address, install } = store.browsers.require(id);
    const target = targets.get(id);
    const status = kind === "extension" ? undefined : browsers.control(id).status();
    return {
      id,
      kind,
      label,
      grant: grant === "everyone" ? grant : grant.filter((agentId) => store.agents.get(agentId)),
      ...(status ?? { state: target?.isConnected ? "running" : "stopped", problem: browsers.extension(id)?.problem }),
      groupCount: target?.executor.groups().length ?? 0,
      address: address && shownAddress(address),
      extension: install && { browser: install.browser, isNative: install.isNative },
    };
  }
  const list = (): Browser[] => targets.list().flatMap(({ id, isExtra }) => (isExtra ? [] : describe(id)));

  let timer: NodeJS.Timeout | undefined;
  let published = "";
  const publishSoon = (): void => {
    if (timer) return;
    timer = setTimeout(() => {
      timer = undefined;
      const now = list();
      if (JSON.stringify(now) !== published) publish("browsers.changed", now);
      published = JSON.stringify(now);
    }, PUBLISH_EVERY_MS).unref();
  };
  browsers.changed.on(publishSoon);
  store.agents.changed.on(publishSoon);

  /** Stops the chosen agents' calls in the browser, and releases their groups there. */
  async function evictAgents(id: string, isChosen: (agentId: string) => boolean): Promise<void> {
    const reason = new ToolError("denied", `the person took the browser "${id}" from this agent`, "ask them why");
    const isThere = (group = ""): boolean => ownership.targetOf(group)?.id === id;
    pipeline.stop((call) => {
      const { group, target = "" } = destinationOf(call);
      const browser = call.browser ?? ownership.targetOf(group ?? "") ?? targets.named(target)[0];
      return isChosen(call.agent.id) && browser?.id === id;
    }, reason);
    await ownership.release(({ agentId }, group) => isChosen(agentId) && isThere(group));
  }

  return {
    "browsers.list": list,
    "browsers.addProfile": ({ label, grant }) => describe(browsers.addProfile(label, grant).id),
    "browsers.addRemote": async ({ label, address, grant }) =>
      describe((await browsers.addRemote(label, address, grant)).id),
    "browsers.pair"({ id, grant }): BrowserPairing {
      const paired = browsers.pairExtension(grant, id);
      return { ...paired, link: pairingLink(port, paired.token), bridgeUrl: agentUrls(port).bridgeUrl };
    },
    async "browsers.update"({ id, label, grant, address }): Promise<Browser> {
      if (label && label !== store.browsers.require(id).label)
        refuseTakenName(label, store.browsers.labelsBesides(id), "browser");
      if (address) await browsers.moveRemote(id, address);
      const earlier = store.browsers.require(id);
      const target = targets.get(id);
      const granted = new Set(store.agents.list().flatMap(({ id }) => (target?.isGrantedTo(id) ? id : [])));
      store.browsers.update(id, { label: label ?? earlier.label, grant: grant ?? earlier.grant });
      await evictAgents(id, (agentId) => granted.has(agentId) && !target?.isGrantedTo(agentId));
      return describe(id);
    },
    "browsers.checkRemotes": () => browsers.checkRemotes(),
    "browsers.makeDefault": ({ id }) => store.browsers.makeDefault(id),
    "browsers.launch": ({ id }) => browsers.control(id).launch(),
    "browsers.close": ({ id }) => browsers.control(id).close(),
    async "browsers.remove"({ id }): Promise<void> {
      if (pipeline.holds.on(undefined, id) === "signingIn")
        throw new ToolError("denied", "Finish signing in to it first.");
      // This comes first, since a call that still waits would start the browser again.
      if (id !== MAIN_PROFILE) void evictAgents(id, () => true);
      await browsers.remove(id);
    },
    "browsers.extensionFiles": () => copyExtension(assetsDir, store.home),
    "adapters.get": () => adapters.state(),
    "adapters.connect": () => adapters.connect(),
    "adapters.disconnect": () => adapters.disconnect(),
  };
}
