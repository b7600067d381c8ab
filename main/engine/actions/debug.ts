import type { TabActions } from "./action";

export const debugActions: TabActions<"eval" | "console" | "network"> = {
  eval: {
    async run(step, { code }) {
      step.allowInput(step.tab.navigation.url);
      return { result: (await step.port.evaluate(code)) ?? null };
    },
  },
  console: { needs: "nothing", run: async ({ tab }) => ({ entries: [...tab.console] }) },
  network: { needs: "nothing", run: async ({ tab }) => ({ entries: tab.traffic.log.map((entry) => ({ ...entry })) }) },
};
