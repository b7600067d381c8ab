import type { ProtocolMapping } from "devtools-protocol/types/protocol-mapping";

type Commands = ProtocolMapping.Commands;
type Events = ProtocolMapping.Events;

export interface CdpMessage {
  id?: number;
  sessionId?: string;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { message: string };
}

/** The browser's refusal of a command, or the end of the session that it was sent on. */
export class CdpError extends Error {}

/** Commands and events of one target. Child sessions share their parent's wire, as in CDP's flat mode. */
export class CdpSession {
  readonly #listeners = new Map<string, ((params: never) => void)[]>();
  readonly #pending = new Map<number, { resolve(result: never): void; reject(error: Error): void }>();
  readonly #children = new Map<string, CdpSession>();
  #isClosed = false;

  constructor(
    private readonly connection: CdpConnection,
    readonly id: string | undefined,
  ) {}

  send<Method extends keyof Commands>(
    method: Method,
    ...[params]: Commands[Method]["paramsType"]
  ): Promise<Commands[Method]["returnType"]> {
    if (this.#isClosed) return Promise.reject(new CdpError("the session has closed"));
    return new Promise((resolve, reject) => {
      this.#pending.set(this.connection.write({ sessionId: this.id, method, params }), { resolve, reject });
    });
  }

  /** Sends a command whose failure, because the target went away meanwhile, is of no consequence. */
  async tell<Method extends keyof Commands>(method: Method, ...params: Commands[Method]["paramsType"]): Promise<void> {
    await this.send(method, ...params).catch(() => {});
  }

  on<Event extends keyof Events>(event: Event, listener: (params: Events[Event][0]) => void): void {
    this.#listeners.set(event, [...(this.#listeners.get(event) ?? []), listener]);
  }

  onClose(listener: () => void): void {
    this.#listeners.set("close", [...(this.#listeners.get("close") ?? []), listener]);
  }

  child(sessionId: string): CdpSession {
    const child = this.#children.get(sessionId) ?? new CdpSession(this.connection, sessionId);
    this.#children.set(sessionId, child);
    this.connection.sessions.set(sessionId, child);
    return child;
  }

  receive({ id, method = "", params, result, error }: CdpMessage): void {
    if (id !== undefined) {
      if (error) this.#pending.get(id)?.reject(new CdpError(error.message));
      else this.#pending.get(id)?.resolve(result as never);
      this.#pending.delete(id);
      return;
    }
    for (const listener of this.#listeners.get(method) ?? []) listener(params as never);
    if (method !== "Target.detachedFromTarget") return;
    const { sessionId } = params as { sessionId: string };
    this.#children.get(sessionId)?.close();
    this.#children.delete(sessionId);
  }

  close(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.connection.sessions.delete(this.id);
    for (const child of this.#children.values()) child.close();
    this.receive({ method: "close" });
    for (const { reject } of this.#pending.values()) reject(new CdpError("the session has closed"));
  }
}

/** CDP over any wire: a pipe, a WebSocket, or an extension's debugger. The wire calls `receive` and `root.close`. */
export class CdpConnection {
  readonly root = new CdpSession(this, undefined);
  readonly sessions = new Map<string | undefined, CdpSession>([[undefined, this.root]]);

  constructor(
    private readonly send: (message: CdpMessage) => void,
    private lastId = 0,
  ) {}

  write(message: CdpMessage): number {
    this.send({ id: ++this.lastId, ...message });
    return this.lastId;
  }

  receive(message: CdpMessage): void {
    this.sessions.get(message.sessionId)?.receive(message);
  }
}
