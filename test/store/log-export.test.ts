import { expect, test } from "vitest";
import { toCsv } from "../../main/store/csv";
import { exportPart } from "../../main/store/log-export";
import { openStore } from "../../main/store/store";
import { scratchFolder } from "../support/host";

test("cells that start like a formula stay text, and numbers stay numbers", () => {
  expect(toCsv([["=1+1", "+A1", "@SUM(A1)", "-A1", "\t=1", "-5.5", -3, undefined, "a;=1", 'two\n"lines"']])).toBe(
    `\ufeff'=1+1,'+A1,'@SUM(A1),'-A1,"'\t=1",-5.5,-3,,"a;=1","two\n""lines"""\r\n`,
  );
});

test("an entry is exported with its arguments and result, and an empty log is still a whole file", () => {
  const { log } = openStore(scratchFolder());
  expect(JSON.parse(exportPart(log, { format: "json" }).text)).toEqual([]);
  const entry = {
    at: Date.UTC(2026, 4, 1, 9, 30),
    agentId: "a",
    agentName: "Cursor",
    tool: "browser_click",
    target: "=1+1",
    outcome: "ok",
    durationMs: 4.5,
    args: { ref: "e1" },
    result: "Größe, 港",
    acted: [],
  } as const;
  log.add(entry);
  expect(JSON.parse(exportPart(log, { format: "json" }).text)).toEqual([{ ...entry, id: 1 }]);
  expect(exportPart(log, { format: "csv" }).text.split("\r\n")).toEqual([
    "\ufeffTime (UTC),Agent,Tool,Group,Target,Site,Page,Outcome,Error,Milliseconds,Arguments,Result",
    `2026-05-01 09:30:00,Cursor,browser_click,,'=1+1,,,ok,,4.5,"{""ref"":""e1""}","Größe, 港"`,
    "",
  ]);
});
