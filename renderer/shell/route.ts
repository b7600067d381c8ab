import { useSyncExternalStore } from "react";

export function linkTo(path: string, params?: Record<string, string>): string {
  return params ? `#/${path}?${new URLSearchParams(params)}` : `#/${path}`;
}

export function goTo(path: string, params?: Record<string, string>): void {
  location.hash = linkTo(path, params);
}

/** What the link to this screen asked for. A screen starts afresh when its address changes. */
export function routeParam(name: string): string | undefined {
  return new URLSearchParams(location.hash.split("?")[1]).get(name) ?? undefined;
}

function subscribe(listener: () => void): () => void {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

export function useRoute(): { address: string; path: string } {
  const address = useSyncExternalStore(subscribe, () => location.hash);
  return { address, path: address.slice(2).replace(/\?.*/, "") };
}
