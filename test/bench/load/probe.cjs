// Loaded into the host, to tell its memory. Garbage is collected only on request, so that it does not flatter the RSS.
require("node:v8").setFlagsFromString("--expose-gc");
const collectGarbage = require("node:vm").runInNewContext("gc");

process.on("message", (collect) => {
  if (collect) collectGarbage();
  const { rss, heapUsed } = process.memoryUsage();
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  const processorMs = (userCPUTime + systemCPUTime) / 1e3;
  process.send({ rss: rss / 1e6, heap: heapUsed / 1e6, peak: (maxRSS * 1024) / 1e6, processorMs });
});
process.on("disconnect", () => process.kill(process.pid));
