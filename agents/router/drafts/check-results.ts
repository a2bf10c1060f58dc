import type { Block } from "../../../src/domain/block.js";
import { type Check, failures, holdsSecret, type Row } from "../../../src/domain/check.js";
import type { Draft } from "../../../src/domain/draft.js";
import type { Choice } from "../../../src/domain/message.js";
import type { Publication } from "../../../src/domain/publication.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import type { Topic } from "../../../src/domain/topic.js";
import { sourceLines } from "../core/items.js";
import { newFailures } from "../core/problem-cards.js";
import { mayGoByItself } from "../posts/auto-approval.js";
import type { Stage, Turn } from "../turn.js";
import { MOST_RETURNS } from "./check-requests.js";
import { assignWriter } from "./core-draft.js";
import { assignAdapter } from "./texts.js";

function withRows(check: Check, checker: string, rows: readonly Row[]): Check {
  return {
    ...check,
    awaited: check.awaited.filter((name) => name !== checker),
    rows: [...check.rows, ...rows],
  };
}

function showDraft(turn: Turn, topic: Topic, draft: Draft): void {
  const placing = { silent: true, card: `draft:${topic.id}`, about: { topic_id: topic.id } };
  if (draft.own_text === null) {
    turn.post({ kind: "draft", draft, sources: sourceLines(turn, topic) }, placing);
  }
}

function adaptDraft(turn: Turn, topic: Topic): void {
  for (const publication of turn.publicationsOf(topic.id)) {
    if (publication.state === "pending" && !publication.edited) assignAdapter(turn, publication);
  }
}

/** The draft with its faults, for the owner to judge. Whoever may override it must be able to read it. */
export function putDraftToOwner(turn: Turn, topic: Topic, draft: Draft): void {
  const rows = failures(draft.check.rows);
  const secret = holdsSecret(rows);
  const block: Block = { code: draft.own_text === null ? "draft-failed" : "own-draft-failed", values: {} };
  const override: Choice = {
    label: "override",
    request: { type: "override", topic_id: topic.id, version: draft.version },
  };
  const choices: Choice[] = [
    ...(secret ? [] : [override]),
    { label: "shelve", request: { type: "shelve", topic_id: topic.id } },
  ];
  if (!secret) showDraft(turn, topic, draft);
  const stuck = { worker: rows[0]?.checker ?? "", topic_id: topic.id, block };
  turn.post(
    {
      kind: "block",
      stuck,
      details: [...new Map(rows.map(({ finding }) => [JSON.stringify(finding), finding])).values()],
      choices,
    },
    { card: `draft-failed:${topic.id}`, about: { topic_id: topic.id } },
  );
}

function draftChecked(turn: Turn, topic: Topic, draft: Draft): void {
  const { check } = draft;
  const rows = failures(check.rows);
  // With one voice to draw on, no rewriting makes it more than a repost. Only the owner's take can.
  const beyondWriter =
    topic.voices <= 1 &&
    rows.every(({ finding }) => finding.code === "repost") &&
    !sourceLines(turn, topic).some(({ own }) => own);
  if (rows.length === 0) {
    turn.post(
      { kind: "notice", lines: [{ key: "block-closed" }] },
      { card: `draft-failed:${topic.id}`, mode: "refresh" },
    );
    showDraft(turn, topic, draft);
    adaptDraft(turn, topic);
  } else if (draft.own_text === null && check.returns < MOST_RETURNS && !beyondWriter) {
    assignWriter(turn, topic, { draft, rows, instruction: check.instruction }, check.returns + 1);
  } else {
    putDraftToOwner(turn, topic, draft);
  }
}

function adaptationChecked(turn: Turn, publication: Publication): void {
  const { check, text } = publication;
  const byModel = text?.by_model && !publication.edited;
  // The owner's own words are theirs to judge: only a secret stops them, and the preview shows the rest.
  const rows = newFailures(turn, publication).filter((row) => byModel || holdsSecret([row]));
  if (rows.length === 0) {
    turn.move(publication, "pass", mayGoByItself(turn, publication));
  } else if (byModel && turn.hasModel("publisher") && check.returns < MOST_RETURNS) {
    const returned = turn.move(publication, "noteCheck", { ...check, returns: check.returns + 1 });
    assignAdapter(turn, returned, { returned: { text, rows, instruction: check.instruction } });
  } else {
    turn.move(publication, "putToOwner", { code: "text-failed", values: {} });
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
      const checked = turn.move(publication, "noteCheck", withRows(publication.check, worker, rows));
      if (checked.check.awaited.length === 0) adaptationChecked(turn, checked);
    }
  },
};

/** The owner can let any failure pass but a secret. The text still needs its tap. */
export function override(turn: Turn, { topic_id, platform, version }: RequestOf<"override">): void {
  const topic = turn.topics.get(topic_id);
  const draft = platform === undefined ? turn.drafts.get(topic_id) : undefined;
  const publication = turn.publication({ topic_id, platform });
  const failed = draft ?? (publication?.state === "pending" && publication.problem ? publication : undefined);
  const settled = turn.unsettled({ topic_id, platform }).length === 0;
  if (
    topic?.status !== "drafted" ||
    failed?.version !== version ||
    failed.check.overridden ||
    !settled ||
    holdsSecret(failed.check.rows)
  ) {
    turn.answer("out-of-date");
    return;
  }
  const check = { ...failed.check, overridden: true };
  if (draft) {
    turn.drafts.put({ ...draft, check });
    turn.post(
      { kind: "notice", lines: [{ key: "overridden" }] },
      { card: `draft-failed:${topic_id}`, mode: "refresh" },
    );
    adaptDraft(turn, topic);
  } else if (publication) {
    turn.move(publication, "noteCheck", check);
    turn.move(publication, "pass", false);
  }
  turn.answer("overridden");
}
