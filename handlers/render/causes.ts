import type { Block } from "../../src/domain/block.js";
import type { BlockCode } from "../../src/domain/words.js";

/** Each cause that the owner has words for, with how Node and its HTTP client report it. The first match counts. */
const OF_NETWORK = {
  proxy: /\bproxy\b|\bsocks/i,
  name: /ENOTFOUND/,
  offline: /EAI_AGAIN|ENETUNREACH|ENETDOWN/,
  refused: /ECONNREFUSED/,
  silent: /ETIMEDOUT|EHOSTUNREACH|timed? ?out/i,
  cut: /ECONNRESET|EPIPE|other side closed|terminated|hang up|disconnected/i,
  certificate: /certificate/i,
  connection: /^/,
};

const OF_DISK = {
  forbidden: /^(EACCES|EPERM)/,
  missing: /^(ENOENT|ENOTDIR)/,
  locked: /^EBUSY/,
  disk: /^E[A-Z]+:/,
};

const CAUSES: Partial<Record<BlockCode, Record<string, RegExp>>> = {
  "address-unreachable": OF_NETWORK,
  "link-unreachable": OF_NETWORK,
  "source-file-unreadable": OF_DISK,
  "history-folder-unreadable": OF_DISK,
  "ops-log-rules-unreadable": OF_DISK,
};

/** Names the cause of a block that holds a system's own error. The block keeps that error, for the log and exports. */
export function kindOfCause({ code, values: { cause = "" } }: Block): string | undefined {
  return Object.entries(CAUSES[code] ?? {}).find(([, report]) => report.test(cause))?.[0];
}
