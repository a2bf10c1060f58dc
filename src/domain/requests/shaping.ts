import { z } from "zod";
import {
  aimArgs,
  anId,
  aText,
  declareRequest,
  maybeDay,
  maybeFlag,
  maybeText,
  maybeTexts,
  oneTopic,
  someTexts,
  type WishReading,
} from "./declaration.js";

function forSources(when: string) {
  return declareRequest(
    { ...oneTopic, item_ids: someTexts, terms: maybeTexts, day: maybeDay },
    {
      effect: "work",
      step: { gathers: true },
      talk: {
        when,
        fields: "`topic`; `sources`: their numbers, or else `terms` or a note's `day`",
        needsTopic: true,
        read: ({ topic_id, item_ids, terms, day }) => ({ topic_id, item_ids, terms, day: day || undefined }),
      },
    },
  );
}

const inTheirWords = {
  fields: "`topic`",
  needsTopic: true,
  read: ({ topic_id, message }: WishReading) => ({ topic_id, wish: message.text }),
} as const;

export const shapingRequests = {
  /** With nothing named, it adds what the owner has just sent, or else asks them for the material. */
  "add-material": declareRequest(
    {
      ...oneTopic,
      links: maybeTexts,
      item_ids: maybeTexts,
      day: maybeDay,
      terms: maybeTexts,
      ask: maybeFlag,
      is_reread: maybeFlag,
    },
    {
      effect: "work",
      step: { gathers: true },
      talk: {
        when: "a link, a post or their notes added to a topic",
        fields: "`topic`; for notes `day` or `terms`",
        needsTopic: true,
        read: ({ topic_id, message, day, terms }) => ({
          topic_id,
          links: message.links,
          day: day || undefined,
          terms,
        }),
      },
    },
  ),
  "drop-sources": forSources("sources taken out of a topic"),
  "pin-sources": forSources("sources that must stay in the piece"),
  "unpin-sources": forSources("sources no longer pinned"),
  /** Asks the owner which source to drop or to pin. */
  "choose-source": declareRequest({ ...oneTopic, to: z.enum(["drop", "pin"]) }, { effect: "work" }),
  angle: declareRequest(
    { ...oneTopic, wish: maybeText },
    { effect: "work", step: { slow: true }, talk: { when: "another angle on a topic", ...inTheirWords } },
  ),
  /** The editor's suggestion, which the owner has read. It becomes the topic's angle, and never their take. */
  "write-from-angle": declareRequest(
    { ...oneTopic, angle: aText, ...aimArgs, suggested: z.literal(true) },
    { effect: "work" },
  ),
  /** Merges the topics in `others` into `topic_id`. */
  merge: declareRequest(
    { ...oneTopic, others: z.array(anId) },
    {
      effect: "work",
      step: { slow: true },
      talk: {
        when: "topics merged into one",
        fields: "`topic`: all of them",
        severalTopics: true,
        read: ({ topic_id, topic }) => ({ topic_id, others: [...new Set(topic)].slice(1) }),
      },
    },
  ),
  split: declareRequest(
    { ...oneTopic, wish: maybeText },
    { effect: "work", step: { slow: true }, talk: { when: "a topic split in two", ...inTheirWords } },
  ),
};
