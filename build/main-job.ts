// What every way of installing Pilothouse must be able to do. Between them, the steps need each native package, each
// thread and each file that the bundles load.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Client } from "@modelcontextprotocol/client";
import { Transformer } from "@napi-rs/image";
import { LOOPBACK } from "../main/contract/address";
import { docx, pdf, xlsx } from "../test/documents/files";

/** Makes one call, and gives its reply with a line that begins `Picture:` for each picture. Throws if the call fails. */
export type Call = (tool: string, args: object) => Promise<string>;

interface Sample {
  name: string;
  body: Buffer | string;
  reads: RegExp;
}

const PICTURE = /^Picture:/m;

function samples(): Sample[] {
  const grey = (): Transformer => Transformer.fromRgbaPixels(Buffer.alloc(64 * 64 * 4, 200), 64, 64);
  return [
    { name: "dues.pdf", body: pdf([["Harbour dues for May"]]), reads: /Harbour dues for May/ },
    { name: "scan.pdf", body: pdf(["scan"]), reads: PICTURE },
    { name: "Færge liste 港.csv", body: "port;fee\r\nTromsø;12\r\n", reads: /Tromsø \| 12/ },
    { name: "fees.xlsx", body: xlsx({ Fees: [["Pilotage", 340]] }), reads: /Pilotage \| 340/ },
    { name: "notice.docx", body: docx(["# Notice", "The lock is closed."]), reads: /The lock is closed/ },
    { name: "tides.json", body: '{"high": "06:12"}', reads: /06:12/ },
    { name: "log.txt", body: "Wind from the west\r\n", reads: /Wind from the west/ },
    { name: "flag.png", body: grey().pngSync(), reads: PICTURE },
    { name: "flag.jpg", body: grey().jpegSync(), reads: PICTURE },
    { name: "flag.webp", body: grey().webpSync(), reads: PICTURE },
  ];
}

function frontPage(files: Sample[]): string {
  const links = files.map(({ name }, index) => `<a href="/${index}" download="${name}">Get</a>`);
  return `<!doctype html><meta charset="utf-8"><title>Harbour</title><h1>Ahoy</h1>
    <label>Vessel <input id="vessel"></label>
    <button onclick="berth.textContent = 'Berth 7 for ' + vessel.value">Find</button><p id="berth"></p>${links.join(" ")}`;
}

export function overMcp(client: Client): Call {
  return async (name, args) => {
    const { content, isError } = await client.callTool({ name, arguments: { ...args } });
    const reply = content.map((part) => (part.type === "text" ? part.text : "Picture:")).join("\n");
    assert(!isError, `${name} failed: ${reply}`);
    return reply;
  };
}

/** Reads a page, runs scripts, and reads each kind of document. Gives the names of the files that it read. */
export async function doMainJob(call: Call, group: string): Promise<string[]> {
  const files = samples();
  const site = createServer(({ url = "/" }, response) => {
    const file = url === "/" ? undefined : files[Number(url.slice(1))];
    const type = file?.name.endsWith(".pdf") ? "application/pdf" : file ? "application/octet-stream" : "text/html";
    response.setHeader("content-type", type).end(file?.body ?? frontPage(files));
  });
  await once(site.listen(0, LOOPBACK), "listening");
  const url = `http://${LOOPBACK}:${(site.address() as AddressInfo).port}/`;
  const expect = async (tool: string, args: object, reply: RegExp): Promise<void> =>
    assert.match(await call(tool, { group, ...args }), reply);
  const run = (code: string, reply: RegExp): Promise<void> => expect("browser_run", { code }, reply);
  try {
    await expect("browser_open", { url }, /Ahoy/);
    await expect("browser_screenshot", {}, PICTURE);
    await run(
      `await page.getByLabel("Vessel").fill("Måke");
       await page.getByRole("button", { name: "Find" }).click();
       return (await page.innerText("#berth")).toUpperCase();`,
      /BERTH 7 FOR MÅKE/,
    );
    await run(
      `const paths = [];
       for (const link of await page.getByRole("link").all()) {
         const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
         paths.push(await download.path());
       }
       return "saved " + paths.filter(Boolean).length;`,
      new RegExp(`saved ${files.length}`),
    );
    for (const { name, reads } of files) await expect("browser_snapshot", { file: name }, reads);
    await run(`return "fee " + (await page.file("fees.xlsx").rows())[0][1] * 2;`, /fee 680/);
    await run(`return "printed " + (await (await page.pdf()).text()).includes("Berth 7");`, /printed true/);
    await expect("browser_navigate", { url: `${url}0` }, /Harbour dues for May/);
    return files.map(({ name }) => name);
  } finally {
    site.close().closeAllConnections();
  }
}
