export async function bitmapOf(dataUrl: string): Promise<ImageBitmap> {
  return createImageBitmap(await (await fetch(dataUrl)).blob());
}

export async function dataUrlOf(canvas: OffscreenCanvas, format: "png" | "jpeg"): Promise<string> {
  const blob = await canvas.convertToBlob({ type: `image/${format}`, quality: 0.7 });
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.readAsDataURL(blob);
  });
}
