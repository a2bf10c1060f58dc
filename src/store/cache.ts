import type Keyv from "keyv";

/** Holds only what may be lost: fetched pages, link results and paid model answers. */
export type Cache = {
  /** The stored value, or else what `make` gives, kept for `seconds`. */
  remember<T>(key: string, seconds: number, make: () => Promise<T>): Promise<T>;
  close(): Promise<void>;
};

async function openKeyv(file: string, onError: (error: unknown) => void): Promise<Keyv> {
  const [{ default: Keyv }, { default: KeyvSqlite }] = await Promise.all([
    import("keyv"),
    import("@keyv/sqlite"),
  ]);
  return new Keyv({ store: new KeyvSqlite({ uri: `sqlite://${file}` }) }).on("error", onError);
}

/** It opens at first use, and a cache that fails only costs the work that it would have saved. */
export function openCache(file: string, onError: (error: unknown) => void): Cache {
  let opening: Promise<Keyv> | undefined;
  return {
    async remember<T>(key: string, seconds: number, make: () => Promise<T>): Promise<T> {
      opening ??= openKeyv(file, onError);
      const keyv = await opening;
      const kept = await keyv.get<T>(key).catch(onError);
      if (kept !== undefined) return kept;
      const value = await make();
      await keyv.set(key, value, seconds * 1000).catch(onError);
      return value;
    },
    async close() {
      await (await opening)?.disconnect().catch(onError);
    },
  };
}
