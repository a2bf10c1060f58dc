import { shownWords, withoutNumbersSeen } from "../../../src/checks/grounding/seen-numbers.js";
import { type Assignment, isWriting } from "../../../src/domain/assignment.js";
import type { Block } from "../../../src/domain/block.js";
import {
  type Check,
  CLAIMS,
  type Findings,
  failures,
  GROUNDING,
  holdsSecret,
  judgementIn,
  notJudged,
  type Row,
  settled,
} from "../../../src/domain/check.js";
import type { Draft } from "../../../src/domain/draft.js";
import type { Choice } from "../../../src/domain/message.js";
import type { Publication } from "../../../src/domain/publication.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import type { Topic } from "../../../src/domain/topic.js";
import { sourceLines } from "../core/items.js";
import { distinctFindings, newFailures } from "../core/problem-cards.js";
import type { Stage, Turn } from "../turn.js";
import { MOST_RETURNS, wordsOfDraft } from "./check-requests.js";
import { assignWriter, coreOf } from "./core-draft.js";
import { showDraft } from "./showing.js";
import { assignAdapter } from "./texts.js";

function withRows(check: Check, checker: string, rows: readonly Row[]): Check {
  return {
    ...check,
    awaited: check.awaited.filter((name) => name !== checker),
    rows: settled([...check.rows, ...rows]),
  };
}

/**
 * Shows the owner a failed draft and its faults, so that they can override the check. One that holds a secret is not
 * shown, and cannot be overridden.
 */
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
      details: distinctFindings(rows),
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
  } else if (draft.own_text === null && check.returns < MOST_RETURNS && !beyondWriter) {
    const returned = { draft: coreOf(draft), rows, instruction: check.instruction };
    assignWriter(turn, topic, { returned }, { returns: check.returns + 1, goes_on: !draft.awaits_owner });
  } else {
    putDraftToOwner(turn, topic, draft);
  }
}

/** Keeps a checked text with its draft, for the other platforms of its form and for going back. */
function keepText(turn: Turn, { topic_id, platform, text, edited, check, live }: Publication): void {
  const draft = turn.drafts.get(topic_id);
  if (!draft || draft.own_text !== null || !text || live) return;
  const kept = { text, edited, instruction: check.instruction, judged: judgementIn(check.rows) };
  turn.drafts.put({ ...draft, texts: { ...draft.texts, [platform]: kept } });
}

/**
 * Acts on a text's check so far: keeps the text, returns it to its author, or puts it to the owner. One that passes
 * stays pending until the tick shows it with its topic's other texts.
 */
function adaptationChecked(turn: Turn, publication: Publication): void {
  const { check, text } = publication;
  if (check.awaited.some((name) => name !== CLAIMS)) return;
  const byModel = text?.by_model && !publication.edited;
  // The owner's own words are theirs to judge: only a secret stops them, and the preview shows the rest.
  const rows = newFailures(turn, publication).filter((row) => byModel || holdsSecret([row]));
  if (rows.length === 0) {
    if (check.awaited.length === 0) keepText(turn, publication);
  } else if (byModel && turn.hasModel("publisher") && check.returns < MOST_RETURNS) {
    const returned = turn.move(publication, "noteCheck", {
      ...check,
      awaited: [GROUNDING],
      returns: check.returns + 1,
    });
    assignAdapter(turn, returned, { returned: { text, rows, instruction: check.instruction } });
  } else {
    const unjudged = check.awaited.includes(CLAIMS) ? withRows(check, CLAIMS, notJudged()) : check;
    turn.move(publication, "noteCheck", unjudged);
    turn.move(publication, "putToOwner", { code: "text-failed", values: {} });
  }
}

function noteClaims(turn: Turn, publication: Publication | undefined, rows: readonly Row[]): void {
  if (publication?.state !== "pending" || !publication.check.awaited.includes(CLAIMS)) return;
  adaptationChecked(turn, turn.move(publication, "noteCheck", withRows(publication.check, CLAIMS, rows)));
}

export const claimsStage: Stage<"check-claims"> = {
  done(turn, { subject: { topic_id } }, { texts }) {
    for (const { platform, version, rows } of texts) {
      const publication = turn.publication({ topic_id, platform });
      if (publication?.version === version) noteClaims(turn, publication, rows);
    }
  },
  stopped(turn, { subject: { topic_id = 0 } }, block) {
    for (const publication of turn.publicationsOf(topic_id)) noteClaims(turn, publication, notJudged(block));
    return true;
  },
};

export function takeRows(turn: Turn, { worker, subject }: Assignment, { rows }: Findings): void {
  const topic = turn.topics.get(subject.topic_id);
  const draft = turn.drafts.get(subject.topic_id);
  const publication = turn.publication(subject);
  if (subject.platform === undefined && topic && draft && draft.version === subject.version) {
    const news = withoutNumbersSeen(topic, rows, wordsOfDraft(draft));
    const checked = turn.drafts.put({ ...draft, check: withRows(draft.check, worker, news) });
    if (checked.check.awaited.length === 0) draftChecked(turn, topic, checked);
  } else if (publication?.state === "pending" && publication.version === subject.version) {
    const news = withoutNumbersSeen(topic, rows, shownWords(publication));
    adaptationChecked(turn, turn.move(publication, "noteCheck", withRows(publication.check, worker, news)));
  }
}

/** The owner can let any failure pass but a secret. The text still needs its tap. */
export function override(turn: Turn, { topic_id, platform, version }: RequestOf<"override">): void {
  const topic = turn.topics.get(topic_id);
  const draft = platform === undefined ? turn.drafts.get(topic_id) : undefined;
  const publication = turn.publication({ topic_id, platform });
  const failed = draft ?? (publication?.state === "pending" && publication.problem ? publication : undefined);
  const isAtWork = turn.unsettled({ topic_id, platform }).some(isWriting);
  if (
    topic?.status !== "drafted" ||
    failed?.version !== version ||
    failed.check.overridden ||
    isAtWork ||
    holdsSecret(failed.check.rows)
  ) {
    turn.answer("out-of-date");
    return;
  }
  const check = { ...failed.check, overridden: true };
  if (draft) {
    turn.drafts.put({ ...draft, check, awaits_owner: false });
    turn.post(
      { kind: "notice", lines: [{ key: "overridden" }] },
      { card: `draft-failed:${topic_id}`, mode: "refresh" },
    );
  } else if (publication) {
    turn.move(publication, "noteCheck", check);
    turn.move(publication, "pass", false);
  }
  turn.answer("overridden");
}
