// Keeps 1,000 snapshots under way until it is told to stop. A process of its own, so that it slows only the host.
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { HostLink } from "../../../main/clients/host-link";

const [over, port, token = "", url] = process.argv.slice(2);
const agent = new Agent({ keepAlive: true });
const link = new HostLink({ locate: async () => ({ port: Number(port), token }), hello: {}, refusal: "refused" });

function overHttp(name: string, args: object) {
  const accept = "application/json, text/event-stream";
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json", accept };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } });
  return new Promise<string>((resolve, reject) => {
    const options = { host: "127.0.0.1", port, path: "/mcp", method: "POST", headers, agent };
    request(options, (response) => resolve(text(response)))
      .on("error", reject)
      .end(body);
  });
}

function send(name: string, args: Record<string, unknown>) {
  return over === "http" ? overHttp(name, args) : link.call(name, args, {}).then(JSON.stringify, ({ code }) => code);
}

async function main() {
  await send("browser_open", { group: over, url });
  const refusals: number[] = [];
  let isOver = false;
  process.on("message", () => (isOver = true)).send?.("started");
  const lanes = Array.from({ length: 1000 }, async () => {
    while (!isOver) {
      const start = performance.now();
      const reply = await send("browser_snapshot", { group: over });
      if (reply.includes("too_many")) refusals.push(performance.now() - start);
      else if (!reply.includes("A link")) throw new Error(reply);
    }
  });
  await Promise.all(lanes);
  process.send?.(refusals, () => process.exit());
}

void main();
