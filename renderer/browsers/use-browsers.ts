import { host } from "../host/connection";
import { live } from "../host/live";

export const useBrowsers = live("browsers.changed", () => host.invoke("browsers.list", {}));
