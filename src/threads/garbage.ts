// On a machine with much memory, V8 lets garbage grow to four times what is in use. These flags hold for every thread.
import { setFlagsFromString } from "node:v8";

/** A changed flag makes V8 refuse the libraries that the build compiled, so the start goes first. */
const AFTER_MS = 2000;

/** A desk runs for months, and should stay small. */
export function collectGarbageSooner(): void {
  setTimeout(() => setFlagsFromString("--heap-growing-percent=30"), AFTER_MS).unref();
}

/** It is a tenth slower, and takes a fifth less memory. */
export async function inLittleMemory<T>(work: () => Promise<T>): Promise<T> {
  setFlagsFromString("--optimize-for-size");
  try {
    return await work();
  } finally {
    setFlagsFromString("--no-optimize-for-size");
  }
}
