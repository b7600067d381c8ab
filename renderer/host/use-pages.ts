import { useCallback, useEffect, useRef, useState } from "react";
import { messageOf } from "../../main/contract/errors";
import { useConnection } from "./connection";

export interface Page<Item> {
  items: Item[];
  more: boolean;
}

export interface Pages<Item> extends Page<Item> {
  /** False until the first answer. After that, the old list stays up while a new one loads. */
  loaded: boolean;
  error?: string;
  loadMore: () => void;
  reload: () => void;
  /** Applies a change that the host announced. */
  change: (update: (page: Page<Item>) => Page<Item>) => void;
}

/** Adds rows to a list that runs newest first, leaving out those that it has. */
export function withNewer<Item extends { id: number }>(page: Page<Item>, newestFirst: Item[]): Page<Item> {
  const newest = page.items[0]?.id ?? 0;
  const fresh = newestFirst.filter(({ id }) => id > newest);
  return fresh.length === 0 ? page : { ...page, items: fresh.concat(page.items) };
}

/** A list that loads a page at a time, newest first. It starts afresh when `fetchPage` changes. */
export function usePages<Item extends { id: number }>(
  fetchPage: (before?: number) => Promise<Page<Item>>,
): Pages<Item> {
  const [page, setPage] = useState<Page<Item>>();
  const [error, setError] = useState<string>();
  const ready = useConnection() === "ready";
  /** The request under way, and the changes announced since, which its answer may not hold. */
  const loading = useRef<{ missed: ((page: Page<Item>) => Page<Item>)[] }>(undefined);

  const load = useCallback(
    async (before?: number): Promise<void> => {
      const request: NonNullable<typeof loading.current> = { missed: [] };
      loading.current = request;
      try {
        const next = await fetchPage(before);
        if (loading.current !== request) return;
        setError(undefined);
        if (before === undefined) setPage(request.missed.reduce((list, update) => update(list), next));
        else
          setPage((list) =>
            list?.items.at(-1)?.id === before ? { ...next, items: list.items.concat(next.items) } : list,
          );
      } catch (failure) {
        if (loading.current === request) setError(messageOf(failure));
      } finally {
        if (loading.current === request) loading.current = undefined;
      }
    },
    [fetchPage],
  );

  useEffect(() => {
    if (ready) void load();
  }, [load, ready]);

  return {
    items: page?.items ?? [],
    more: page?.more ?? false,
    loaded: page !== undefined,
    // The shell already says so when the connection is down.
    error: ready ? error : undefined,
    reload: () => void load(),
    loadMore(): void {
      if (ready && page?.more && !loading.current && !error) void load(page.items.at(-1)?.id);
    },
    change(update): void {
      loading.current?.missed.push(update);
      setPage((list) => list && update(list));
    },
  };
}
