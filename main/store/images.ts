import { ToolError } from "../contract/errors";

export interface Size {
  width: number;
  height: number;
}

const THUMBNAIL: Size = { width: 480, height: 300 };
const MOST_TILE_BYTES = 1_000_000;

/** Read from the header, with no decoding. */
export function pngSize(base64: string): Size {
  const header = Buffer.from(base64.slice(0, 32), "base64");
  if (header.length < 24 || header.toString("latin1", 1, 4) !== "PNG") {
    throw new ToolError("internal", "the browser sent a screenshot that is not a PNG; try again");
  }
  return { width: header.readUInt32BE(16), height: header.readUInt32BE(20) };
}

/** Scales a PNG to `size`, and cuts the top `shownHeight` of that into JPEGs at most `tileHeight` tall. */
export async function jpegTiles(png: Buffer, size: Size, shownHeight: number, tileHeight: number): Promise<Buffer[]> {
  // Loaded on first use: most screenshots pass through untouched.
  const { Transformer } = await import("@napi-rs/image");
  // A bitmap in between, so that the PNG is decoded and scaled only once.
  const bitmap = await new Transformer(png).fastResize({ width: size.width, height: size.height }).bmp();
  const tops = Array.from({ length: Math.ceil(shownHeight / tileHeight) }, (_, index) => index * tileHeight);
  return Promise.all(
    tops.map(async (top) => {
      const encode = (quality: number): Promise<Buffer> =>
        new Transformer(bitmap).crop(0, top, size.width, Math.min(tileHeight, shownHeight - top)).jpeg(quality);
      const tile = await encode(80);
      return tile.length > MOST_TILE_BYTES ? encode(40) : tile;
    }),
  );
}

export async function thumbnailOf(png: Buffer): Promise<Buffer> {
  const original = pngSize(png.toString("base64", 0, 24));
  const width = Math.min(THUMBNAIL.width, original.width);
  const height = Math.max(1, Math.round((original.height * width) / original.width));
  return Buffer.concat(await jpegTiles(png, { width, height }, Math.min(height, THUMBNAIL.height), THUMBNAIL.height));
}
