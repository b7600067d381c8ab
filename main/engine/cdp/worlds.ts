// The page script's isolated world in each of a tab's frames, whichever process the frame lives in.
import type { Protocol } from "devtools-protocol";
import type { PageAnswer, PageMethod } from "../injected/api";
import type { ElementHandle } from "../injected/identity/handles";
import { DocumentGone, type FrameId } from "../port";
import { CdpError, type CdpSession } from "./connection";
import type { MainWorld } from "./evaluate";

export interface Scripts {
  page: string;
  probe: string;
  /** The code behind page.html, read only when a tab needs it. */
  files(): Promise<string>;
}

interface World {
  session: CdpSession;
  id: number;
  uniqueId: string;
  /** The key of its frame's element. Kept only within one process, where the world is known to end with the frame. */
  ownerKey?: string;
}

type CallOptions = Omit<Protocol.Runtime.CallFunctionOnRequest, "functionDeclaration">;

export const WORLD_NAME = "pilothouse";

export class Worlds {
  readonly #worlds = new Map<FrameId, World>();
  /** The worlds of the page's own scripts. */
  readonly #mainWorlds = new Map<FrameId, World>();
  /** The sessions of frames that have a process of their own. */
  readonly #sessions = new Map<FrameId, CdpSession>();
  /** For the rest, the session of the frame around them. */
  readonly #hosts = new Map<FrameId, CdpSession>();

  constructor(private readonly scripts: Scripts) {}

  /** Has the scripts run in every document of the session, starting with those that are there. */
  install(session: CdpSession, frame: FrameId): Promise<unknown> {
    this.#sessions.set(frame, session);
    const forget = (isGone: (world: World) => boolean): void => {
      for (const worlds of [this.#worlds, this.#mainWorlds])
        for (const [id, world] of worlds) if (world.session === session && isGone(world)) worlds.delete(id);
    };
    session.on("Runtime.executionContextCreated", ({ context: { name, id, uniqueId, auxData } }) => {
      if (name === WORLD_NAME) this.#worlds.set(auxData.frameId, { session, id, uniqueId });
      else if (auxData?.isDefault) this.#mainWorlds.set(auxData.frameId, { session, id, uniqueId });
    });
    session.on("Runtime.executionContextDestroyed", (event) =>
      forget((world) => world.uniqueId === event.executionContextUniqueId),
    );
    session.on("Runtime.executionContextsCleared", () => forget(() => true));
    session.on("Page.frameDetached", ({ frameId }) => this.#hosts.delete(frameId));
    session.onClose(() => {
      forget(() => true);
      if (this.#sessions.get(frame) === session) this.#sessions.delete(frame);
    });
    return Promise.all([
      session.send("Page.addScriptToEvaluateOnNewDocument", {
        source: this.scripts.page,
        worldName: WORLD_NAME,
        runImmediately: true,
      }),
      session.send("Page.addScriptToEvaluateOnNewDocument", { source: this.scripts.probe, runImmediately: true }),
    ]);
  }

  /** A frame that has run no script yet has no world until one is asked for. */
  async #worldOf(frameId: FrameId): Promise<World> {
    const known = this.#worlds.get(frameId);
    if (known) return known;
    const session = this.#sessions.get(frameId) ?? this.#hosts.get(frameId);
    if (!session) throw new DocumentGone();
    const { executionContextId } = await session.send("Page.createIsolatedWorld", { frameId, worldName: WORLD_NAME });
    await session.send("Runtime.evaluate", { contextId: executionContextId, expression: this.scripts.page });
    const made = this.#worlds.get(frameId);
    if (!made) throw new DocumentGone();
    return made;
  }

  async #run(
    frame: FrameId,
    code: string,
    args: unknown[],
    options: CallOptions = {},
  ): Promise<World & Protocol.Runtime.RemoteObject> {
    try {
      const world = await this.#worldOf(frame);
      const { result, exceptionDetails } = await world.session.send("Runtime.callFunctionOn", {
        functionDeclaration: code,
        uniqueContextId: world.uniqueId,
        arguments: args.map((value) => ({ value })),
        ...options,
      });
      if (exceptionDetails) throw new DocumentGone(exceptionDetails.exception?.description);
      return { ...world, ...result };
    } catch (error) {
      throw error instanceof CdpError ? new DocumentGone(error.message) : error;
    }
  }

  async call(frame: FrameId, method: PageMethod, args: unknown[]): Promise<PageAnswer> {
    const options = { returnByValue: true, awaitPromise: true };
    // As one string: the protocol copies a tree of objects several times more slowly than JSON does.
    const code = "(method, args) => pilothouse.call(method, args).then(JSON.stringify)";
    return JSON.parse((await this.#run(frame, code, [method, args], options)).value);
  }

  mainWorldOf(frame: FrameId): MainWorld {
    const world = this.#mainWorlds.get(frame);
    if (!world) throw new DocumentGone();
    return world;
  }

  runEverywhere(code: string): void {
    for (const frame of this.#worlds.keys()) this.#run(frame, code, []).catch(() => {});
  }

  async takesTrialKey(frame: FrameId): Promise<boolean> {
    return (await this.#run(frame, "() => pilothouse.listenForTrialKey()", []).catch(() => undefined))?.value === true;
  }

  async loadFiles(frame: FrameId): Promise<void> {
    await this.#run(frame, `() => {${await this.scripts.files()}}`, []);
  }

  frameOf(session: CdpSession, contextId: number): FrameId | undefined {
    return [...this.#worlds].find(([, world]) => world.session === session && world.id === contextId)?.[0];
  }

  async watchFileInput(frame: FrameId, backendNodeId: number): Promise<void> {
    const { session, id: executionContextId } = await this.#worldOf(frame);
    const { objectId } = (await session.send("DOM.resolveNode", { backendNodeId, executionContextId })).object;
    await this.#run(frame, "(input) => pilothouse.watchFileInput(input)", [], { arguments: [{ objectId }] });
  }

  /** Of a file that a recorded call attached. */
  async pathOfFile(frame: FrameId, callId: string, index: number): Promise<string> {
    const { session, objectId = "" } = await this.#run(frame, "(...args) => pilothouse.fileOf(...args)", [
      callId,
      index,
    ]);
    return (await session.send("DOM.getFileInfo", { objectId })).path;
  }

  async withElement<Result>(
    frame: FrameId,
    handle: ElementHandle,
    use: (session: CdpSession, objectId: string) => Promise<Result>,
  ): Promise<Result> {
    const { session, objectId = "" } = await this.#run(frame, "(handle) => pilothouse.elementOf(handle)", [handle]);
    return use(session, objectId).finally(() => session.tell("Runtime.releaseObject", { objectId }));
  }

  async frameWithin(frame: FrameId, owner: ElementHandle): Promise<FrameId | undefined> {
    const key = "key" in owner ? owner.key : undefined;
    if (key) for (const [frameId, { ownerKey }] of this.#worlds) if (ownerKey === key) return frameId;
    return this.withElement(frame, owner, async (session, objectId) => {
      const { frameId } = (await session.send("DOM.describeNode", { objectId })).node;
      if (!frameId) return undefined;
      this.#hosts.set(frameId, session);
      const world = this.#worlds.get(frameId);
      if (world?.session === session) world.ownerKey = key;
      return frameId;
    });
  }

  async revealClosedRoots(frame: FrameId): Promise<boolean> {
    const objectGroup = `hosts-${frame}`;
    const additionalParameters = { includeShadowTree: "all", maxNodeDepth: 0 };
    const serializationOptions = { serialization: "deep", maxDepth: 2, additionalParameters } as const;
    const hosts = await this.#run(frame, "() => pilothouse.takePossibleHosts()", [], {
      serializationOptions,
      objectGroup,
    });
    const { session, id: executionContextId } = hosts;
    const nodes: { value?: { shadowRoot?: { value: { backendNodeId: number } } } }[] =
      hosts.deepSerializedValue?.value ?? [];
    const roots = nodes.flatMap((node) => node.value?.shadowRoot?.value.backendNodeId ?? []);
    const reveal = async (backendNodeId: number): Promise<void> => {
      const { object } = await session.send("DOM.resolveNode", { backendNodeId, executionContextId, objectGroup });
      await this.#run(frame, "(root) => pilothouse.revealRoot(root)", [], {
        arguments: [{ objectId: object.objectId }],
      });
    };
    await Promise.allSettled(roots.map(reveal));
    session.tell("Runtime.releaseObjectGroup", { objectGroup });
    return roots.length > 0;
  }
}
