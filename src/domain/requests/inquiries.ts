import { z } from "zod";
import type { Inquiry, Queries } from "../research.js";
import type { WishReading } from "./declaration.js";
import {
  anId,
  aText,
  declareRequest,
  maybeFlag,
  maybeId,
  maybeText,
  maybeTexts,
  numbered,
  someTexts,
} from "./declaration.js";

/** `calls` is how many model calls the request has cost so far. */
const questionArgs = {
  question: aText,
  topic_id: maybeId,
  links: maybeTexts,
  terms: maybeTexts,
  about: z.enum(["results", "desk"]).optional(),
  calls: maybeId,
};

function questionIn({ message, topic, terms, key }: WishReading) {
  const about = (["results", "desk"] as const).find((known) => known === key);
  return { question: message.text, topic_id: topic[0], links: message.links, terms, about, calls: 1 };
}

export const inquiryRequests = {
  ask: declareRequest(questionArgs, {
    effect: "work",
    step: { slow: true },
    command: {
      name: "ask",
      read: (question, { linksIn }) => (question ? { question, links: linksIn(question) } : undefined),
    },
    talk: {
      when: "an answer, a summary, an opinion, or to think aloud with you",
      fields:
        "`topic` if it is about one; `terms` to find notes, past posts or pages of the manual; `key`: results (how posts did) or desk (what it can do, how to set it up)",
      read: questionIn,
    },
  }),
  cannot: declareRequest(questionArgs, {
    effect: "work",
    talk: {
      when: "something done that no row here does",
      fields: "`topic` if it is about one",
      read: questionIn,
    },
  }),
  citation: declareRequest({ answer_id: anId, number: anId }, { effect: "look" }),

  /** Without a request, whatever would strengthen the topic, or with `objections`, the case against it. */
  research: declareRequest(
    { topic_id: maybeId, request: maybeText, objections: maybeFlag },
    {
      effect: "work",
      step: { gathers: true, slow: true },
      command: {
        name: "research",
        read(words, reader) {
          const onTopic = numbered((topic_id, request) => ({ topic_id, ...(request && { request }) }));
          const isTopic = /^[#＃]|^[0-9０-９]+$/.test(words);
          return isTopic ? onTopic(words, reader) : words ? { request: words } : undefined;
        },
      },
      talk: {
        when: "material, evidence, objections or the original paper found, here and on the web",
        fields: "`topic` if it is for one",
        read: ({ topic, message }) => ({ topic_id: topic[0], request: message.text }),
      },
    },
  ),
  /** The step of `research` that follows the owner's word on the services. */
  "run-searches": declareRequest(
    { topic_id: maybeId, inquiry: z.custom<Inquiry>(), worded: z.custom<Queries>(), calls: anId },
    { effect: "work" },
  ),
  "allow-search": declareRequest(
    { allowed: someTexts, refused: someTexts },
    {
      effect: "consent",
      talk: {
        when: "search services allowed, or no longer used",
        fields: "`terms`: their names; `key`: on or off",
        read: ({ terms, key }) =>
          key === "off" ? { allowed: [], refused: terms } : { allowed: terms, refused: [] },
      },
    },
  ),
};
