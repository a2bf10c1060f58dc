import { z } from "zod";
import { textRefSchema } from "../publication.js";
import { NEXT_SLOT } from "./calendar.js";
import {
  anId,
  aText,
  byAgent,
  type CommandReader,
  declareRequest,
  maybeFlag,
  maybeId,
  maybeText,
  maybeTexts,
  maybeTime,
  numbered,
  ofPost,
  onePost,
  oneTopic,
  someTexts,
  topicAndPlatform,
} from "./declaration.js";

const versions = z.record(aText, anId);
const posts = z.array(textRefSchema);
/** `attempts` ties a button to the sending that it was offered for. */
const oneSending = { ...onePost, attempts: anId };

/** Publishing cannot be undone, so one word that is not understood refuses the whole line. */
async function readPublish(topic_id: number, words: string, { platformAt, timeIn }: CommandReader) {
  const platforms: string[] = [];
  let next = platformAt(words);
  for (; next.platform; next = platformAt(next.rest)) platforms.push(next.platform);
  const named = { topic_id, ...(platforms.length > 0 && { platforms }) };
  if (next.rest === "") return named;
  if (/^((right )?now|现在|马上|立即|立刻)发?$/i.test(next.rest)) return { ...named, now: true };
  if (NEXT_SLOT.test(next.rest)) return { ...named, in_slot: true };
  const when = await timeIn(next.rest);
  return when?.hasHour ? { ...named, at: when.at } : undefined;
}

/** Reads a topic's number alone. The empty platform stands for the topic's only post. */
const onlyPost = numbered((topic_id, words) => (words ? undefined : { topic_id, platform: "" }));

export const postRequests = {
  publish: declareRequest(
    {
      ...oneTopic,
      /** The versions that the owner saw. Without them, whatever is ready is sent, as a typed `/publish` means. */
      versions: versions.optional(),
      platforms: maybeTexts,
      at: maybeTime,
      /** In place of `at`: each platform's next usual hour, or those that the button showed. */
      in_slot: maybeFlag,
      times: z.record(aText, z.iso.datetime()).optional(),
      /** Sends at once, even a text that has a later time set. */
      now: maybeFlag,
      /** Sends even a text that has gone out before. */
      repeat: maybeFlag,
      /** The button stands under the text itself. */
      seen: maybeFlag,
    },
    {
      effect: "consent",
      step: {},
      command: { name: "publish", zh: "发布", read: numbered(readPublish) },
      tool: {
        does: "Publish a topic's finished texts, now or at a time.",
        args: () => ({
          ...byAgent.topic(),
          platforms: z.array(byAgent.platform()).min(1).max(20).optional(),
          at: byAgent.time().optional(),
        }),
      },
      talk: {
        when: "a topic sent, now or at a time",
        fields: "`topic`, `platforms`, `at`",
        needsTopic: true,
        read: ({ topic_id, aim, at }) => ({
          topic_id,
          platforms: aim.platforms,
          at: aim.at,
          now: at === "now",
        }),
      },
    },
  ),
  "choose-time": declareRequest({ ...oneTopic, versions }, { effect: "work" }),
  /** Shows what was read back of each post. */
  proof: declareRequest(oneTopic, { effect: "look" }),
  "send-now": declareRequest({ posts, without_link: maybeFlag }, { effect: "consent" }),
  unqueue: declareRequest({ posts }, { effect: "work" }),
  unschedule: declareRequest(
    { ...oneTopic, platforms: someTexts },
    {
      effect: "work",
      talk: {
        when: "a topic's time taken off",
        ...ofPost,
        read: ({ topic_id, platforms }) => ({ topic_id, platforms }),
      },
    },
  ),
  retry: declareRequest(
    { ...oneTopic, platform: maybeText },
    {
      effect: "work",
      command: {
        name: "retry",
        read: numbered((topic_id, words, { platformAt }) => {
          const { platform, rest } = platformAt(words);
          return rest ? undefined : { topic_id, platform };
        }),
      },
      talk: {
        when: "what stopped tried again",
        ...ofPost,
        read: ({ topic_id, platforms }) => ({
          topic_id,
          platform: platforms.length === 1 ? platforms[0] : undefined,
        }),
      },
    },
  ),
  "retry-post": declareRequest({ ...oneSending, adopt: maybeFlag }, { effect: "consent" }),
  resend: declareRequest(oneSending, { effect: "consent" }),
  "take-down": declareRequest(
    { ...onePost, version: maybeId, copy: maybeText },
    {
      effect: "consent",
      irreversible: true,
      command: {
        name: "withdraw",
        zh: "撤下",
        read: (words, reader) => topicAndPlatform(words, reader) ?? onlyPost(words, reader),
      },
      tool: { does: "Take a post down.", args: () => ({ ...byAgent.topic(), platform: byAgent.platform() }) },
      talk: {
        when: "a post taken down",
        ...ofPost,
        among: ["success", "mismatch", "handed"],
        eachPlatform: true,
      },
    },
  ),
  /** A sender has noted a second post of the same text. */
  "name-copies": declareRequest(onePost, { effect: "work" }),
  "posted-myself": declareRequest(
    { ...onePost, without_link: maybeFlag },
    {
      effect: "work",
      talk: {
        when: "to say that they posted it by hand",
        ...ofPost,
        among: ["pending", "ready", "queued", "failed", "unknown", "handed"],
        read: ({ topic_id, platform, message }) => ({
          topic_id,
          platform,
          without_link: /[没无]有?链接|\b(?:no|without (?:a|the)) link\b/i.test(message.text) || undefined,
        }),
      },
    },
  ),
  /** `unread` says that the owner named an end which could not be read. */
  pause: declareRequest(
    { until: maybeTime, unread: maybeFlag },
    {
      effect: "work",
      command: {
        name: "pause",
        zh: "暂停",
        // Whoever types /pause wants it now, even if the end that they named cannot be read.
        async read(words, { timeIn }) {
          const when = words ? await timeIn(words) : undefined;
          return { until: when?.at, unread: words !== "" && !when };
        },
      },
      tool: { does: "Stop all sending until the owner resumes it." },
      talk: {
        when: "sending stopped",
        fields: "`at`: the pause's end",
        read: ({ time }) => ({ until: time }),
      },
    },
  ),
  resume: declareRequest(
    {},
    {
      effect: "consent",
      command: { name: "resume", zh: "恢复" },
      talk: { when: "the pause ended" },
      tool: { does: "End a pause." },
    },
  ),
  login: declareRequest(
    { platform: maybeText },
    {
      effect: "work",
      command: {
        name: "login",
        read(words, { platformAt }) {
          const { platform, rest } = platformAt(words);
          return rest ? undefined : { platform };
        },
      },
      talk: { when: "to log in to a platform", read: ({ platforms }) => ({ platform: platforms[0] }) },
    },
  ),
};
