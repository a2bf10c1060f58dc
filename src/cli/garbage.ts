import { setFlagsFromString } from "node:v8";

/** A changed flag makes V8 refuse the libraries that the build compiled, so the start goes first. */
const AFTER_MS = 2000;

/** On a machine with much memory, V8 lets garbage grow to four times what is in use. A desk runs for months, and should stay small. */
export function collectGarbageSooner(): void {
  setTimeout(() => setFlagsFromString("--optimize-for-size"), AFTER_MS).unref();
}
