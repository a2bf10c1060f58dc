// On a machine with much memory, V8 lets garbage grow to four times what is in use. These flags hold for every thread.
import { setFlagsFromString } from "node:v8";

/**
 * The flag is set only once the desk has started, because a changed flag makes V8 refuse the libraries that the build
 * compiled.
 */
const AFTER_MS = 2000;

/** Makes V8 collect garbage sooner, since a desk runs for months and should stay small. */
export function collectGarbageSooner(): void {
  setTimeout(() => setFlagsFromString("--heap-growing-percent=30"), AFTER_MS).unref();
}

/** Runs work with V8 set to save memory. It is then a tenth slower, and takes a fifth less memory. */
export async function inLittleMemory<T>(work: () => Promise<T>): Promise<T> {
  setFlagsFromString("--optimize-for-size");
  try {
    return await work();
  } finally {
    setFlagsFromString("--no-optimize-for-size");
  }
}

/**
 * Has this thread return all the memory that it can, as it would by itself only after many idle seconds. The inspector
 * is Node's one way to ask for that, and no port is opened for it.
 */
export async function returnMemory(): Promise<void> {
  const session = new (await import("node:inspector/promises")).Session();
  session.connect();
  await session.post("HeapProfiler.collectGarbage");
  session.disconnect();
}
