// A click and a screenshot in a window: with the agent's tab in front, and behind the person's. Needs a display.
// npm run build && xvfb-run -a npx tsx test/bench/background-tab.ts
import { setTimeout as sleep } from "node:timers/promises";
import { startSite } from "../site/server";
import { median, serve, timed } from "./serve";

const PAGE = `<script>let n = 0</script><button id="a" onclick="say('Count ' + ++n)">One</button> <button id="b" onclick="say('Count ' + ++n)">Two</button>`;

async function main() {
  const [site, host] = await Promise.all([startSite(), serve()]);
  try {
    await host.call("open", { group: "person" });
    for (const focus of [true, false]) {
      await host.call("activate", { group: "person" });
      await host.call("open", { url: site.page(PAGE), focus });
      const times = { click: [], "click after a pause": [], screenshot: [] };
      for (let run = 0; run < 60; run++)
        times.click.push(await timed(() => host.call("click", { selector: run % 2 ? "#a" : "#b" })));
      for (let run = 0; run < 9; run++) times.screenshot.push(await timed(() => host.call("screenshot")));
      for (let run = 0; run < 3; run++) {
        // As long as a model thinks, and long enough for the tab to be let go.
        await sleep(4000);
        times["click after a pause"].push(await timed(() => host.call("click", { selector: run % 2 ? "#a" : "#b" })));
      }
      const figures = Object.entries(times).map(([name, ms]) => `${name} ${median(ms).toFixed(1)} ms`);
      console.log(`${focus ? "in front" : "behind  "}: ${figures.join(", ")}`);
      await host.call("close");
    }
  } finally {
    await host.close();
    site.close();
  }
}

void main();
