// What an extension's side panel may do with its browser's token.
import type { Assistant } from "../../assistant/assistant";
import type { ConversationState } from "../../contract/assistant";
import {
  type DashboardApi,
  type EventName,
  type EventPayload,
  REQUESTS,
  type RequestInput,
  type RequestName,
} from "../../contract/dashboard";
import type { Approval } from "../../contract/dashboard/approvals";
import { PANEL_SOCKET_PATH } from "../../contract/dashboard/assistant";
import type { SiteFileInfo } from "../../contract/dashboard/scripts";
import { parseArguments } from "../../contract/parse";
import type { Services } from "../../tools/tool";
import { isExtensionOrigin, type Route } from "../http";
import { socketRoute } from "./socket";

interface PanelParts extends Pick<Services, "store" | "ownership"> {
  assistant: Assistant;
  dashboard: DashboardApi;
}

const REFUSAL = "Pilothouse does not know this browser. Pair it again from the extension's button.";

export function panelRoute(parts: PanelParts): Route {
  const route = socketRoute(PANEL_SOCKET_PATH, REFUSAL, ({ session: token = "", code: installId }) => {
    const browserOf = (): string | undefined => {
      const record = parts.store.browsers.findByToken(token);
      return installId && record?.install?.id === installId ? record.id : undefined;
    };
    const browserId = browserOf();
    return browserId ? { session: "", api: panelApi(browserId, () => browserOf() === browserId, parts) } : undefined;
  });
  return { ...route, allowsOrigin: isExtensionOrigin };
}

function refuse(): never {
  throw new Error("That can be done only in the Pilothouse window.");
}

/** A panel reaches only its own browser's conversations. Any request or event that is not named here is refused. */
function panelApi(browserId: string, isPaired: () => boolean, parts: PanelParts): DashboardApi {
  const { store, ownership, assistant, dashboard } = parts;
  const assistantId = (): string => store.settings.get().assistantAgentId;
  const isOurs = (state: ConversationState): boolean => state.browserId === browserId;
  const isOurGroup = (group = ""): boolean => {
    const { owner, target } = ownership.find(group) ?? {};
    return target?.id === browserId && assistant.list().some((state) => isOurs(state) && state.id === owner?.ownerId);
  };
  const isOurRequest = ({ agentId, group }: Approval): boolean => agentId === assistantId() && isOurGroup(group);
  const isShown = ({ agentIds }: SiteFileInfo): boolean => {
    const { grant = [] } = store.browsers.get(browserId) ?? {};
    return grant === "everyone" || agentIds.every((id) => id === assistantId() || grant.includes(id));
  };
  const ours = <Input extends { id?: string }>(input: Input): Input =>
    !input.id || isOurs(assistant.get(input.id).state) ? input : refuse();
  const ourDownload = <Input extends { path: string }>(input: Input): Input =>
    assistant.list().some((state) => isOurs(state) && state.downloads?.some(({ path }) => path === input.path))
      ? input
      : refuse();
  const ask = dashboard.invoke;

  const requests: { [Name in RequestName]?: (input: RequestInput<Name>) => unknown } = {
    "assistant.status": () => ask("assistant.status", {}),
    "assistant.agentId": () => ask("assistant.agentId", {}),
    "assistant.setContext": (input) => ask("assistant.setContext", input),
    "assistant.list": () => assistant.list().filter(isOurs),
    "assistant.preview": (input) => ask("assistant.preview", { ...ours(input), browserId }),
    "assistant.send": (input) =>
      input.terminal || !input.group ? refuse() : ask("assistant.send", { ...ours(input), browserId }),
    "assistant.follow": (input) => ask("assistant.follow", ours(input)),
    "assistant.setMode": (input) => ask("assistant.setMode", ours(input)),
    "assistant.editPlan": (input) => ask("assistant.editPlan", ours(input)),
    "assistant.review": (input) => ask("assistant.review", ours(input)),
    "assistant.cancel": (input) => ask("assistant.cancel", ours(input)),
    "assistant.delete": (input) => ask("assistant.delete", ours(input)),
    "assistant.runsIn": ({ grant }) => ask("assistant.runsIn", { browserId, grant }),
    "assistant.holdUnsent": (input) =>
      ask("assistant.holdUnsent", { ...input, window: `${browserId} ${input.window}` }),
    "assistant.unsent": ({ window }) => ask("assistant.unsent", { window: `${browserId} ${window}` }),
    "assistant.attach": (input) => ask("assistant.attach", input),
    "assistant.tableFile": (input) => ask("assistant.tableFile", input),
    "assistant.findPasswords": (input) => ask("assistant.findPasswords", input),
    "assistant.keepPassword": (input) => ask("assistant.keepPassword", input),
    "downloads.read": (input) => ask("downloads.read", ourDownload(input)),
    "downloads.show": (input) => ask("downloads.show", ourDownload(input)),
    "approvals.list": async () => (await ask("approvals.list", {})).filter(isOurRequest),
    async "approvals.answer"(input): Promise<void> {
      const request = (await ask("approvals.list", {})).find(({ id }) => id === input.id);
      // "Always" would change the assistant's settings for every browser.
      return input.answer === "always" || (request && !isOurRequest(request))
        ? refuse()
        : ask("approvals.answer", input);
    },
    "scripts.list": async ({ site }) => (site ? (await ask("scripts.list", { site })).filter(isShown) : refuse()),
    "scripts.get": ({ path }) => (isShown(store.siteFiles.get(path)) ? store.siteFiles.get(path) : refuse()),
    // An earlier group of the same name may have been another agent's.
    "workflows.record": (input) =>
      isOurGroup(input.group)
        ? ask("workflows.record", { ...input, since: ownership.find(input.group)?.state.createdAt })
        : refuse(),
    "workflows.save": (input) => (input.replace === undefined ? ask("workflows.save", input) : refuse()),
  };
  const events: { [Name in EventName]?: (payload: EventPayload<Name>) => EventPayload<Name> } = {
    "assistant.statusChanged": (status) => status,
    "assistant.listChanged": (list) => list.filter(isOurs),
    "approvals.changed": (approvals) => approvals.filter(isOurRequest),
    // This event carries no data: it only tells the panel to ask again.
    "scripts.changed": () => [],
  };

  return {
    async invoke(name, input): Promise<never> {
      if (!isPaired()) throw new Error(REFUSAL);
      const handle = (Object.hasOwn(requests, name) && requests[name]) || refuse();
      return (await handle(parseArguments(REQUESTS[name].input, input ?? {}) as never)) as never;
    },
    subscribe: (name, listener) =>
      dashboard.subscribe(name, (payload) => {
        const narrow = events[name];
        if (narrow && isPaired()) listener(narrow(payload as never) as never);
      }),
  };
}
