import { OWN_WISHES } from "../../../src/domain/check.js";
import type { SourceText } from "../../../src/domain/item.js";
import type { Piece } from "../../../src/domain/jobs.js";
import { briefOf, LONG_FORM, type PieceBrief } from "../../../src/domain/piece.js";
import type { Language } from "../../../src/domain/settings.js";
import type { Aim } from "../../../src/domain/talk.js";
import type { Topic } from "../../../src/domain/topic.js";
import { sourceTexts } from "../core/items.js";
import type { Turn } from "../turn.js";
import { withCorrections } from "./corrected-notes.js";
import { postsReferredTo, withPostsMeant } from "./earlier-posts.js";
import { placeInSeries, textsOfEarlierParts } from "./series.js";
import { postIdsFor, voiceFor } from "./voice.js";

export function languageOfPiece(turn: Turn, topic: Topic): Language {
  return briefOf(topic).language ?? turn.settings.language;
}

export function changeBrief(turn: Turn, { id }: Topic, change: Partial<PieceBrief>): Topic {
  const topic = turn.topics.get(id);
  if (!topic) throw new Error(`There is no topic ${id}`);
  return turn.changeTopic(topic, { brief: { ...topic.brief, ...change } });
}

/** Caps a length at the most that a long piece may have, and tells the owner if they asked for more. */
export function withinLimit(turn: Turn, topic: Topic, length: number): number {
  const language = languageOfPiece(turn, topic);
  const { most } = LONG_FORM[language];
  if (length > most) turn.say("length-limit", { most, language });
  return Math.min(length, most);
}

/** Takes into the brief what came with a request to write. */
export function withAim(turn: Turn, topic: Topic, { length, is_long, skips_outline, wish }: Aim): Topic {
  if (!length && !is_long && !wish) return topic;
  const { least } = LONG_FORM[languageOfPiece(turn, topic)];
  const { wishes = [] } = briefOf(topic);
  return changeBrief(turn, topic, {
    ...(is_long && { is_long, skips_outline }),
    ...(is_long && !briefOf(topic).is_long && { length: undefined }),
    ...(length && { is_long: length >= least, length: withinLimit(turn, topic, length) }),
    ...(wish && { wishes: [...new Set([...wishes, wish])] }),
  });
}

/** Makes a source from text that is not a stored item. The list is empty if the text is. */
export function inWords(id: string, title: string, text: string, own: boolean): SourceText[] {
  return text ? [{ id, source: "", url: null, title, text, author: null, teaser: false, own }] : [];
}

/** All that the owner has typed about the piece, as one source, so that the figures and names in it count as given. */
export function ownersWordsOn(topic: Topic): SourceText[] {
  const { title, wishes = [], changes = [], own_sentences = [] } = briefOf(topic);
  const given = changes.map(({ words, disputed }) =>
    disputed.reduce((rest, part) => rest.replaceAll(part, " "), words),
  );
  return inWords(
    OWN_WISHES,
    "",
    [title, ...wishes, ...given, ...own_sentences].filter(Boolean).join("\n"),
    true,
  );
}

/** The material for any of the writer's jobs. It is the topic as it stands, so the topic stops being `outdated`. */
export function pieceOf(turn: Turn, given: Topic): Piece {
  const current = withCorrections(turn, withPostsMeant(turn, turn.topics.get(given.id) ?? given));
  const topic = turn.topics.put({ ...current, outdated: false, post_ids: postIdsFor(turn, current) });
  // Each rewrite of a long piece is checked against its sources, so the owner's additions must be among them.
  const added = turn.drafts.get(topic.id)?.article ? ownersWordsOn(topic) : [];
  const sources = [
    ...sourceTexts(turn, topic),
    ...added,
    ...textsOfEarlierParts(turn, topic),
    ...postsReferredTo(turn, topic),
  ];
  return { topic, sources, voice: voiceFor(turn, topic), series: placeInSeries(turn, topic) };
}
