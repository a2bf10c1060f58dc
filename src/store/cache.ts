import type Keyv from "keyv";

/** Holds only what may be lost: fetched pages, link results and paid model answers. */
export type Cache = {
  /** The stored value, or else what `make` gives, kept for `seconds`. */
  remember<T>(key: string, seconds: number, make: () => Promise<T>): Promise<T>;
  close(): Promise<void>;
};

type Opened = { keyv: Keyv; prune(): Promise<unknown> };

const PRUNE_EVERY_MS = 6 * 60 * 60 * 1000;

async function openKeyv(file: string, onError: (error: unknown) => void): Promise<Opened> {
  const [{ default: Keyv }, { default: KeyvSqlite }] = await Promise.all([
    import("keyv"),
    import("@keyv/sqlite"),
  ]);
  const store = new KeyvSqlite({ uri: `sqlite://${file}`, busyTimeout: 2000 });
  return {
    keyv: new Keyv({ store }).on("error", onError),
    // Keyv removes an expired row only when it is asked for again, which most never are.
    prune: () => store.query("delete from keyv where json_extract(value, '$.expires') < ?", Date.now()),
  };
}

/** It opens at first use, and a cache that fails only costs the work that it would have saved. */
export function openCache(file: string, onError: (error: unknown) => void): Cache {
  let opening: Promise<Opened> | undefined;
  let prunedAt = 0;
  return {
    async remember<T>(key: string, seconds: number, make: () => Promise<T>): Promise<T> {
      opening ??= openKeyv(file, onError);
      const { keyv, prune } = await opening;
      if (Date.now() - prunedAt > PRUNE_EVERY_MS) {
        prunedAt = Date.now();
        await prune().catch(onError);
      }
      const kept = await keyv.get<T>(key).catch(onError);
      if (kept !== undefined) return kept;
      const value = await make();
      await keyv.set(key, value, seconds * 1000).catch(onError);
      return value;
    },
    async close() {
      await (await opening)?.keyv.disconnect().catch(onError);
    },
  };
}
