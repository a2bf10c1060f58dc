import { z } from "zod";
import { coverStyles } from "../drawing.js";
import { quoteSchema } from "../talk.js";
import {
  anId,
  aText,
  byAgent,
  declareRequest,
  maybeFlag,
  maybeId,
  maybeText,
  maybeTexts,
  maybeTime,
  numbered,
  ofPost,
  ofTopic,
  onePost,
  oneTopic,
  someTexts,
  topicAlone,
  topicAndPlatform,
  type WishReading,
} from "./declaration.js";

/** The core draft, or with `platform`, that platform's text. */
const oneText = { ...oneTopic, platform: maybeText, version: maybeId };

const cuts = ["shorter", "longer", "long"] as const;

const ofText = {
  fields: "`topic`; `platforms` unless it is the whole draft",
  needsTopic: true,
  read: ({ topic_id, platforms }: WishReading) => ({ topic_id, platform: platforms[0] }),
} as const;

/** In a caption, "the first" is the first of the photos that came with it. */
function photoMeant(said: number | undefined, captioned: number[] | undefined): number | undefined {
  if (!captioned) return said;
  return captioned.length === 1 ? captioned[0] : captioned[(said ?? 0) - 1];
}

export const draftRequests = {
  "own-draft": declareRequest(
    { ...oneTopic, text: aText },
    {
      effect: "work",
      command: { name: "draft", read: numbered((topic_id, text) => (text ? { topic_id, text } : undefined)) },
      talk: {
        when: "their own text used for a topic",
        fields: "`topic`; `text`: its first ten characters, copied",
        needsTopic: true,
        text: "copied",
        read: ({ topic_id, own_text }) => ({ topic_id, text: own_text }),
      },
    },
  ),
  /** Asks for the owner's text. */
  "write-myself": declareRequest(oneTopic, { effect: "work" }),
  "own-post": declareRequest(
    { text: aText, platforms: maybeTexts, at: maybeTime },
    {
      effect: "work",
      command: { name: "post", read: (text) => (text ? { text } : undefined) },
      talk: {
        when: "their own text posted by itself",
        fields: "`text`: its first ten characters, copied; `platforms`",
        text: "copied",
        read: ({ own_text, aim, time }) => ({ text: own_text, platforms: aim.platforms, at: time }),
      },
    },
  ),
  revise: declareRequest(
    {
      ...oneTopic,
      platforms: someTexts,
      instruction: aText,
      /** The words are the editor's, which the owner has read and tapped. */
      suggested: maybeFlag,
      quote: quoteSchema.optional(),
      /** For the whole piece. */
      length: z.union([anId, z.enum(cuts)]).optional(),
    },
    {
      effect: "work",
      step: { slow: true },
      tool: {
        does: "Have a topic's draft changed, or with `platforms`, only their texts.",
        args: () => ({
          ...byAgent.topic(),
          instruction: byAgent.line(500),
          platforms: z.array(byAgent.platform()).max(20).default([]),
        }),
      },
      talk: {
        when: "a text, an outline or a published post changed by the desk",
        ...ofText,
        fields: `${ofText.fields}; for the whole piece's length, \`number\` or \`key\`: ${cuts.join(", ")}`,
        read: ({ topic_id, platforms, message, number, key }) => ({
          topic_id,
          platforms,
          instruction: message.text,
          quote: message.quote,
          length: number || cuts.find((cut) => cut === key),
        }),
      },
    },
  ),
  /** Goes back to an earlier version. `number` names a version of the core draft. */
  undo: declareRequest(
    { ...oneText, number: maybeId },
    {
      effect: "work",
      command: {
        name: "version",
        read: numbered((topic_id, words, reader) =>
          numbered((number) => ({ topic_id, number }))(words.replace(/^v/i, ""), reader),
        ),
      },
      talk: {
        when: "an earlier version back",
        ...ofText,
        fields: `${ofText.fields}; \`number\` if they name one`,
        read: (wish) => ({ ...ofText.read(wish), number: wish.number || undefined }),
      },
    },
  ),
  changes: declareRequest(oneText, { effect: "look", talk: { when: "to see what changed", ...ofText } }),
  /** Without `text`, the owner is asked for it. */
  edit: declareRequest(
    { ...onePost, text: maybeText },
    {
      effect: "work",
      command: {
        name: "edit",
        read: numbered((topic_id, words, { platformAt }) => {
          const { platform, rest: text } = platformAt(words);
          return platform ? { topic_id, platform, ...(text && { text }) } : undefined;
        }),
      },
      talk: {
        when: "to replace or correct a text in words that they will send",
        ...ofPost,
        among: ["pending", "ready", "queued", "failed", "success"],
      },
    },
  ),
  override: declareRequest({ ...oneText, version: anId }, { effect: "consent" }),
  "format-plainly": declareRequest(onePost, { effect: "work" }),
  /**
   * `photo` is the photo's number. Its paragraph is named by a number in `place`, or by some of its `words`. What is
   * missing is asked for.
   */
  "place-photo": declareRequest(
    {
      ...oneTopic,
      photo: maybeId,
      place: z.union([z.enum(["cover", "end"]), z.int()]).optional(),
      words: maybeText,
    },
    {
      effect: "work",
      talk: {
        when: "a post's photo moved",
        needsRoom: true,
        fields:
          "`topic`; `sources`: which photo, if they say; `key`: cover or end, or the paragraph that it follows, as a `number` or by `terms`",
        needsTopic: true,
        read: ({ topic_id, sources, key, number, terms, message }) => ({
          topic_id,
          photo: photoMeant(sources?.[0], message.photos),
          place: (["cover", "end"] as const).find((place) => place === key) ?? (number || undefined),
          words: message.quote?.words ?? (terms.join(" ") || undefined),
        }),
      },
    },
  ),
  /** Gives a photo its alt text. */
  "describe-photo": declareRequest(
    { ...oneTopic, photo: anId, alt: aText },
    {
      effect: "work",
      command: {
        name: "alt",
        read: numbered((topic_id, words, reader) =>
          numbered((photo, alt) => (alt ? { topic_id, photo, alt } : undefined))(words, reader),
        ),
      },
    },
  ),
  /** Without `style`, the cover is shown in every style for the owner to pick from. */
  cover: declareRequest(
    { ...oneTopic, style: z.enum([...coverStyles, "none"]).optional() },
    {
      effect: "work",
      command: { name: "cover", zh: "封面", read: topicAlone },
      talk: {
        when: "another drawn cover, or none",
        needsRoom: true,
        fields: "`topic`; `key`: none, for no cover",
        needsTopic: true,
        read: ({ topic_id, key }) => ({ topic_id, style: key === "none" ? ("none" as const) : undefined }),
      },
    },
  ),
  "remove-photos": declareRequest(oneTopic, {
    effect: "consent",
    talk: { when: "a topic's photos removed", ...ofTopic },
  }),
  targets: declareRequest(
    { ...oneTopic, platforms: someTexts },
    {
      effect: "work",
      talk: {
        when: "other platforms for a topic",
        fields: "`topic`; `platforms`: the whole new list",
        needsTopic: true,
        fitsNewTopic: true,
        read: ({ topic_id, platforms }) => ({ topic_id, platforms }),
      },
    },
  ),
  /** Opens the list of platforms on a topic's card, or closes it. */
  "choose-targets": declareRequest({ ...oneTopic, is_done: maybeFlag }, { effect: "look" }),
  /** Brings the texts of a shelved topic back for approval, as they were. */
  "bring-back": declareRequest({ ...oneTopic, platforms: maybeTexts, at: maybeTime }, { effect: "work" }),
  "add-target": declareRequest(onePost, {
    effect: "work",
    command: { name: "also", read: topicAndPlatform },
  }),
  "drop-target": declareRequest(
    { ...onePost, version: maybeId },
    { effect: "work", command: { name: "drop", read: topicAndPlatform } },
  ),
};
