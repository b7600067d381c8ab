// Acts that a person wants to be asked about, and what lets one through.
import { z } from "zod";

/** `final` is whatever else cannot be undone. `script`, `tool` and `unseen` cannot be judged, so they may be any. */
export const Weight = z.enum(["pay", "send", "delete", "access", "final", "script", "tool", "unseen"]);
export type Weight = z.infer<typeof Weight>;

/** `doing` completes "Always allow …", and `warning` stands in a request. */
export const WEIGHT_WORDS: Record<Weight, { doing: string; warning: string }> = {
  pay: { doing: "paying and ordering", warning: "This looks like paying, ordering or moving money." },
  send: { doing: "sending and publishing", warning: "This looks like sending or publishing to other people." },
  delete: { doing: "deleting", warning: "This looks like deleting something." },
  access: { doing: "changing access", warning: "This looks like changing a password, or who has access." },
  final: { doing: "confirming final steps", warning: "This looks like something that cannot be undone." },
  script: { doing: "running scripts", warning: "A script can do anything that you can do on this site." },
  tool: { doing: "calling the page's tools", warning: "Only the site knows what its own tool does." },
  unseen: { doing: "unchecked clicks and keys", warning: "Pilothouse cannot see what this would do." },
};

/** One of the words that matter, such as an amount or a recipient. */
export const Particular = z.object({ label: z.string(), value: z.string() });
export type Particular = z.infer<typeof Particular>;

/** A JPEG of the viewport. `ring` is the control's box, in fractions of the picture. */
export const RingedPicture = z.object({
  base64: z.string(),
  ring: z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }),
});
export type RingedPicture = z.infer<typeof RingedPicture>;

/** What the person is shown of a control. */
export const Evidence = z.object({
  particulars: z.array(Particular),
  /** The words of its row, card or dialog. */
  around: z.string(),
  /** Differs once anything that matters has changed, shown or not. It can hold what was typed, so it is never stored. */
  fingerprint: z.string(),
  picture: RingedPicture.optional(),
});
export type Evidence = z.infer<typeof Evidence>;

/** `frameSite` is set when the control is in a frame from another site than the page's. */
const ActScope = z.object({ weight: Weight, site: z.string(), frameSite: z.string().optional() });
type ActScope = z.infer<typeof ActScope>;

/** `summary` completes "NAME wants to …". */
export const WeightyAct = Evidence.extend({
  ...ActScope.shape,
  summary: z.string(),
  control: z.object({ role: z.string(), name: z.string() }).optional(),
});
export type WeightyAct = z.infer<typeof WeightyAct>;

/** The weighty acts that a call may make. */
export const AllowedActs = z.object({
  granted: z.array(ActScope),
  /** Nobody is to be asked, so acts are only noted. */
  allowsAll: z.boolean().optional(),
  /** The fingerprint of the one act that the person approved. */
  approved: z.string().optional(),
  /** The origin of our own sample pages, which send nothing anywhere. */
  samples: z.string().optional(),
});
export type AllowedActs = z.infer<typeof AllowedActs>;

export function isGranted({ granted, allowsAll }: AllowedActs, { weight, site, frameSite }: ActScope): boolean {
  return (
    allowsAll === true ||
    granted.some((scope) => scope.weight === weight && scope.site === site && scope.frameSite === frameSite)
  );
}

/** For an act that is a call's only input. */
export function isAllowed(allowed: AllowedActs, act: WeightyAct): boolean {
  return allowed.approved === act.fingerprint || isGranted(allowed, act);
}
