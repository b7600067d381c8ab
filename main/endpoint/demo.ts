import { setTimeout as sleep } from "node:timers/promises";
import type { ShippedPages } from "../browsers/shipped-pages";
import { PairRequest } from "../contract/agents";
import { DEMO_AGENT, DEMO_GROUP } from "../contract/dashboard/watch";
import type { Pipeline } from "../pipeline/pipeline";
import type { Store } from "../store/store";

/** Long enough for a person to follow each step. */
const STEP_MS = 900;

/** "Try it": a scripted agent, paired for as long as it runs, whose calls take the same way as any other's. */
export class Demo {
  /** The agents of this run of the app that were the demonstration. */
  readonly agentIds = new Set<string>();
  private running: Promise<void> | undefined;

  constructor(private readonly parts: { store: Store; pipeline: Pipeline; pages: ShippedPages }) {}

  /** A second call joins the first. */
  run(): Promise<void> {
    this.running ??= this.perform().finally(() => {
      this.running = undefined;
    });
    return this.running;
  }

  private async perform(): Promise<void> {
    const { store, pipeline, pages } = this.parts;
    const steps: [string, object][] = [
      ["browser_open", { url: await pages.url("demo.html"), target: "dedicated" }],
      ["browser_fill", { fields: [{ selector: "#name", value: "Sample passenger" }] }],
      ["browser_select", { selector: "#destination", value: "Lighthouse Point" }],
      ["browser_click", { selector: "#bicycle" }],
      ["browser_click", { selector: "#book" }],
      ["browser_wait", { text: "Booked: Sample passenger to Lighthouse Point, with a bicycle." }],
    ];
    const { id } = store.agents.pair(PairRequest.parse({ name: DEMO_AGENT })).agent;
    this.agentIds.add(id);
    const call = (tool: string, args: object): ReturnType<Pipeline["invoke"]> =>
      pipeline.invoke({ agentId: id, ownerId: id }, tool, { group: DEMO_GROUP, ...args });
    try {
      for (const [tool, args] of steps) {
        const result = await call(tool, args);
        if (!result.ok) throw result.error;
        await sleep(STEP_MS);
      }
    } finally {
      await call("browser_close", {});
      if (store.agents.get(id)) store.agents.revoke(id);
    }
  }
}
