import { holdsSecret, newCheck } from "../../../src/domain/check.js";
import { type Draft, draftBody } from "../../../src/domain/draft.js";
import { type Adaptation, isUnsent } from "../../../src/domain/publication.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import type { Turn } from "../turn.js";
import { NO_RETURNS } from "./check-requests.js";
import { saveDraft, takesNewText } from "./core-draft.js";
import { awaitText, offerAgain } from "./texts.js";

function wordsOfDraft(draft: Draft): string {
  return `${draft.title}\n${draftBody(draft)}`;
}

function wordsOfText({ title, body }: Adaptation): string {
  return `${title}\n${body}`;
}

/** The version that the newest draft would go back to. */
function earlierDraft(turn: Turn, topic_id: number): Draft | null {
  const version = turn.drafts.get(topic_id)?.back_to;
  return version ? turn.read("draft", topic_id, version) : null;
}

export function showChanges(turn: Turn, { topic_id, platform, version }: RequestOf<"changes">): void {
  const draft = turn.drafts.get(topic_id);
  const earlier_draft = earlierDraft(turn, topic_id);
  const { text, history: [before] = [], version: current } = turn.publication({ topic_id, platform }) ?? {};
  const check = (platform === undefined ? draft : turn.publication({ topic_id, platform }))?.check;
  if (check && (check.awaited.length > 0 || holdsSecret(check.rows))) {
    turn.answer("out-of-date");
  } else if (
    platform === undefined &&
    draft &&
    draft.version === (version ?? draft.version) &&
    earlier_draft
  ) {
    turn.post({ kind: "changes", topic_id, before: wordsOfDraft(earlier_draft), after: wordsOfDraft(draft) });
  } else if (text && before && current === (version ?? current)) {
    turn.post({ kind: "changes", topic_id, before: wordsOfText(before.text), after: wordsOfText(text) });
  } else {
    turn.answer("no-earlier-version");
  }
}

/** The earlier words come back as a new version, through the check and a new preview. Nothing is overwritten. */
export function undo(turn: Turn, { topic_id, platform, version }: RequestOf<"undo">): void {
  const topic = turn.topics.get(topic_id);
  const earlier = earlierDraft(turn, topic_id);
  const publication = turn.publication({ topic_id, platform });
  const [before, ...history] = publication?.history ?? [];
  const current = platform === undefined ? turn.drafts.get(topic_id) : publication;

  if (topic?.status !== "drafted" || (version !== undefined && current?.version !== version)) {
    turn.answer("out-of-date");
  } else if (platform === undefined && earlier) {
    if (!takesNewText(turn, topic)) return;
    turn.cancel(turn.unsettled({ topic_id, platform: undefined }));
    const { title, judgement, points, directions, own_text, fields, back_to } = earlier;
    const saved = saveDraft(
      turn,
      topic,
      { title, judgement, points, directions },
      own_text,
      fields,
      newCheck(NO_RETURNS),
    );
    turn.drafts.put({ ...saved, back_to });
    turn.answer("went-back", { id: String(topic_id) });
  } else if (publication && before && isUnsent(publication)) {
    const pending = awaitText(turn, topic_id, publication.platform);
    if (pending) offerAgain(turn, topic, turn.move(pending, "attribute", { history }), before);
    turn.answer("went-back", { id: String(topic_id) });
  } else {
    turn.answer("no-earlier-version");
  }
}
