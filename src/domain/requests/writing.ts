import { languageSchema } from "../settings.js";
import {
  anId,
  aText,
  declareRequest,
  maybeFlag,
  maybeId,
  maybeText,
  noWords,
  numbered,
  ofTopic,
  oneTopic,
  someTexts,
  topicAlone,
} from "./declaration.js";

export const writingRequests = {
  /** A button names the `step` of the interview or outline, or the `version` of the draft, that it stands under. */
  proceed: declareRequest(
    { ...oneTopic, step: maybeId, version: maybeId },
    {
      effect: "work",
      command: { name: "proceed", read: topicAlone },
      talk: { when: "to go on from what a topic `awaits`, as it is", ...ofTopic },
    },
  ),
  "read-draft": declareRequest({ ...oneTopic, version: anId }, { effect: "look" }),
  titles: declareRequest(
    { ...oneTopic, instruction: maybeText },
    {
      effect: "work",
      command: {
        name: "titles",
        read: numbered((topic_id, instruction) => ({ topic_id, ...(instruction && { instruction }) })),
      },
      talk: {
        when: "titles to choose from",
        ...ofTopic,
        needsRoom: true,
        read: ({ topic_id, message }) => ({ topic_id, instruction: message.text }),
      },
    },
  ),
  /** `number` is one of the titles that were offered last. */
  retitle: declareRequest(
    { ...oneTopic, title: maybeText, number: maybeId, suggested: maybeFlag },
    {
      effect: "work",
      talk: {
        when: "a certain title",
        fields:
          '`topic`; `text`: their own, copied, or `number`: one of those offered. After `titles_offered`, "第三个" is a title',
        needsTopic: true,
        fitsNewTopic: true,
        needsRoom: true,
        text: "copied-if-any",
        read: ({ topic_id, text, number }) => ({ topic_id, title: text || undefined, number }),
      },
    },
  ),
  /** Without `language`, it translates into the language that the piece is not in. */
  translate: declareRequest(
    { ...oneTopic, language: languageSchema.optional() },
    {
      effect: "work",
      command: { name: "translate", read: topicAlone },
      talk: {
        when: "a version of a piece in the other language",
        fields: "`topic`; `key`: en or zh",
        needsTopic: true,
        needsRoom: true,
        read: ({ topic_id, key }) => ({ topic_id, language: languageSchema.safeParse(key).data }),
      },
    },
  ),
  /** Sets the line of credits. An empty `line` removes it, and empty `platforms` means all of them. */
  credit: declareRequest(
    { ...oneTopic, platforms: someTexts, line: aText },
    {
      effect: "work",
      talk: {
        when: "the line or list of sources under a text removed or reworded",
        fields: "`topic`, `platforms`; `text`: the whole new line, copied, or nothing to remove it",
        needsTopic: true,
        needsRoom: true,
        text: "copied-if-any",
        read: ({ topic_id, platforms, text }) => ({ topic_id, platforms, line: text }),
      },
    },
  ),
  voice: declareRequest(
    {},
    {
      effect: "look",
      command: { name: "voice", read: noWords },
      talk: { when: "to see or edit the desk's description of how they write", needsRoom: true },
    },
  ),
  /** Without `description`, the owner is asked for it. */
  "set-voice": declareRequest(
    { description: maybeText },
    { effect: "consent", command: { name: "voice", read: (description) => ({ description }) } },
  ),
  "learn-voice": declareRequest({}, { effect: "consent" }),
};
