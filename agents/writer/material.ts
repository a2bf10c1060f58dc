import type { Brief } from "../../src/domain/assignment.js";
import type { CoreDraft } from "../../src/domain/draft.js";
import type { SourceText } from "../../src/domain/item.js";
import type { Piece } from "../../src/domain/jobs.js";
import { briefOf } from "../../src/domain/piece.js";
import type { Language } from "../../src/domain/settings.js";
import { languageNames, oneOfEachText } from "../../src/model/prompt.js";
import { briefRequest } from "../../src/model/wishes.js";

export type PieceWork = Pick<Brief, "settings"> & { material: Piece };

export type LongDraft = CoreDraft & Required<Pick<CoreDraft, "article">>;

/** How many tokens of the owner's earlier posts the model is shown as examples of their voice. */
export const VOICE_TOKENS = { short: 450, long: 2400 };

export function languageOfPiece({ material, settings }: PieceWork): Language {
  return briefOf(material.topic).language ?? settings.language;
}

/** Opens every request to the writer: the language, and what the owner wants of the piece. */
export function pieceRequest(work: PieceWork, task: string, instruction?: string): string {
  const wishes = briefRequest(briefOf(work.material.topic), instruction);
  return `${task} Write in ${languageNames[languageOfPiece(work)]}. ${wishes}`.trim();
}

/** The topic's sources, and after them the owner's earlier posts, which a long piece may name and link. */
export function sourcesOfPiece({ material: { sources, voice } }: PieceWork): SourceText[] {
  const others = voice?.posts.filter(
    ({ title }) => !sources.some((one) => one.referred && one.title === title),
  );
  return [...oneOfEachText(sources), ...(others ?? []).map((post) => ({ ...post, minor: true }))];
}

/** A long piece reads more of its sources than a short one, and leaves the rest of the context to its own text. */
export function roomForSources({ settings: { model } }: PieceWork): number {
  return Math.max(model.source_tokens, Math.min(model.context_tokens / 2, 4 * model.source_tokens));
}

export function topicMaterial({ material: { topic, series } }: PieceWork): object {
  return {
    title: topic.title,
    owners_thesis: topic.thesis,
    consensus: topic.consensus.map(({ text }) => text),
    differences: topic.differences.map(({ text }) => text),
    unsaid_angle: topic.unsaid_angle,
    new_value: topic.new_value,
    recommended_angle: topic.recommended_angle,
    ...(series && {
      series: {
        ...series,
        note: "Write only `this_part`. Build on the earlier parts, and leave the later ones their points.",
      },
    }),
    ...(topic.follows?.rejected === false && {
      follows: { title: topic.follows.title, said: topic.follows.said, whats_new: topic.whats_new?.text },
    }),
  };
}

export function plannedLength(sections: readonly { length: number }[]): number {
  return sections.reduce((total, { length }) => total + length, 0);
}
