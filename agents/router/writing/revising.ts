import type { Assignment } from "../../../src/domain/assignment.js";
import { failures, newCheck } from "../../../src/domain/check.js";
import { type Draft, draftBody } from "../../../src/domain/draft.js";
import { briefOf, LONG_FORM } from "../../../src/domain/piece.js";
import {
  isOpenCorrection,
  isUnsent,
  isWanted,
  type Publication,
  withoutCredits,
} from "../../../src/domain/publication.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import type { Topic } from "../../../src/domain/topic.js";
import { lengthOf } from "../../../src/text/length.js";
import { placesOf } from "../../../src/text/quoted.js";
import { confirmHandOver } from "../core/assignments.js";
import { addTake } from "../core/items.js";
import { waitsFor } from "../core/runs.js";
import { topicIn } from "../core/topic-records.js";
import { changeBrief, languageOfPiece, withAim, withinLimit } from "../drafts/brief.js";
import { assignWriter, coreOf, stopWriting, takesNewText } from "../drafts/core-draft.js";
import { editable } from "../drafts/editing.js";
import { isOfOneForm } from "../drafts/text-flow.js";
import { assignAdapter, awaitText, isSettled } from "../drafts/texts.js";
import type { Turn } from "../turn.js";
import { correctPosts } from "./correcting.js";
import { assignInterview, outlineAgain, withAnswers } from "./long-form.js";
import { revisionsUnderWay } from "./waiting.js";

type Revise = RequestOf<"revise">;

const CUTS = { shorter: 0.7, longer: 1.3, long: 1.3 };

/** Whether the writer has a topic in hand or wrote its draft, and any of its texts is still unsent. */
export function canBeRewritten(turn: Turn, topic: Topic): boolean {
  const publications = turn.publicationsOf(topic.id).filter(isWanted);
  const byWriter =
    topic.status === "approved" ||
    (topic.status === "drafted" && turn.drafts.get(topic.id)?.own_text === null);
  return byWriter && (publications.length === 0 || publications.some(isUnsent));
}

/** Whether a topic is a long piece that has had its interview, and has no long draft yet. */
function isInPreparation(turn: Turn, topic: Topic): boolean {
  return Boolean(briefOf(topic).is_long && topic.preparation && !turn.drafts.get(topic.id)?.article);
}

/**
 * Has the topic written as it now stands. A long piece's draft is brought up to date, so that no revision is lost. With
 * `mayAddTo`, so is a short one whose topic has only gained material.
 */
export function startWriting(turn: Turn, topic: Topic, { mayAddTo = false } = {}): void {
  const draft = turn.drafts.get(topic.id);
  stopWriting(turn, topic.id);
  if (isInPreparation(turn, topic)) {
    outlineAgain(turn, topic);
    return;
  }
  const isKept = draft && (draft.article || (mayAddTo && !topic.is_recast && !briefOf(topic).is_long));
  // Material that arrives before the fresh draft does must not bring the old one back.
  if (draft && !isKept) turn.changeTopic(turn.topics.get(topic.id) ?? topic, { is_recast: true });
  const returned = isKept ? { draft: coreOf(draft), rows: [], is_behind: true } : null;
  const assignment =
    briefOf(topic).is_long && !returned
      ? assignInterview(turn, topic)
      : assignWriter(turn, topic, { returned });
  if (turn.hasModel("writer")) confirmHandOver(turn, assignment);
  else turn.answer(turn.budgetIsSpent ? "approved-no-budget" : "approved-no-model", { id: String(topic.id) });
}

export function rewriteWithTake(turn: Turn, topic: Topic, take: string): boolean {
  if (!canBeRewritten(turn, topic)) return false;
  if (waitsFor(turn, revisionsUnderWay(turn, topic.id), { type: "write", topic_id: topic.id, take }))
    return true;
  const isAsked = topic.preparation?.awaits === "answers";
  startWriting(turn, isAsked ? withAnswers(turn, topic, take) : addTake(turn, topic, take));
  return true;
}

function holds(title: string, body: string, quote: string): boolean {
  return placesOf(quote, `${title}\n${body}`).length > 0;
}

/**
 * The platforms whose texts a revision is for. If none is named, a quotation shows which are meant. An empty list
 * means the core draft.
 */
function platformsMeant(turn: Turn, draft: Draft, { topic_id, platforms, quote }: Revise): string[] {
  if (platforms.length > 0 || !quote || quote.is_of_draft) return platforms;
  if (draft.article && holds(draft.title, draft.article.body, quote.words)) return [];
  return turn
    .publicationsOf(topic_id)
    .filter((one) => isWanted(one) && one.text && holds(one.text.title, one.text.body, quote.words))
    .map(({ platform }) => platform);
}

function noteChange(
  turn: Turn,
  topic: Topic,
  { instruction, suggested, quote, length }: Revise,
  platforms: string[],
  isOnce = false,
): Topic {
  if (suggested) return topic;
  const checks = [turn.drafts.get(topic.id), ...turn.publicationsOf(topic.id)].flatMap(
    (one) => one?.check.rows ?? [],
  );
  const disputed = failures(checks).flatMap(
    ({ finding: { values } }) => values.number ?? values.name ?? values.date ?? values.address ?? [],
  );
  const { changes = [] } = briefOf(topic);
  const change = {
    words: instruction,
    platforms,
    disputed,
    quote: quote?.words,
    is_spent: isOnce || Boolean(quote ?? (length && platforms.length === 0)),
  };
  return changeBrief(turn, topic, { changes: [...changes, change] });
}

function recutTo(turn: Turn, topic: Topic, draft: Draft, length: Revise["length"]): number | undefined {
  if (typeof length !== "string") return length && withinLimit(turn, topic, length);
  const present = lengthOf(draftBody(draft), languageOfPiece(turn, topic));
  return withinLimit(turn, topic, 10 * Math.round((present * CUTS[length]) / 10));
}

function reviseDraft(turn: Turn, found: Topic, draft: Draft, request: Revise): void {
  const { instruction, quote, length } = request;
  if (!takesNewText(turn, found)) return;
  const isLong =
    typeof length === "number" ? length >= LONG_FORM[languageOfPiece(turn, found)].least : length === "long";
  if (isLong && !draft.article) {
    startWriting(turn, withAim(turn, found, { is_long: true, length: Number(length) || undefined }));
    return;
  }
  const cut = quote ? undefined : recutTo(turn, found, draft, length);
  const topic = noteChange(turn, cut ? changeBrief(turn, found, { length: cut }) : found, request, []);
  stopWriting(turn, topic.id);
  const returned = { draft: coreOf(draft), rows: [], instruction, quote: quote?.words, length: cut };
  confirmHandOver(turn, assignWriter(turn, topic, { returned }));
}

/** Of platforms that share a text, the first has it changed and the others take it from there. */
function reviseTexts(
  turn: Turn,
  draft: Draft,
  named: readonly Publication[],
  { instruction, quote }: Revise,
): Assignment[] {
  const wordsOf = ({ text }: Publication): string | null => text && withoutCredits(text);
  const texts = Object.entries(draft.texts ?? {}).filter(
    ([name]) => !named.some(({ platform }) => platform === name),
  );
  if (draft.texts) turn.drafts.put({ ...draft, texts: Object.fromEntries(texts) });
  return named.flatMap((publication, at) => {
    const { topic_id, platform, text } = publication;
    const awaiting = awaitText(turn, topic_id, platform);
    const pending = awaiting && turn.move(awaiting, "noteCheck", newCheck(0, instruction));
    const isShared = (other: Publication): boolean =>
      draft.own_text === null &&
      isOfOneForm(turn, platform, other.platform) &&
      wordsOf(other) === wordsOf(publication);
    if (!pending || named.slice(0, at).some(isShared)) return [];
    const returned = { text, rows: [], instruction, quote: quote?.words };
    return assignAdapter(turn, pending, { use_model: true, returned }) ?? [];
  });
}

function platformsOf(publications: readonly Publication[]): string[] {
  return publications.map(({ platform }) => platform);
}

/** The texts are made once the draft is settled. One that would come back unchanged is marked with the wish. */
function keepWish(turn: Turn, draft: Draft, unsent: readonly Publication[], wish: string): void {
  const platforms = platformsOf(unsent);
  const texts = Object.entries(draft.texts ?? {}).map(([name, kept]) => [
    name,
    platforms.includes(name) ? { ...kept, wish: [kept.wish, wish].filter(Boolean).join("\n") } : kept,
  ]);
  if (draft.texts) turn.drafts.put({ ...draft, texts: Object.fromEntries(texts) });
  turn.answer("wish-kept", { id: String(draft.topic_id), platforms: platforms.join(",") });
}

/** Before there is a draft, a wish changes the outline, or else the brief from which the piece is written afresh. */
function reviseUnwritten(turn: Turn, found: Topic, request: Revise): void {
  const { instruction, length } = request;
  const topic = withAim(turn, noteChange(turn, found, request, []), {
    length: Number(length) || undefined,
    is_long: length === "long",
  });
  if (isInPreparation(turn, topic)) outlineAgain(turn, topic, instruction);
  else startWriting(turn, withAim(turn, topic, { wish: length ? undefined : instruction }));
}

function reviseUnsent(turn: Turn, topic: Topic, draft: Draft, unsent: Publication[], request: Revise): void {
  noteChange(turn, topic, request, platformsOf(unsent));
  if (!isSettled(draft)) {
    keepWish(turn, draft, unsent, request.instruction);
    return;
  }
  const [first] = reviseTexts(turn, draft, unsent, request);
  if (first) confirmHandOver(turn, first);
}

/**
 * Carries out the owner's wish for a change. If it names platforms, only their texts change. Otherwise the core draft
 * does, and the texts follow once the owner is content. Posts that are out get a correction.
 */
export function revise(turn: Turn, request: Revise): void {
  const { topic_id } = request;
  const found = topicIn(turn, topic_id, ["approved", "drafted", "published"]);
  const draft = turn.drafts.get(topic_id);
  if (!found) return;
  if (!draft || (isInPreparation(turn, found) && request.platforms.length === 0)) {
    reviseUnwritten(turn, found, request);
    return;
  }
  if (waitsFor(turn, revisionsUnderWay(turn, topic_id), request)) return;
  const platforms = platformsMeant(turn, draft, request);
  const named = turn
    .publicationsOf(topic_id)
    .filter(isWanted)
    .filter(({ platform }) => platforms.length === 0 || platforms.includes(platform));
  const unsent = named.filter(isUnsent);
  const out = named.filter((one) => one.state === "success" || isOpenCorrection(one));
  if (out.length > 0 && (platforms.length > 0 || unsent.length === 0)) {
    // The owner may yet turn the correction down, so it is no standing wish.
    noteChange(turn, found, request, platformsOf(out), true);
    correctPosts(turn, out, request);
    if (unsent.length > 0) reviseUnsent(turn, turn.topics.get(topic_id) ?? found, draft, unsent, request);
  } else if (platforms.length === 0 && draft.own_text === null) {
    reviseDraft(turn, found, draft, request);
  } else if (unsent.length > 0) {
    reviseUnsent(turn, found, draft, unsent, request);
  } else if (named.length === 0) {
    turn.answer("not-a-target", { id: String(topic_id), platform: platforms[0] ?? "" });
  } else {
    // Each text that cannot be changed has its own reason, which `editable` gives.
    for (const { platform } of named) editable(turn, topic_id, platform);
  }
}
