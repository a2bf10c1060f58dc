import { type Check, failures, type Row } from "../../../src/domain/check.js";
import type { Draft } from "../../../src/domain/draft.js";
import type { Choice } from "../../../src/domain/message.js";
import type { Publication } from "../../../src/domain/publication.js";
import type { Topic } from "../../../src/domain/topic.js";
import type { Turn } from "../turn.js";
import { assignAdapter } from "./adapt.js";
import { assignWriter } from "./draft.js";
import { sourceLines } from "./items.js";
import type { Stage } from "./stage.js";

/** How often a failed text goes back to its author before it goes to the owner. */
const MOST_RETURNS = 2;

function withRows(check: Check, checker: string, rows: readonly Row[]): Check {
  return {
    ...check,
    awaited: check.awaited.filter((name) => name !== checker),
    rows: [...check.rows, ...rows],
  };
}

function draftChecked(turn: Turn, topic: Topic, draft: Draft): void {
  const { check } = draft;
  const rows = failures(check.rows);
  if (rows.length === 0) {
    const message = { kind: "draft", draft, sources: sourceLines(turn, topic) } as const;
    if (draft.own_text === null) turn.post(message, { silent: true, about: { topic_id: topic.id } });
    for (const publication of turn.publicationsOf(topic.id)) {
      if (publication.state === "pending" && !publication.edited) assignAdapter(turn, publication);
    }
  } else if (draft.own_text === null && check.returns < MOST_RETURNS) {
    turn.drafts.put({ ...draft, check: { ...check, returns: check.returns + 1 } });
    assignWriter(turn, topic, { draft, rows });
  } else {
    const block = { code: draft.own_text === null ? "draft-failed" : "own-draft-failed", values: {} };
    const choices: Choice[] = [{ label: "shelve", intent: { type: "shelve", topic_id: topic.id } }];
    const stuck = { worker: rows[0]?.checker ?? "", topic_id: topic.id, block };
    turn.post(
      { kind: "block", stuck, details: rows.map(({ finding }) => finding), choices },
      { about: { topic_id: topic.id } },
    );
  }
}

function adaptationChecked(turn: Turn, publication: Publication): void {
  const { check, text } = publication;
  const byModel = text?.by_model && !publication.edited;
  // The owner's own words are theirs to judge: only a secret stops them, and the preview shows the rest.
  const rows = failures(check.rows).filter(({ finding }) => byModel || finding.code === "secret-in-text");
  if (rows.length === 0) {
    turn.changePublication(publication, { state: "ready" });
  } else if (byModel && check.returns < MOST_RETURNS) {
    const returned = turn.changePublication(publication, { check: { ...check, returns: check.returns + 1 } });
    assignAdapter(turn, returned, { returned: { text, rows } });
  } else {
    turn.changePublication(publication, { problem: { code: "text-failed", values: {} } });
  }
}

export const checkStage: Stage<"check"> = {
  done(turn, { worker, subject }, { rows }) {
    const topic = turn.topics.get(subject.topic_id);
    const draft = turn.drafts.get(subject.topic_id);
    const publication = turn.publication(subject);
    if (subject.platform === undefined && topic && draft && draft.version === subject.version) {
      const checked = turn.drafts.put({ ...draft, check: withRows(draft.check, worker, rows) });
      if (checked.check.awaited.length === 0) draftChecked(turn, topic, checked);
    } else if (publication?.state === "pending" && publication.version === subject.version) {
      const checked = turn.changePublication(publication, {
        check: withRows(publication.check, worker, rows),
      });
      if (checked.check.awaited.length === 0) adaptationChecked(turn, checked);
    }
  },
};
