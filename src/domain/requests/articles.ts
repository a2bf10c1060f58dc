import { z } from "zod";
import type { Manuscript } from "../article.js";
import type { SourceText } from "../item.js";
import {
  anId,
  type CommandReader,
  declareRequest,
  maybeFlag,
  maybeId,
  maybeText,
  maybeTexts,
  maybeTime,
  topicAlone,
} from "./declaration.js";

function readCheck(words: string, reader: CommandReader) {
  const isAddress =
    /^https?:\/\/\S+$/i.test(words) || /^.*\.(md|markdown|mdx|txt|pdf|docx)["']?$/i.test(words);
  return topicAlone(words, reader) ?? (isAddress ? { address: words } : { ...(words && { text: words }) });
}

export const articleRequests = {
  /** With nothing named, it checks the article that is at hand. */
  check: declareRequest(
    {
      manuscript: z.custom<Manuscript>().optional(),
      text: maybeText,
      address: maybeText,
      topic_id: maybeId,
      article_id: maybeId,
      offline: maybeFlag,
      as_written: maybeFlag,
      against: z.custom<SourceText[]>().optional(),
    },
    {
      effect: "work",
      step: { slow: true },
      command: { name: "check", read: readCheck },
      talk: {
        when: "an article checked",
        fields: "`topic` for a draft of the desk; `text`: its first ten characters, if it is in the message",
        text: "copied-if-any",
        read({ topic, text, own_text, message }) {
          if (topic.length > 0) return { topic_id: topic[0] };
          return text && !/^https?:/.test(text) ? { text: own_text } : { address: message.links[0] };
        },
      },
    },
  ),
  /** `item_id` is any section of the note, once the owner has chosen among several. */
  "post-note": declareRequest(
    {
      terms: maybeTexts,
      item_id: maybeText,
      without_private: maybeFlag,
      platforms: maybeTexts,
      at: maybeTime,
      is_reread: maybeFlag,
    },
    {
      effect: "work",
      talk: {
        when: "one of their saved notes, which they name, published or checked as it stands",
        fields: "`terms`: its title, copied; `platforms`, `at`",
        needsRoom: true,
        read: ({ terms, aim, time }) => ({ terms, platforms: aim.platforms, at: time }),
      },
    },
  ),
  "apply-fixes": declareRequest({ article_id: anId }, { effect: "work" }),
  /** Makes a draft of the article. Its previews still wait for the owner's tap. */
  "publish-article": declareRequest({ article_id: anId }, { effect: "work" }),
};
