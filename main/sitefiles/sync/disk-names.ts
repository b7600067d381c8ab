// A file's name in the synced folder, which is the same, and legal, on every system.
import { decodeSegment, parameterOf, percentEncoded } from "../../contract/site-files/routes";
import { readPath, type SitePath } from "../../contract/site-files/site-paths";
import { DEVICE_NAME } from "../../store/files/device-names";
import { hashOf } from "../text";

const MOST_BYTES = 120;
const SHORTENED = /~[\da-f]{12}(\.js|\.css)?$/;
/** What Windows forbids, and a leading dot, which hides a file and makes `..`. */
const ILLEGAL = /[<>:"/\\|?*\p{Cc}\p{Cs}]|^[. ]|[. ]$/gu;

function legal(name: string): string {
  const escaped = name
    .replace(ILLEGAL, percentEncoded)
    .replace(DEVICE_NAME, (device) => device.replace(/./, percentEncoded));
  if (Buffer.byteLength(escaped) <= MOST_BYTES) return escaped;
  return `${[...escaped].slice(0, 24).join("")}~${hashOf(name).slice(0, 12)}${/\.(js|css)$/.exec(name)?.[0] ?? ""}`;
}

/** Windows and macOS ignore case and URLs do not, so `Cart` becomes `!cart`. A `+` is a route's wildcard. */
function segmentOnDisk(segment: string): string {
  if (parameterOf(segment)) return legal(segment);
  // macOS also treats the composed and decomposed forms of a letter as the same name.
  const composed = segment === segment.normalize() ? segment : segment.replace(/\P{ASCII}/gu, percentEncoded);
  const escaped = composed
    .replace(/[!+]|(?![A-Z])\p{Changes_When_Casefolded}|^(?=(scripts|styles|node_modules)$)./gu, percentEncoded)
    .replace(/%[\dA-F]{2}|[A-Z]/g, (match) => (match.length > 1 ? match : `!${match.toLowerCase()}`));
  return legal(escaped.replaceAll("*", "+"));
}

/** With forward slashes, from the synced folder. */
export function diskPathOf({ site, route, name }: Pick<SitePath, "site" | "route" | "name">): string {
  const host = legal(site.replaceAll("*", "+").replace(/:(?=[\d+]+$)/, "@"));
  const names = name.replaceAll("%", "%25").split("/");
  return [host, ...route.map(segmentOnDisk), ...names.map(legal)].join("/");
}

/** The path of a file that turned up in the folder. A shortened name cannot be read back. */
export function sitePathOf(diskPath: string): SitePath | undefined {
  const [host = "", ...segments] = diskPath.split("/");
  if ([host, ...segments].some((segment) => SHORTENED.test(segment))) return undefined;
  const names = segments.splice(-2).map(decodeSegment);
  const route = segments.map((segment) =>
    segment.replaceAll("+", "*").replace(/!([a-z])/g, (_, letter: string) => letter.toUpperCase()),
  );
  const site = decodeSegment(host).replace("@", ":").replaceAll("+", "*");
  if ([site, ...names].some((part) => part.includes("/") || part === "..")) return undefined;
  const place = readPath(`/${[site, ...route, ...names].join("/")}`);
  return place?.kind === "script" || place?.kind === "style" ? place : undefined;
}
