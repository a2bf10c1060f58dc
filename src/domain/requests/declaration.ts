import { z } from "zod";
import type { PublicationState } from "../publication.js";
import type { Aim, Utterance } from "../talk.js";
import type { Instant } from "../time.js";
import type { Wish } from "../wish.js";

/**
 * `look` changes nothing. `work` can be undone, and costs at most tokens. `consent` publishes, deletes, or changes a
 * setting, a source or the memory, so only the owner can ask for it.
 */
export type Effect = "look" | "work" | "consent";

/** What a command's words are read with. */
export type CommandReader = {
  /** The platform that the words open with, and the words after it. */
  platformAt(words: string): { platform?: string; rest: string };
  timeIn(words: string): Promise<{ at: Instant; hasHour: boolean } | undefined>;
  linksIn(words: string): string[];
  addressesIn(words: string): string[];
};

/** A model's wish, with its topic, platform and time settled by code. */
export type WishReading = Wish & {
  topic_id: number;
  platform: string;
  time: Instant | undefined;
  aim: Aim;
  message: Utterance;
  /** The message from the words that the model pointed at to its end. The model never retypes it. */
  own_text: string;
  /** The sources that it names by number. Numbers move as sources go, so they are settled before any does. */
  item_ids: string[];
};

/** Reads a command's words into arguments, or gives undefined if they do not fit. A list makes several requests of one line. */
type Read<Args> = (
  words: string,
  reader: CommandReader,
) => Args | Args[] | undefined | Promise<Args | undefined>;

export type Declaration<Args = object> = {
  effect: Effect;
  /** The owner is asked once more, even after a tap or a typed command. */
  irreversible?: true;
  /** Its words are `command-<name>`, with `.usage`. Of requests that share a name, the first that fits is meant. */
  command?: { name: string; zh?: string; read?: Read<Args> };
  /**
   * It can be a step of a plan. Steps that gather run side by side, and one that opens a topic gives it to the later
   * ones. A message makes a plan only if one of its steps is slow.
   */
  step?: { gathers?: true; opens?: true; slow?: true };
  /**
   * Without this, an outside agent cannot ask for it. An agent may look, and may do what only `adds` something.
   * Whatever else it asks for becomes a question in the owner's chat.
   */
  tool?: {
    /** The tool's name, if it differs from the request's. */
    name?: string;
    does: string;
    /** All that an agent may give. They are built only for a desk that has agents. */
    args?(): z.ZodRawShape;
    adds?: true;
  };
  /** Without this, a model cannot ask for it. */
  talk?: {
    /** Completes "The owner wants". */
    when: string;
    /** The request is left out of the routing prompt when the model's context is small. */
    needsRoom?: true;
    /** Which of a wish's fields the model should fill in. */
    fields?: string;
    /** Whether it means nothing without exactly one topic. */
    needsTopic?: true | ((wish: Wish) => boolean);
    /** Though no step of a plan otherwise, it becomes one for a topic that the same message opens. */
    fitsNewTopic?: true;
    /** Its `topic` lists topics that are all meant, not those that might be. */
    severalTopics?: true;
    /** It is about one platform's text, which must stand in one of these states. */
    among?: PublicationState[];
    /** Where the owner names several platforms, each is meant. */
    eachPlatform?: true;
    /** `copied`: the wish's `text` must be words from the message. */
    text?: "needed" | "copied" | "copied-if-any";
    read?(reading: WishReading): Args;
  };
};

/** The arguments stay a bare shape until they are checked, since building every schema would slow each start. */
export function declareRequest<Shape extends z.ZodRawShape>(
  args: Shape,
  declaration: Declaration<NoInfer<z.infer<z.ZodObject<Shape>>>>,
): Declaration & { args: Shape } {
  return { ...declaration, args };
}

export const anId = z.int();
export const aText = z.string();
export const someTexts = z.array(aText);
export const maybeId = anId.optional();
export const maybeText = aText.optional();
export const maybeTexts = someTexts.optional();
export const maybeTime = z.iso.datetime().optional();
export const maybeDay = z.iso.date().optional();
export const maybeFlag = z.boolean().optional();

export const oneTopic = { topic_id: anId };
export const onePost = { topic_id: anId, platform: aText };
export const aimArgs = {
  take: maybeText,
  platforms: maybeTexts,
  at: maybeTime,
  length: maybeId,
  is_long: maybeFlag,
  skips_outline: maybeFlag,
  wish: maybeText,
};

/** For a wish that names a topic and nothing else. */
export const ofTopic = {
  fields: "`topic`",
  needsTopic: true,
  read: ({ topic_id }: WishReading) => ({ topic_id }),
} as const;

/** For a wish about one platform's text. */
export const ofPost = {
  fields: "`topic`, `platforms`",
  needsTopic: true,
  read: ({ topic_id, platform }: WishReading) => ({ topic_id, platform }),
} as const;

/** For a command that takes a number, such as `12` or `＃１２`, and perhaps words after it. */
export function numbered<Result>(make: (id: number, words: string, reader: CommandReader) => Result) {
  return (line: string, reader: CommandReader): Result | undefined => {
    const [, digits, words = ""] =
      /^[#＃]?\s*([0-9０-９]{1,9})(?![0-9０-９])[\s,，:：]*([\s\S]*)$/.exec(line) ?? [];
    return digits ? make(Number(digits.normalize("NFKC")), words, reader) : undefined;
  };
}

/** For a command that takes no words. */
export const noWords = (words: string) => (words ? undefined : {});

export const topicAlone = numbered((topic_id, words) => (words ? undefined : { topic_id }));

export const topicAndPlatform = numbered((topic_id, words, { platformAt }) => {
  const { platform, rest } = platformAt(words);
  return platform && !rest ? { topic_id, platform } : undefined;
});

/** An outside agent's arguments. What it says to the owner is one short line, so that they can read all of it. */
export const byAgent = {
  topic: () => ({
    topic_id: anId
      .min(1)
      .max(10 ** 9)
      .describe("The topic's number: 12 for #12"),
  }),
  platform: () =>
    aText.regex(/^[a-z]{1,20}$/).describe("A platform's name in lower case, as in the settings"),
  line: (most: number) =>
    aText
      .trim()
      .min(1)
      .max(most)
      .regex(/^[^\p{C}\p{Zl}\p{Zp}]*$/u, "write one line"),
  time: () =>
    z.iso
      .datetime({ offset: true })
      .refine((time) => /^2\d{3}/.test(time), "name a time in this millennium")
      .transform((time) => new Date(time).toISOString())
      .describe("An ISO 8601 time with its offset"),
};
