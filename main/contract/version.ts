import { version } from "../../package.json";

export const VERSION: string = version;

/**
 * Of what our own parts say to each other: the host, the extension and the commands. An update leaves the old ones
 * running, so raise it in a release that they would misunderstand.
 */
export const REVISION = 2;
