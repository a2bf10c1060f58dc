import { z } from "zod";
import type { Language } from "./settings.js";

/** What a long piece may measure: Han characters in Chinese, and words in English. */
export const LONG_FORM: Record<Language, { least: number; most: number }> = {
  zh: { least: 1000, most: 8000 },
  en: { least: 600, most: 5000 },
};

export const MOST_QUESTIONS = 5;
export const TITLES_OFFERED = 5;

export type Change = Pick<Revision, "quote"> & {
  words: string;
  platforms: string[];
  /** What the checks had failed at the time. To object to an invented number does not make it the owner's. */
  disputed: string[];
  /** It was about a length or a quoted passage, and says nothing to a later writer. */
  is_spent?: boolean;
};

/** What the owner wants of a piece. It stays with the topic, beside their thesis, and reaches every later call. */
export type PieceBrief = {
  is_long?: boolean;
  /** The piece is written from its outline at once, without the owner's word on that. */
  skips_outline?: boolean;
  length?: number;
  /** For a version in another language than the desk's. */
  language?: Language;
  /** The one that they chose. */
  title?: string;
  /** In their words: readers, tone and form. */
  wishes?: string[];
  /** What they have had changed so far, in the core draft or for some platforms. */
  changes?: Change[];
  /** What they wrote or reworded in the draft's file. It may hold a model's words too, and is erased with those. */
  own_sentences?: string[];
  /** For each platform, their own line in place of the credits. An empty one is none. */
  credits?: Record<string, string>;
};

export const outlineSchema = z.object({
  title: z.string().min(1),
  judgement: z.string().min(1),
  sections: z
    .array(
      z.object({
        /** Empty for an opening that has none. */
        heading: z.string(),
        /** For the owner. */
        gist: z.string(),
        /** For its writer. */
        plan: z.string(),
        source_ids: z.array(z.string()),
        /** The owner's code blocks and tables, which go in unchanged. */
        exhibits: z.array(z.string()),
        length: z.int(),
      }),
    )
    .min(1),
  /** Without, the sections are only steps in one running text, as some owners write. */
  shows_headings: z.boolean(),
  /** What the material lacks for the length that was asked for. */
  missing: z.string(),
});
export type Outline = z.infer<typeof outlineSchema>;

export const interviewSchema = z.object({
  questions: z.array(z.string()),
  /** The owner's further notes that bear on the piece. */
  note_ids: z.array(z.string()),
  /** What the material can carry. */
  length: z.int(),
});

/** A long piece on its way to its first draft. */
export type Preparation = {
  questions: string[];
  outline: Outline | null;
  /** Counts what the owner has been shown, so that a button names one. */
  step: number;
  awaits: Exclude<Halt, "draft"> | null;
};

/** What of a topic waits for the owner's word before its texts are made. */
export type Halt = "answers" | "outline" | "draft";

/** The owner's wish for a text. `quote` is the part of it that they pointed at. */
export type Revision = { instruction?: string; quote?: string };

export function briefOf(topic: { brief?: PieceBrief }): PieceBrief {
  return topic.brief ?? {};
}

/** What a topic is about, as words to match the owner's notes and posts against. */
export function subjectOf(topic: { title: string; thesis?: string; recommended_angle: string }): string {
  return [topic.title, topic.thesis, topic.recommended_angle].join("\n");
}
