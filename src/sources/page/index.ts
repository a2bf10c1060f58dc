import type { SourceKind } from "../reader.js";
import { fromDocument } from "../reading.js";

export const page: SourceKind = { kind: "page", once: true, limit: 4, read: fromDocument("page") };
