/** An intent of format 004 and before. */
export type Intent = { type: string; [field: string]: unknown };

type Fields = Record<string, unknown>;

const renamed: Record<string, string> = {
  unclear: "complain",
  "list-topics": "topics",
  "show-topic": "show",
  "show-sources": "evidence",
  "list-sources": "sources",
  "show-taste": "taste",
  "add-source": "follow",
  approve: "write",
  "go-back": "undo",
  "show-changes": "changes",
  "ask-text": "edit",
  "edit-text": "edit",
  "set-targets": "targets",
  withdraw: "take-down",
  "posted-by-hand": "posted-myself",
  "why-not": "why",
  resume: "retry-work",
  unpause: "resume",
  "offer-publish": "publish",
  "offer-retry": "retry",
  "offer-follow": "follow",
  "offer-forget": "forget",
};

const forSourceState: Record<string, string> = {
  paused: "mute-source",
  active: "unmute-source",
  removed: "remove-source",
};

function fromAmendment({ setting, value, remember, section, forget }: Fields): Fields {
  if (setting) return { type: "set", key: setting, value: String(value ?? "none") };
  return remember ? { type: "remember", line: remember, section } : { type: "forget-line", line: forget };
}

export function toRequest({ type, ...fields }: Intent): Fields {
  const { wanted, state, confirmed, confirm: _confirm, as_note, caption: _caption, ...rest } = fields;
  switch (type) {
    case "confirm":
      return toRequest(fields.intent as Intent);
    case "amend":
      return fromAmendment(fields.amendment as Fields);
    case "set-target":
      return { type: wanted ? "add-target" : "drop-target", ...rest };
    case "set-source":
      return { type: forSourceState[String(state)], ...rest };
    case "search-moltbook":
      return { type: "search-site", kind: "moltbook", ...rest };
    case "file-mistake":
      return { type: "complain", complaint: { key: "file-mistake" }, ...rest };
    case "forget-note":
      return { type, ...rest, whole_file: confirmed === "file" };
    default:
      return { type: as_note ? "note" : (renamed[type] ?? type), ...rest };
  }
}

/** What a model had asked for, and was still to be put to the owner, stays the model's. */
export function toSteps(intent: Intent, agreed: boolean): Fields[] {
  if (intent.type === "several") return (intent.intents as Intent[]).flatMap((one) => toSteps(one, agreed));
  const isUnconfirmed =
    intent.type === "confirm" || intent.type.startsWith("offer-") || intent.confirm === true;
  const request = toRequest(intent);
  if (isUnconfirmed) return [{ request, by: "desk" }];
  return [{ request, by: "typed", ...(agreed && { agreed }) }];
}
