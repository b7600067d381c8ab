import type { SiteFileInfo } from "../../main/contract/dashboard/scripts";
import { host } from "../host/connection";
import { live } from "../host/live";

export const useSiteFiles = live("scripts.changed", () => host.invoke("scripts.list", {}));
export const useGuidance = live("scripts.guidanceChanged", () => host.invoke("scripts.guidance", {}));
export const useSync = live("sync.changed", () => host.invoke("sync.status", {}));

export const fileNameOf = ({ name }: SiteFileInfo): string => name.replace(/^\w+\//, "");
export const routeOf = ({ route }: SiteFileInfo): string => `/${route.join("/")}`;
