// Reading and uploading downloads, and saving a page among them.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { scratchFolder, startTestHost, type TestAgent, type TestHost } from "../support/host";
import { docx, lockedPdf, upTo, xlsx } from "./files";
import { type DocumentSite, INVOICE, startDocumentSite } from "./site";

let host: TestHost;
let agent: TestAgent;
let other: TestAgent;
let site: DocumentSite;

const UPLOAD = `<input type="file" aria-label="File" onchange="files[0].text().then((it) => { out.textContent = 'Got ' + it.slice(0, 8); })"><p id="out"></p>`;
const ORDERS = `id,country,total\n${upTo(900)
  .map((n) => `${n},${n === 777 ? "Kenya" : "Chile"},${n}.50`)
  .join("\n")}`;

beforeAll(async () => {
  [host, site] = await Promise.all([startTestHost(), startDocumentSite()]);
  [agent, other] = [await host.pair("Reader"), await host.pair("Other")];
  for (const each of [agent, other]) await each.call("open", { url: site.page(UPLOAD) });
});
afterAll(() => Promise.all([host.close(), site.close()]));

async function offer(name: string, file: Buffer | string) {
  site.files[name] = file;
  await agent.call("navigate", { url: site.page(`<a href="/get/${name}">Get</a>${UPLOAD}`) });
}
async function download(name: string, file: Buffer | string) {
  await offer(name, file);
  const [told = "", ...look] = (await agent.call("click", { selector: "text=Get" })).split("\n");
  return { path: told.replace(/^Downloaded ".*?" to /, ""), look: look.join("\n") };
}
const run = async (code: string) => (await agent.call("run", { code })).split("Output:\n")[1];
const GET = `const [file] = await Promise.all([page.waitForEvent("download"), page.click("text=Get")]);`;

test("a download has a first look, and file reads on with find and cursor", async () => {
  const { path, look } = await download("orders.csv", ORDERS);
  expect(look).toMatch(
    /^\(Document: CSV, 901 rows\)\nid \| country \| total\n1 \| Chile \| 1.50\n(.*\n){4}\(Not shown: 895 more lines; use browser_snapshot with file.\)$/,
  );
  expect(await agent.call("snapshot", { file: "orders.csv", find: "kenya" })).toBe(
    "id | country | total\n777 | Kenya | 777.50",
  );
  expect(await agent.call("snapshot", { file: path, find: "peru" })).toBe('Nothing in the file mentions "peru".');
  let text = await agent.call("snapshot", { file: path });
  const ids: string[] = [];
  for (;;) {
    ids.push(...(text.match(/^\d+/gm) ?? []));
    const cursor = /cursor "(.+?)"/.exec(text)?.[1];
    if (!cursor) break;
    text = await agent.call("snapshot", { cursor });
  }
  expect(ids).toEqual(upTo(900).map(String));
});

test("each format is read", async () => {
  expect(
    (
      await download(
        "a.xlsx",
        xlsx({
          Fees: [
            ["Boat", "Due"],
            ["Auk", { day: 45000 }],
          ],
        }),
      )
    ).look,
  ).toBe("(Document: XLSX, 2 rows)\n# Fees\nBoat | Due\nAuk | 2023-03-15\n(end of document)");
  expect((await download("a.docx", docx(["# Terms", "Pay soon."]))).look).toBe(
    "(Document: DOCX)\n# Terms\nPay soon.\n(end of document)",
  );
  await download("a.pdf", INVOICE);
  expect(await agent.call("snapshot", { file: "a.pdf", find: "Dredging" })).toBe("(Page 6)\nDredging 7318.40");
});

test("one that cannot be read is still downloaded, and says why", async () => {
  expect((await download("locked.pdf", lockedPdf())).look).toContain("it is encrypted with a password");
  await expect(agent.call("snapshot", { file: "locked.pdf" })).rejects.toThrow(
    '"locked.pdf" cannot be read: it is encrypted',
  );
});

test("an agent uploads its own download unasked, and no other agent reads or uploads it", async () => {
  const { path } = await download("mine.csv", "a,b\n1,2");
  expect(await agent.call("upload", { selector: "input", paths: [path] })).toContain("Got a,b 1,2");
  await expect(other.call("upload", { selector: "input", paths: [path] })).rejects.toThrow("another agent's download");
  for (const file of [path, "mine.csv"])
    await expect(other.call("snapshot", { file })).rejects.toThrow("is not a file that you downloaded");
});

test("file reads no other file, nor one that has taken a download's place", async () => {
  const { path } = await download("note.txt", "Mine");
  const elsewhere = join(scratchFolder(), "note.txt");
  writeFileSync(elsewhere, "Private");
  for (const file of [elsewhere, join(host.home, "pilothouse.db"), `${path}/../../pilothouse.db`])
    await expect(agent.call("snapshot", { file })).rejects.toThrow("is not a file that you downloaded");
  writeFileSync(path, "The person's own");
  await expect(agent.call("snapshot", { file: path })).rejects.toThrow("moved, changed or deleted");
  await expect(agent.call("upload", { selector: "input", paths: [path] })).rejects.toThrow("denied");
});

test("a script has a download's text and rows, and uploads it", async () => {
  await offer("script.csv", ORDERS);
  const code = `${GET} await page.setInputFiles("input", await file.path());
    return [(await file.rows())[777], (await file.text()).length, await page.innerText("#out")].join(" ")`;
  expect(await run(code)).toBe(`777,Kenya,777.50 ${ORDERS.length} Got id,count`);
  await offer("two.xlsx", xlsx({ North: [["a", 1]], South: [["b", 2]] }));
  expect(await run(`${GET} return (await file.rows({ sheet: "South" })).join()`)).toBe("b,2");
  await expect(run(`${GET} return file.rows()`)).rejects.toThrow(
    'several sheets; pass {sheet}, one of "North", "South"',
  );
});

test("a page is saved as a PDF, which can be read and uploaded", async () => {
  await agent.call("navigate", { url: site.page(`<h1>Tide table</h1>${UPLOAD}`) });
  const code = `const file = await page.pdf({ path: "tides.pdf", format: "A4" }); await page.setInputFiles("input", "tides.pdf");
    return [await page.innerText("#out"), await file.text()].join(" ")`;
  expect(await run(code)).toMatch(/^"?Got %PDF-1\.\d \(Page 1\)\nTide table/);
  expect(await agent.call("snapshot", { file: "Office.pdf", find: "tide" })).toBe("(Page 1)\nTide table");
});

async function printed(html: string) {
  await agent.call("navigate", { url: site.page(html) });
  const name = (await run("return (await page.pdf()).suggestedFilename()"))?.replaceAll('"', "");
  return (args = {}) => agent.call("snapshot", { file: name, ...args });
}

test("a PDF's table keeps its empty cells, also on a page with no header and no debit", async () => {
  const row = (...cells: string[]) =>
    `<tr>${cells.map((cell, at) => `<td align="${at < 2 ? "left" : "right"}">${cell}`).join("")}`;
  const read = await printed(`<h1>Statement</h1><table width="100%">${row("Date", "Text", "Debit", "Credit")}
    ${row("1 May", "Rent 2", "900.00", "")}${row("2 May", "Hire of<br>a boat", "", "1 200.00")}
    ${upTo(60)
      .map((n) => row("3 May", `Fare ${n}`, "", `${n}.50`))
      .join("")}</table>
    <p>One<p>Two<p>Three<p>Four<table width="50%">${row("Auk", "4")}${row("Tern", "5")}</table>`);
  const text = await read({ full: true });
  expect(text).toMatch(
    /Statement\nDate \| Text \| Debit \| Credit\n1 May \| Rent 2 \| 900.00 \|\n2 May \| Hire of \| \|\n\| a boat \| \| 1 200.00\n/,
  );
  expect(text).toMatch(/Four\nAuk \| 4\nTern \| 5$/);
  expect(await read({ find: "Fare 60" })).toBe("(Page 2)\n3 May | Fare 60 | | 60.50");
  expect(await read({ find: "Rent" })).toContain("Debit | Credit\n1 May");
});

const LEDGER = `<tr><th>Item<th>Debit<th>Credit<th>Balance<tr><td>Rent<td>800.00<td><td>12,095.50
  <tr><td colspan="4" style="text-align:left">A note<br>of<br>four<br>lines<tr><td>Pay<td><td>2,000.00<td>5.50`;

test.each([
  ["headers on the left", "table { width: 100% } th { text-align: left }"],
  ["centred headers", "table { width: 100% }"],
  ["little room", "table { font-size: 14px } td, th { padding: 2px 4px }"],
])("a PDF's table with %s keeps its columns past a note, and apart from the next table", async (_, style) => {
  const read = await printed(`<style>td + td { text-align: right } ${style}</style><table>${LEDGER}</table>
    <h2>Rates</h2><table style="width:70%"><tr><td>Savings<td>1.5%<tr><td>Loan<td>9.0%</table>`);
  expect((await read()).split("\n").filter((line) => line.includes("|"))).toEqual([
    "Item | Debit | Credit | Balance",
    "Rent | 800.00 | | 12,095.50",
    "Pay | | 2,000.00 | 5.50",
    "Savings | 1.5%",
    "Loan | 9.0%",
  ]);
  expect(await read({ find: "Loan 9.0%" })).toContain("Loan | 9.0%");
});

test("a PDF's justified prose is no table, and a raised digit does not join its number", async () => {
  const prose = "The harbour authority announced comprehensive infrastructure improvements throughout the waterfront";
  const read = await printed(
    `<p style="width:230px;text-align:justify">${prose}<p>10<sup>6</sup> for $19<sup>99</sup>`,
  );
  expect((await read()).replaceAll("\n", " ")).toContain(`${prose} 10^6 for $19^99`);
});

test("a PDF's right-to-left text reads in its order, and a justified line stays a line", async () => {
  const lines = ["שלום (עולם) Harbour Office Pro סוף.", "مرحبا بالعالم الكبير 45", "He said שלום עולם to me"];
  const read = await printed(`<meta charset="utf-8"><p dir="rtl">${lines[0]}<p dir="rtl">${lines[1]}<p>${lines[2]}
    <p style="text-align-last:justify">Far apart words</p><p>One<p>Two<p>Three<p>Four
    <table dir="rtl" width="100%"><tr><td>שם מלא<td>סכום<tr><td>דן כהן<td>50</table>`);
  expect(await read()).toContain(`${lines.join("\n")}\nFar apart words\n`);
  expect(await read()).toContain("סכום | שם מלא\n50 | דן כהן");
});

test("a secret is masked in a download, and a page that shows one is not saved", async () => {
  await agent.call("navigate", {
    url: site.page('<input type="password" aria-label="Password"><p>It is kittiwake-4471</p>'),
  });
  await agent.call("fill", { fields: [{ selector: "input", value: "kittiwake-4471" }] });
  await expect(run("await page.pdf()")).rejects.toThrow("the page shows a secret");
  expect((await download("keys.csv", "user,key\nann,kittiwake-4471")).look).toMatch(/ann \| (?!kitti)/);
  expect(await agent.call("snapshot", { file: "keys.csv", find: "kittiwake-4" })).toContain("Nothing in the file");
  expect(await run(`${GET} return [await file.text(), await file.rows()].join().includes("kitti")`)).toBe("false");
});
