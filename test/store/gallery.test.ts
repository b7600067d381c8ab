import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openStore } from "../../main/store/store";
import { scratchFolder } from "../support/host";
import { describeImage, twoTonePng } from "../support/host-images";

const about = { at: 1, agentId: "a", agentName: "A", group: "g", url: "", title: "", width: 960, height: 2400 };

test("keeps the original across a restart, makes a thumbnail, and deletes both", async () => {
  const home = scratchFolder();
  const png = await twoTonePng(960, 2400);
  const store = openStore(home);
  const id = store.gallery.add(png.toString("base64"), about);
  await store.close();

  const { gallery } = openStore(home);
  expect(await gallery.list({ limit: 10 })).toEqual({ items: [{ ...about, id, bytes: png.length }], more: false });
  expect((await gallery.original(id)).equals(png)).toBe(true);
  expect(await describeImage(await gallery.thumbnail(id))).toEqual({
    width: 480,
    height: 300,
    format: "jpeg",
    topLeft: "red",
  });

  await gallery.delete(id);
  expect(readdirSync(join(home, "screenshots"))).toEqual([]);
  await expect(gallery.thumbnail(id)).rejects.toThrow("deleted");
  // The log still points at the old id.
  const later = openStore(home);
  expect(later.gallery.add(png.toString("base64"), about)).toBe(id + 1);
  await later.close();
});
