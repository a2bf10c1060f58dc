import type { SourceKind } from "../reader.js";
import { fromDocument } from "../reading.js";

export const jsonl: SourceKind = { kind: "jsonl", read: fromDocument("jsonl") };
