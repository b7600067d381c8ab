import { Transformer } from "@napi-rs/image";

/** A PNG whose top half is red and whose bottom half is blue. */
export async function twoTonePng(width: number, height: number) {
  const pixels = Buffer.alloc(width * height * 4, Buffer.from([0, 0, 255, 255]));
  pixels.fill(Buffer.from([255, 0, 0, 255]), 0, width * Math.floor(height / 2) * 4);
  return Transformer.fromRgbaPixels(pixels, width, height).png();
}

export async function describeImage(image: Buffer | string) {
  const bytes = typeof image === "string" ? Buffer.from(image, "base64") : image;
  const { width, height, format } = await new Transformer(bytes).metadata();
  const [red = 0, , blue = 0] = await new Transformer(bytes).rawPixels();
  return { width, height, format, topLeft: red > blue ? "red" : "blue" };
}
