import { z } from "zod";
import { Exchange, renderExchange } from "../actions/exchange";
import { NOT_KEPT } from "../actions/exchange-words";
import { ConsoleEntry, Cookie, Done, NetworkEntry } from "../actions/result-parts";
import { tab } from "./arguments";
import { browserTool } from "./declaration";
import { fitLines, fitText, shorten } from "./fit";
import { HIDDEN, mentionsCookies, withoutCookieValues } from "./hidden";
import { withEffects } from "./present";

const earlierLeftOut = (count: number): string => `${count} earlier entries left out`;

function requestLine({ id, method, url, status, error, type }: NetworkEntry): string {
  return [method, shorten(url, 300), error ?? status ?? "pending", type, id && `#${id}`].filter(Boolean).join(" ");
}

function cookieLine({ name, value, domain, path, secure, httpOnly, sameSite, expirationDate }: Cookie): string {
  const expiry = expirationDate ? `expires ${new Date(expirationDate * 1000).toISOString()}` : "session";
  const traits = [domain + path, secure && "Secure", httpOnly && "HttpOnly", `SameSite=${sameSite}`, expiry];
  return `${name}=${value} (${traits.filter(Boolean).join(", ")})`;
}

export const DEBUG_TOOLS = {
  browser_eval: browserTool({
    groups: ["debug"],
    description: "Run JavaScript in the page and return its last value as JSON.",
    input: z.object({
      ...tab,
      code: z.string(),
      inFrameOf: z.string().optional().describe("A ref or selector: run in the frame that has this element"),
    }),
    effect: "act",
    wording: ["ran", "run", "a script"],
    loggedArgs: (args) => ({ ...args, code: withoutCookieValues(args.code) }),
    logsReply: ({ code }) => !mentionsCookies(code),
    result: z.object({ result: z.unknown() }),
    present: ({ result }) => fitText(JSON.stringify(result ?? null), "return less, such as a slice"),
    workflow: "not recorded",
  }),
  browser_console: browserTool({
    groups: ["debug"],
    description: "List the tab's recent console messages and errors.",
    input: z.object(tab),
    effect: "read",
    wording: ["read", "read", "the console"],
    queue: "follow",
    result: z.object({ entries: z.array(ConsoleEntry) }),
    present: ({ entries }) =>
      fitLines(
        entries.map(({ level, text }) => `${level}: ${shorten(text, 1000)}`),
        earlierLeftOut,
        "last",
      ) || "No console messages.",
    workflow: "not recorded",
  }),
  browser_network: browserTool({
    groups: ["debug"],
    description: "List the tab's recent requests with their status. With id, one request's headers and bodies.",
    input: z.object({ ...tab, id: z.int().min(1).optional(), withResponseBody: z.boolean().optional() }),
    unlisted: ["withResponseBody"],
    logsReply: ({ id }) => id === undefined,
    effect: "read",
    wording: ["read", "read", "the network requests"],
    queue: "follow",
    result: z.object({ entries: z.array(NetworkEntry), exchange: Exchange.optional() }),
    present({ entries, exchange }, { id }) {
      const list = fitLines(entries.map(requestLine), earlierLeftOut, "last") || "No requests.";
      if (!exchange) return id === undefined ? list : `${list}\n(Only the list, as ${NOT_KEPT}.)`;
      const parts = renderExchange(exchange, (part) => shorten(part, 1500));
      return fitText(`${list}\n${parts}`, "in browser_run, a response's json() or text() has all of it");
    },
    workflow: "not recorded",
  }),
  browser_set_viewport: browserTool({
    groups: ["debug"],
    description: "Emulate a viewport size or a mobile device.",
    input: z.object({
      ...tab,
      width: z.int().min(1).max(10_000),
      height: z.int().min(1).max(10_000),
      mobile: z.boolean().optional(),
      deviceScaleFactor: z.number().min(0).max(4).optional(),
    }),
    effect: "act",
    hints: { destructiveHint: false, idempotentHint: true },
    wording: ["resized", "resize", "the page"],
    result: Done,
    present: ({ effects }, { width, height }) => withEffects(`The viewport is ${width} by ${height}.`, effects),
    workflow: "not recorded",
  }),
  browser_cookies: browserTool({
    groups: ["debug"],
    description:
      "Read or change the profile's cookies. get and list filter by url (get also by name); set needs url, name and value; clear needs url and name.",
    input: z.object({
      op: z.enum(["get", "list", "set", "clear"]).optional(),
      url: z.string().optional(),
      name: z.string().optional(),
      value: z.string().optional(),
      domain: z.string().optional(),
      path: z.string().optional(),
      target: z.string().optional(),
    }),
    effect: "sensitive",
    wording: ["used the cookies of", "use the cookies of", "the browser"],
    group: "none",
    loggedArgs: (args) => ({ ...args, value: args.value && HIDDEN }),
    logsReply: () => false,
    result: z.object({
      ok: z.literal(true).optional(),
      cookies: z.array(Cookie).optional(),
      cookie: Cookie.optional(),
    }),
    present({ cookies, cookie }) {
      if (cookie) return shorten(`Set ${cookieLine(cookie)}`, 5000);
      if (!cookies) return "Cleared.";
      const [only, second] = cookies.map(cookieLine);
      if (!second) return only ?? "No cookies.";
      return fitLines(cookies.map(cookieLine), (count) => `${count} more cookies left out; get by url and name`);
    },
    workflow: "not recorded",
  }),
};
