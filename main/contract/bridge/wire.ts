// The bridge's frames: opencode-browser's protocol 1. Its clients ignore the fields and frames marked "Ours".

import { z } from "zod";
import { Effects } from "../actions/effects";
import { ActedElement } from "../actions/results";
import { ApprovalNeeded, ErrorCode, Exposure, Outcome, SecretWouldShow, ToolError } from "../errors";
import { Limits } from "../sites";
import { WeightyAct } from "../weighty";

export const PROTOCOL = 1;
/** Screenshots travel inline. */
export const MOST_FRAME_BYTES = 100 * 1024 * 1024;

export const ExecutorKind = z.enum(["auto", "cdp", "content"]);
export type ExecutorKind = z.infer<typeof ExecutorKind>;

const Id = z.string().max(200);
const Name = z.string().transform((name) => name.trim().slice(0, 100));

const Hello = z.object({
  type: z.literal("hello"),
  token: z.string(),
  /** Anything but `agent` means a browser. */
  role: z.string().optional(),
  client: Name.optional(),
  id: Name.optional(),
  label: Name.optional(),
  browser: Name.optional(),
  /** Ours. The client is our own, and also speaks wire-extension.ts or wire-agent.ts. */
  native: z.boolean().optional(),
  /** Ours. From an extension: its `REVISION`. */
  revision: z.number().optional(),
  /** Ours. From an agent: it lasts across reconnections, so that the agent gets its own groups back. */
  session: Id.optional(),
  /** Ours. From an agent: its token owns the groups, as over MCP, and `session` only names a chat. */
  sharesGroups: z.boolean().optional(),
  /** Ours. From an agent: the executor that it would like extensions to use. */
  executor: ExecutorKind.optional(),
});

const Ready = z.object({
  type: z.literal("ready"),
  server: z.string(),
  protocol: z.number(),
  role: z.enum(["agent", "extension"]),
  clientId: z.string(),
  executor: ExecutorKind.optional(),
  /** Ours. The host's ports, which no tab of an agent may reach. */
  ownPorts: z.array(z.number()).optional(),
});

/** The socket closes after it. `message` is ours, and fit to show. */
const Rejected = z.object({ type: z.literal("rejected"), reason: z.string(), message: z.string().optional() });

const Command = z.object({
  type: z.literal("command"),
  id: Id,
  action: z.string(),
  /** Empty when there is none. */
  group: z.string(),
  params: z.record(z.string(), z.unknown()).default({}),
  target: z.string().optional(),
  timeoutMs: z.number().optional(),
  /** Ours, from our own agents: the result is to hold the tool's data, and not what a model reads. */
  wantsData: z.boolean().optional(),
  /** Ours, from our own agents: the chat that makes the call, where one connection serves several. */
  chat: Id.optional(),
  /** Ours, to a browser. */
  limits: Limits.optional(),
  /** Ours, to a browser: the executor that the calling agent asked for, if it asked. */
  executor: ExecutorKind.optional(),
});

const WireError = z.object({
  message: z.string(),
  code: z.string().optional(),
  outcome: Outcome.optional(),
  /** The rest comes only from our extension. An agent is sent `message` with all of it written out. */
  advice: z.string().optional(),
  effects: Effects.optional(),
  acted: z.array(ActedElement).optional(),
  /** With `needs_approval`. */
  site: z.string().optional(),
  act: WeightyAct.optional(),
  exposure: Exposure.optional(),
});
export type WireError = z.infer<typeof WireError>;

const Result = z.object({
  type: z.literal("result"),
  id: Id,
  ok: z.boolean(),
  data: z.unknown().optional(),
  error: WireError.optional(),
});

export const Frame = z.discriminatedUnion("type", [
  Hello,
  Ready,
  Rejected,
  Command,
  Result,
  /** Stops the command with this id. A late result is ignored. */
  z.object({ type: z.literal("cancel"), id: Id }),
  /** Lets go of every tab. Our extension gets the command `release` with a group instead. */
  z.object({ type: z.literal("release") }),
  z.object({ type: z.literal("event"), name: z.string(), group: z.string().optional(), data: z.unknown().optional() }),
  /** Ours: a question for the host itself. The host answers with a `result`. */
  z.object({ type: z.literal("request"), id: Id, name: z.string(), params: z.unknown().optional() }),
  z.object({ type: z.literal("ping") }),
  z.object({ type: z.literal("pong") }),
]);
export type Frame = z.infer<typeof Frame>;
export type FrameOf<Type extends Frame["type"]> = Extract<Frame, { type: Type }>;

export function encodeFrame(frame: Frame): string {
  return JSON.stringify({ v: PROTOCOL, ...frame });
}

/** Nothing for a malformed frame, which every party drops. */
export function decodeFrame(text: string): Frame | undefined {
  try {
    return Frame.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}

export function toWireError(error: ToolError): WireError {
  const { code, message, advice, outcome, acted, effects } = error;
  return {
    message,
    code,
    advice,
    outcome,
    acted,
    effects,
    site: error instanceof ApprovalNeeded ? error.site : undefined,
    act: error instanceof ApprovalNeeded ? error.act : undefined,
    exposure: error instanceof SecretWouldShow ? error.exposure : undefined,
  };
}

/** An opencode-browser extension sends a message and no code. */
export function fromWireError(sent: WireError = { message: "it failed" }): ToolError {
  const { code, message, advice, outcome, acted, effects, site, act, exposure } = sent;
  if (exposure) return new SecretWouldShow(exposure).with({ outcome });
  const error =
    site !== undefined
      ? new ApprovalNeeded(site, act)
      : new ToolError(ErrorCode.catch("failed").parse(code), message, advice);
  return error.with({ outcome, acted, effects });
}
