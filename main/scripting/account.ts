// What a script has done and printed since its agent last heard of it.

import { type Effects, effectsIn, type Notice } from "../contract/actions/effects";
import { type ActedElement, nameOf } from "../contract/actions/result-parts";
import type { SnapshotLines } from "../contract/actions/results";
import type { FileContent } from "../contract/actions/script-actions";
import type { Outcome } from "../contract/errors";
import { quote, showUrl } from "../contract/text";
import { declarationOf } from "../contract/tools";
import type { CallResult } from "../pipeline/call";
import type { ReplyImage } from "../tools/tool";
import { isAction } from "./calls";
import { wasAskedToStay } from "./leaving";
import { LONGEST_OUTPUT, MOST_PICTURES } from "./limits";
import type { ScriptCall } from "./messages";
import { PrintedSnapshots } from "./printed-snapshots";

const NAMED_ACTIONS = 3;
const LEAVING = /^browser_(navigate|reload|back|forward)$/;
const MOST_NOTICES = 50;
const MOST_SNAPSHOT_LINES = 20_000;

/** What is told once, in the next reply. */
export interface News {
  logs: string[];
  notices: Notice[];
  images: ReplyImage[];
}

export class Account {
  actionsDone = 0;
  /** The last few, in words. */
  latestActions: string[] = [];
  /** By tab, an action that was broken off and has not been followed by another. */
  readonly doubtfulActions = new Map<unknown, string>();
  last: { tool: string; effects?: Effects } | undefined;
  tabId: number | undefined;
  /** The tab of the last call that failed by itself, until an action is done there. */
  failedTabId: number | undefined;
  /** The address that the script last asked to go to. */
  askedUrl: string | undefined;
  /** Lines that we wrote ourselves, which need no quotes when the script prints them. */
  readonly snapshotLines = new Set<string>();
  readonly snapshots = new PrintedSnapshots();
  /** What looks like a ref in text that the script has read from a page. */
  readonly falseRefs = new Set<string>();
  /** The keys that it has pressed and not let go of. The mouse's button has no name. */
  readonly held = new Set<unknown>();
  /** It has read a file whose letters could not all be decoded. */
  hasReadGarbled = false;
  #news: News = { logs: [], notices: [], images: [] };
  #logged = 0;

  /** Of the script as a whole, if it fails now. */
  get outcome(): Outcome {
    return this.actionsDone > 0 || this.doubtfulActions.size > 0 ? "may_have_been_done" : "not_done";
  }

  get hasLogged(): boolean {
    return this.#logged > 0;
  }

  log(printed: string): void {
    const text = this.snapshots.shorten(printed);
    if (this.#logged < LONGEST_OUTPUT) this.#news.logs.push(text);
    this.#logged += text.length + 1;
  }

  takeNews(): News {
    const news = this.#news;
    this.#news = { logs: [], notices: [], images: [] };
    this.#logged = 0;
    return news;
  }

  addNotices(notices: Notice[] = []): void {
    this.#news.notices = [...this.#news.notices, ...notices].slice(-MOST_NOTICES);
  }

  note({ tool, args }: ScriptCall, result: CallResult): void {
    const effects = result.ok ? effectsIn(result.data) : result.error.effects;
    // The last look tells whether a check for humans is still there.
    this.addNotices(effects?.notices.filter(({ type }) => type !== "humanCheck"));
    if (result.ok) this.#noteReading(tool, result);
    else if (result.error.code !== "cancelled" && typeof args.tabId === "number") this.failedTabId = args.tabId;
    if (!isAction(tool)) return;
    const data = (result.ok ? result.data : {}) as { acted?: ActedElement[]; url?: string; tabId?: number };
    const outcome = result.ok ? "done" : (result.error.outcome ?? "not_done");
    if (outcome === "not_done" || (LEAVING.test(tool) && wasAskedToStay(effects))) return;
    const [did, , object = ""] = declarationOf(tool)?.wording ?? [tool];
    // A key is named only if it cannot be part of a password.
    const key = typeof args.key === "string" && /^\w{2,12}(\+\w{1,12}){0,3}$/.test(args.key) ? args.key : undefined;
    const [element] = (result.ok ? data.acted : result.error.acted) ?? [];
    // A call that was broken off may not have told what it found.
    const asked = !result.ok && typeof args.selector === "string" ? quote(args.selector, 80) : object;
    const what = key ?? (element ? nameOf(element) : args.url && data.url ? showUrl(data.url, 80) : asked);
    const action = `${did} ${what}`.trim();
    if (typeof args.url === "string") this.askedUrl = args.url;
    this.last = { tool, effects };
    this.tabId = data.tabId ?? (typeof args.tabId === "number" ? args.tabId : this.tabId);
    if (outcome !== "done") return void this.doubtfulActions.set(args.tabId, action);
    this.doubtfulActions.delete(args.tabId);
    if (this.failedTabId === args.tabId) this.failedTabId = undefined;
    if (args.action === "down") this.held.add(args.key);
    else if (args.action === "up") this.held.delete(args.key);
    this.actionsDone++;
    this.latestActions = [...this.latestActions, action].slice(-NAMED_ACTIONS);
  }

  #noteReading(tool: string, { data, text, images = [] }: Extract<CallResult, { ok: true }>): void {
    this.#news.images = [...this.#news.images, ...images].slice(-MOST_PICTURES);
    if (tool === "browser_read_file") this.hasReadGarbled ||= (data as FileContent).isGarbled === true;
    if (tool === "browser_snapshot") {
      if (this.snapshotLines.size > MOST_SNAPSHOT_LINES) this.snapshotLines.clear();
      const snapshot = data as Partial<SnapshotLines>;
      const sample = snapshot.page ? this.snapshots.note(snapshot as SnapshotLines, text) : "";
      for (const line of `${text}\n${sample}`.split("\n")) this.snapshotLines.add(line);
    } else if (!isAction(tool) || tool === "browser_eval" || tool === "browser_webmcp_call") {
      for (const [ref] of JSON.stringify(data).matchAll(/\[e\d+\]/g)) this.falseRefs.add(ref);
    }
  }
}
