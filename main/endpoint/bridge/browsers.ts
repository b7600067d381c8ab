// Serves the extensions that connect to the bridge.

import type { ExtensionBrowser } from "../../browsers/extension/extension-browser";
import { ExtensionLink } from "../../browsers/extension/extension-link";
import { type Frame, type FrameOf, toWireError } from "../../contract/bridge/wire";
import {
  EXTENSION_REQUESTS,
  type ExtensionRequestInput,
  type ExtensionRequestName,
  type ExtensionRequestOutput,
  GROUPS_EVENT,
  GroupsEvent,
  NOTE_EVENT,
} from "../../contract/bridge/wire-extension";
import { asToolError, ToolError } from "../../contract/errors";
import { freeName } from "../../contract/names";
import { parseArguments } from "../../contract/parse";
import { USERSCRIPTS } from "../../contract/site-files/userscripts";
import { REVISION } from "../../contract/version";
import { destinationOf } from "../../pipeline/call";
import type { BridgeParts, Peer, Session } from "./peer";

/** How long a name is kept for a tab that is being handed over. */
const ARRIVAL_MS = 10_000;

type Handlers = {
  [Name in ExtensionRequestName]: (
    input: ExtensionRequestInput<Name>,
  ) => ExtensionRequestOutput<Name> | Promise<ExtensionRequestOutput<Name>>;
};

export function admitBrowser(hello: FrameOf<"hello">, peer: Peer, parts: BridgeParts): Session | undefined {
  const { store, browsers } = parts;
  const record = store.browsers.findByToken(hello.token.trim());
  const extension = record && browsers.extension(record.id);
  if (!record || !extension) {
    peer.reject("bad_token", "Pilothouse does not know this link. Make a new one under Browsers.");
    return undefined;
  }
  const install = { id: hello.id ?? "", browser: hello.browser || "unknown", isNative: hello.native ?? false };
  // A link serves one browser only, since the person's grants were meant for that browser.
  if (record.install && record.install.id !== install.id) {
    peer.reject("bad_token", "Another browser has used this link. Make a new one under Browsers in Pilothouse.");
    return undefined;
  }
  // The extension runs the engine, so one of another revision would not enforce all of an agent's limits.
  if (install.isNative && hello.revision !== REVISION) {
    peer.reject("other_version", extension.markOutdated());
    return undefined;
  }
  const label = hello.label && hello.label !== hello.id ? hello.label.slice(0, 60) : record.label;
  store.browsers.update(record.id, { install, label: freeName(label, store.browsers.labelsBesides(record.id)) });

  const link = new ExtensionLink(peer.send, peer.reject);
  const handlers = handlersFor(record.id, extension, parts);
  peer.ready({ role: "extension", clientId: install.id || record.id, ownPorts: parts.ownPorts() });
  extension.connect(link, install.isNative);
  return {
    handleFrame(frame): void {
      if (frame.type === "result") link.settle(frame);
      else if (frame.type === "request") void answer(frame, handlers).then(peer.send);
      else if (frame.type === "command") peer.send(failure(frame.id, onlyAgentsCommand()));
      else if (frame.type === "event") {
        const listed = frame.name === GROUPS_EVENT && GroupsEvent.safeParse(frame.data).data;
        if (listed) extension.handleGroups(link, listed.groups);
        else if (frame.name === NOTE_EVENT) link.handleNote(frame.data);
        else if (frame.name === USERSCRIPTS) extension.userscripts.handleFrame(link, frame.data);
        else extension.handleOtherEvent();
      }
    },
    end: () => extension.disconnect(link),
  };
}

function onlyAgentsCommand(): ToolError {
  return new ToolError("denied", "a browser's token cannot send commands", "pair an agent for that");
}

function failure(id: string, error: unknown): Frame {
  return { type: "result", id, ok: false, error: toWireError(asToolError(error)) };
}

async function answer({ id, name, params }: FrameOf<"request">, handlers: Handlers): Promise<Frame> {
  try {
    if (!Object.hasOwn(handlers, name)) throw new ToolError("unsupported", "Update Pilothouse to do this.");
    const known = name as ExtensionRequestName;
    const data = await handlers[known](parseArguments(EXTENSION_REQUESTS[known].input, params ?? {}) as never);
    return { type: "result", id, ok: true, data };
  } catch (error) {
    return failure(id, error);
  }
}

function handlersFor(id: string, extension: ExtensionBrowser, parts: BridgeParts): Handlers {
  const { store, pipeline } = parts;
  const { ownership, targets } = parts.browsers;
  const has = (group: string): boolean => extension.groups().some(({ name }) => name === group);
  return {
    read_pdf: ({ base64 }) => parts.documents.reader.readPdf(base64),
    agents: () => store.agents.list().map(({ id, name }) => ({ id, name })),
    owners: () =>
      Object.fromEntries(
        ownership.list().flatMap(({ state, target, owner }) => {
          const agent = target.id === id && owner && store.agents.get(owner.agentId);
          return agent ? [[state.name, agent.name]] : [];
        }),
      ),
    hand_over({ agentId, name }): { group: string } {
      const target = targets.get(id);
      if (!target || !store.agents.get(agentId)) throw new ToolError("not_found", "That agent is no longer paired.");
      const group = ownership.freeName(name);
      ownership.give(
        agentId,
        group,
        target,
        extension.until(() => has(group), ARRIVAL_MS),
      );
      return { group };
    },
    take_back({ group, tabId }): Record<string, never> {
      const reason = new ToolError("cancelled", "the person took the tab back", "ask them before you go on");
      const isHere = ownership.isFree(group) || ownership.find(group)?.target.id === id;
      if (isHere) pipeline.stop((call) => destinationOf(call).group === group && call.tab?.tabId === tabId, reason);
      ownership.takeBack(id, group);
      return {};
    },
  };
}
