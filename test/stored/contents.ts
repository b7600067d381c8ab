import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { readDeviceFile } from "../../main/store/files/device-file";
import { readHoldsFile } from "../../main/store/files/holds-file";
import { openStore, type Store } from "../../main/store/store";
import { readTraceFile } from "../../main/workflows/documents";
import { BatchKey } from "../../main/workflows/rows/batch-key";

const ALL = { limit: 500 };

/** What the person has set up or finished, and must never lose. */
async function workIn({ home, ...store }: Store, tokens: string[]) {
  const runs = store.runs.list(ALL).items.map(async ({ summary }) => {
    const path = store.runs.pathOf(summary.id);
    const trace = await readTraceFile(path);
    const picture = trace.final?.screenshot && hashOf(readFileSync(join(path, "..", trace.final.screenshot)));
    return { summary, path: relative(home, path).replaceAll("\\", "/"), trace, picture };
  });
  return {
    tokens: tokens.map(
      (token) => (store.agents.findByToken(token) ?? store.browsers.findByToken(token))?.id ?? "revoked",
    ),
    agents: store.agents.list(),
    browsers: store.browsers.list(),
    settings: store.settings.get(),
    secrets: store.secrets.list().map((secret) => ({ ...secret, value: store.secrets.reveal(secret.name) })),
    uploadFolders: store.uploadFolders.list(),
    siteFiles: store.siteFiles.list().map((file) => ({
      ...file,
      history: store.siteFiles
        .history(file.path)
        .map((each) => [each, store.siteFiles.contentAt(file.path, each.version)]),
    })),
    sync: [store.syncState.choice(), store.syncState.list()],
    workflows: store.workflows.list().map(({ workflow }) => workflow),
    runs: await Promise.all(runs),
    keys: store.vault.values().sort(),
    holds: readHoldsFile(home),
    devicePort: readDeviceFile(home)?.port,
  };
}

async function historyIn({ log, gallery, conversations, tasks, pictures }: Store) {
  const screenshots = (await gallery.list(ALL)).items.map(async (each) => [
    each,
    hashOf(await gallery.original(each.id)),
  ]);
  const replays = tasks.list(ALL).items.map(async (task) => {
    const shown = pictures.of(task.id, 0).items.map(async (each) => [each, hashOf(await pictures.jpeg(each.id))]);
    return [task, await Promise.all(shown)];
  });
  return {
    tasks: await Promise.all(replays),
    log: log.listDetails(ALL).items,
    screenshots: await Promise.all(screenshots),
    conversations: conversations.list().map((state) => [state, conversations.items(state.id)]),
  };
}

function unattendedIn({ schedules, batches, notices, workflowApprovals, vault }: Store) {
  return {
    schedules: schedules.list().map((schedule) => ({
      ...schedule,
      secrets: schedule.secretParams.map((name) => vault.get(`schedule:${schedule.id}:${name}`)?.value),
    })),
    batches: batches.list().map((batch) => {
      const key = BatchKey.find(vault, batch.id);
      const rows = batches.rows(batch.id).map((row) => ({ ...row, values: key?.open(row.sealed) }));
      return { ...batch, params: key?.open(batch.sealedParams), rows };
    }),
    notices: notices.list(),
    approvals: workflowApprovals.list(),
  };
}

const hashOf = (bytes: Buffer) => createHash("sha256").update(bytes).digest("hex");

/** All that a data folder holds, as JSON. */
export async function contentsOf(home: string, tokens: string[]) {
  const store = openStore(home);
  try {
    await store.vault.unlock(undefined);
    const [work, history] = [await workIn(store, tokens), await historyIn(store)];
    return JSON.parse(
      JSON.stringify({ work, history, unattended: unattendedIn(store), troubles: store.troubles.list() }),
    );
  } finally {
    await store.close();
  }
}
