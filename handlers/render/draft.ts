import { hasPassed, MOST_WARNINGS, warningsIn } from "../../src/domain/check.js";
import { fileOf, numberOf } from "../../src/domain/draft.js";
import type { Choice, MessageOf } from "../../src/domain/message.js";
import { clip } from "../../src/text/clip.js";
import { versionChoices } from "./changes.js";
import { markdownSpans } from "./markdown.js";
import { citation } from "./topic.js";
import { type Button, bold, folded, type Line, quoted, type View, view } from "./view.js";
import type { Wording } from "./wording.js";

type DraftMessage = MessageOf<"draft">;
type Long = NonNullable<DraftMessage["long"]>;

/** If a revision has more changes than this, only their count is shown, and a button lists them. */
const MOST_CHANGES = 4;
const CHANGE_SHOWN = 110;
const NEAR_ENOUGH = 0.15;

function buttonsFor({ draft, long }: DraftMessage, words: Wording): Button[][] {
  const { topic_id, version, awaits_owner, back_to, check } = draft;
  const proceed: Choice = { label: "adapt", request: { type: "proceed", topic_id, version } };
  const read: Choice = { label: "read-here", request: { type: "read-draft", topic_id, version } };
  const titles: Choice = { label: "titles", request: { type: "titles", topic_id } };
  const rows = [
    awaits_owner && hasPassed(check) ? [proceed] : [],
    long ? [...(long.in_chat ? [] : [read]), titles] : [],
    back_to ? versionChoices({ topic_id, version }) : [],
  ];
  return rows.map((row) => words.buttons(row));
}

/**
 * The check's warnings, for a draft that waits for the owner. Otherwise each preview shows the warnings for its own
 * text.
 */
function warningLines({ draft }: DraftMessage, words: Wording): string[] {
  const lines = warningsIn(draft.check.rows).map(({ finding }) => `⚠️ ${words.reason(finding)}`);
  return draft.awaits_owner ? [...new Set(lines)] : [];
}

function changeLines({ added, removed }: Long, words: Wording): string[] {
  if (added.length + removed.length > MOST_CHANGES)
    return [words.say("draft-changed", { added: added.length, removed: removed.length })];
  return [
    ...removed.map((gone) => `➖ ${clip(gone, CHANGE_SHOWN)}`),
    ...added.map((come) => `➕ ${clip(come, CHANGE_SHOWN)}`),
  ];
}

async function longView(message: DraftMessage, long: Long, heading: Line, words: Wording): Promise<View> {
  const { draft } = message;
  const { size, asked = size.length, in_chat } = long;
  const warnings = warningLines(message, words);
  const buttons = buttonsFor(message, words);
  if (in_chat) {
    const body = await markdownSpans(draft.article?.body ?? "");
    return view(
      [
        heading,
        quoted(view([bold(draft.title), "", body]).spans),
        ...warnings,
        words.say("draft-quote-hint"),
      ],
      buttons,
    );
  }
  const isOff = Math.abs(size.length - asked) > NEAR_ENOUGH * asked;
  const lines = [
    heading,
    draft.title,
    words.say("size", size) + (isOff ? words.say("size-asked", { asked }) : ""),
    Boolean(draft.article?.missing) && words.say("draft-missing", { missing: draft.article?.missing ?? "" }),
    ...changeLines(long, words),
    ...warnings.slice(0, MOST_WARNINGS),
    warnings.length > MOST_WARNINGS &&
      words.say("draft-more-warnings", { count: warnings.length - MOST_WARNINGS }),
    !draft.back_to && words.say("draft-file-hint"),
  ];
  return { ...view(lines, buttons), file: { ...fileOf(draft), printable: true } };
}

export function draftView(message: DraftMessage, words: Wording): View | Promise<View> {
  const { draft, sources, long } = message;
  const heading = bold(words.say("draft-heading", { id: String(draft.topic_id), version: numberOf(draft) }));
  if (long) return longView(message, long, heading, words);
  const points = draft.points.map(
    (point, index): Line => [`${index + 1}. ${point.text} `, citation(point, sources)],
  );
  const directions =
    draft.directions.length > 0
      ? ["", bold(words.say("draft-directions")), ...draft.directions.map((text) => `· ${text}`)]
      : [];
  return view(
    [
      heading,
      draft.title,
      "",
      draft.judgement,
      folded(view([...points, ...directions]).spans),
      ...warningLines(message, words).slice(0, MOST_WARNINGS),
      draft.awaits_owner ? words.say("draft-awaits") : !draft.back_to && words.say("draft-hint"),
    ],
    buttonsFor(message, words),
  );
}
