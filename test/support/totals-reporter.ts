import type { Reporter, TestModule } from "vitest/node";

/** Ends a run with the reason for each skip and one plain line of totals. */
export default class TotalsReporter implements Reporter {
  onTestRunEnd(modules: readonly TestModule[], unhandledErrors: readonly unknown[]) {
    let passed = 0;
    let failed = unhandledErrors.length;
    let skipped = 0;
    for (const module of modules) {
      const failedBefore = failed;
      for (const test of module.children.allTests()) {
        const result = test.result();
        if (result.state === "passed") passed++;
        else if (result.state !== "skipped") failed++;
        else {
          skipped++;
          if (result.note) console.log(`Skipped "${test.fullName}": ${result.note}`);
        }
      }
      // A file that fails to load, or in a hook, has no failed test to count.
      if (!module.ok() && failed === failedBefore) failed++;
    }
    console.log(`${passed} passed, ${failed} failed${skipped ? `, ${skipped} skipped` : ""}`);
  }
}
