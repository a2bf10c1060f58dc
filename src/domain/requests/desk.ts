import { z } from "zod";
import { LONGEST_LOOK_BACK } from "../retrospective.js";
import { type MemorySection, memorySections } from "../wish.js";
import {
  anId,
  aText,
  byAgent,
  declareRequest,
  maybeDay,
  maybeFlag,
  maybeId,
  maybeText,
  maybeTexts,
  topicAlone,
  type WishReading,
} from "./declaration.js";

const USUAL_DAYS = 7;

const sectionNames: Record<MemorySection, RegExp> = {
  focus: /^(focus\b|关注)/i,
  avoid: /^(avoid\b|不写|不要重复|屏蔽)/i,
  style: /^(style\b|风格)/i,
  positioning: /^(positioning\b|定位)/i,
  quality: /^(quality\b|质量(门槛)?)/i,
};

/** "No crypto" filed under focus would attract the very thing, so the section is never guessed. */
function readRemember(words: string): { line: string; section: MemorySection } | undefined {
  if (/^((以后|今后)?(别|不要再)|(no|never|don['’]?t|do not)\s)/i.test(words))
    return { line: words, section: "avoid" };
  const section = memorySections.find((name) => sectionNames[name].test(words));
  const line = section && words.replace(sectionNames[section], "").replace(/^[\s:：,，]+/, "");
  return section && line ? { line, section } : undefined;
}

function readSetting(words: string): { key: string; value: string } | undefined {
  const [, key, value] = /^([\w.]+)[\s:：=]+(.+)$/.exec(words) ?? [];
  return key && value ? { key: key.toLowerCase(), value } : undefined;
}

function forDays(most: number, name: string, when: string) {
  return {
    command: {
      name,
      read(words: string) {
        const days = words ? Number(words.normalize("NFKC")) : USUAL_DAYS;
        return Number.isInteger(days) && days > 0 && days <= most ? { days } : undefined;
      },
    },
    talk: {
      when,
      fields: "`number` of days",
      read: ({ number }: WishReading) => ({ days: Math.min(number || USUAL_DAYS, most) }),
    },
  };
}

const lookingBack = forDays(LONGEST_LOOK_BACK, "retro", "a look back at how the week went");

export const deskRequests = {
  status: declareRequest(
    {},
    {
      effect: "look",
      command: { name: "status", zh: "状态" },
      talk: { when: "to know what is going on" },
      tool: { does: "Say what the desk is working on, what waits for the owner and what is stuck." },
    },
  ),
  why: declareRequest(
    { topic_id: maybeId, terms: maybeTexts },
    {
      effect: "look",
      command: {
        name: "why",
        read: (words, reader) => topicAlone(words, reader) ?? (words ? { terms: [words] } : undefined),
      },
      talk: {
        when: "why a topic went as it did, or why a story was not suggested",
        fields: "`topic`, or for a story `terms`",
        needsTopic: ({ terms }) => terms.length === 0,
        read: ({ topic, terms }) => (topic.length > 0 ? { topic_id: topic[0] } : { terms }),
      },
    },
  ),
  cost: declareRequest(
    { days: anId.min(1).max(999) },
    { effect: "look", ...forDays(999, "cost", "what was spent") },
  ),
  digest: declareRequest(
    {},
    { effect: "look", command: { name: "digest" }, talk: { when: "the day's digest" } },
  ),
  retrospective: declareRequest(
    { days: anId.min(1).max(LONGEST_LOOK_BACK) },
    { effect: "work", ...lookingBack, command: { ...lookingBack.command, zh: "复盘" } },
  ),
  "answer-proposal": declareRequest(
    { id: anId, answer: z.enum(["accepted", "refused", "undone"]) },
    { effect: "consent" },
  ),
  set: declareRequest(
    { key: aText, value: aText },
    {
      effect: "consent",
      command: { name: "set", read: readSetting },
      tool: {
        does: "Change a setting, such as schedule.review.",
        args: () => ({ key: byAgent.line(40), value: byAgent.line(80) }),
      },
      talk: {
        when: "a setting changed",
        fields: "`key` from `settings`; `text`: the value, written as there, or `none` to clear it",
        read: ({ key, text }) => ({ key, value: text }),
      },
    },
  ),
  memory: declareRequest(
    {},
    { effect: "look", command: { name: "memory" }, talk: { when: "their memory shown" } },
  ),
  remember: declareRequest(
    {
      line: aText,
      section: z.enum(memorySections),
      last_day: maybeDay,
      first_step: maybeFlag,
    },
    {
      effect: "consent",
      command: { name: "remember", read: readRemember },
      tool: {
        does: "Add a line to what the desk remembers of the owner.",
        args: () => ({ line: byAgent.line(160), section: z.enum(memorySections) }),
      },
      talk: {
        when: "a preference or a fact about them kept",
        fields:
          "`key`: focus, avoid, style, positioning or quality; `text`: a short line; `day`: the last, if it is only for a while",
        text: "needed",
        read: ({ key, text, day, message }) => ({
          line: text,
          last_day: day || undefined,
          first_step: message.introduces,
          section: memorySections.find((known) => known === key) ?? "focus",
        }),
      },
    },
  ),
  /** Only finds what the words may mean. `forget-line` and `forget-note` do the forgetting. */
  forget: declareRequest(
    { words: aText },
    {
      effect: "work",
      command: { name: "forget", read: (words) => (words ? { words } : undefined) },
      talk: {
        when: "a line of their memory, or a note of theirs, forgotten",
        fields: "`text`: words from it",
        text: "needed",
        read: ({ text }) => ({ words: text }),
      },
    },
  ),
  "forget-line": declareRequest({ line: aText }, { effect: "consent", irreversible: true }),
  /** `sentence` is the place, from 0, of the one that has the words which the owner named. */
  "forget-note": declareRequest(
    { item_id: aText, whole_file: maybeFlag, sentence: z.int().optional(), only_sentence: maybeFlag },
    { effect: "consent", irreversible: true },
  ),
  "forget-upload": declareRequest({ article_id: anId }, { effect: "consent", irreversible: true }),
  /** Forgets a term that was learnt wrongly. It can be taught again. */
  "forget-term": declareRequest({ term: aText }, { effect: "work" }),
  /** `retry-work` and `give-up` are the owner's two answers to a block. */
  "retry-work": declareRequest({ assignment_id: anId, round: anId, model: maybeText }, { effect: "consent" }),
  "give-up": declareRequest({ assignment_id: anId }, { effect: "work" }),
  /** The chat was out of reach for a while. */
  "after-outage": declareRequest({}, { effect: "look" }),
  doctor: declareRequest(
    {},
    { effect: "work", command: { name: "doctor" }, talk: { when: "the connections and keys tried" } },
  ),
  help: declareRequest(
    {},
    { effect: "look", command: { name: "help", zh: "帮助" }, talk: { when: "help, or the commands" } },
  ),
  commands: declareRequest({}, { effect: "look" }),
};
