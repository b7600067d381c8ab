// An Office file is a zip of XML parts.
import { type UnzipFileInfo, type Unzipped, unzipSync, zipSync } from "fflate";
import { ToolError } from "../../contract/errors";
import { MOST_UNPACKED_BYTES } from "../limits";

/** No part is unpacked past the size that it declares, so the parsers never meet a zip bomb. */
export function xmlParts(bytes: Uint8Array): Unzipped {
  const isXml = ({ name }: UnzipFileInfo): boolean => /\.(xml|rels)$/i.test(name);
  let unpacked = 0;
  const measure = (part: UnzipFileInfo): false => {
    if (isXml(part)) unpacked += Math.max(part.size, part.originalSize);
    return false;
  };
  unzipSync(bytes, { filter: measure });
  if (unpacked > MOST_UNPACKED_BYTES)
    throw new ToolError("too_large", `it unpacks to over ${MOST_UNPACKED_BYTES / 2 ** 20} MB`);
  return unzipSync(bytes, { filter: isXml });
}

/** Uncompressed. */
export function archiveOf(parts: Unzipped): Uint8Array<ArrayBuffer> {
  return new Uint8Array(zipSync(parts, { level: 0 }));
}
