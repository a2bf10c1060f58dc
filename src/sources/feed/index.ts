import type { SourceKind } from "../reader.js";
import { fromDocument } from "../reading.js";

export const feed: SourceKind = { kind: "feed", limit: 24, read: fromDocument("feed") };
