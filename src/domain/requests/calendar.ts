import { z } from "zod";
import { weekdaysIn } from "../hours.js";
import { NEW_TOPIC } from "../plan.js";
import { seriesOutlineSchema } from "../series.js";
import {
  anId,
  aText,
  byAgent,
  type CommandReader,
  declareRequest,
  maybeDay,
  maybeFlag,
  maybeId,
  maybeTexts,
  maybeTime,
  numbered,
  ofTopic,
  oneTopic,
  topicAlone,
} from "./declaration.js";

export const NEXT_SLOT = /^(?:(?:the )?next(?: slot)?|下一?个(?:空档|档期|时段|空位))$/i;

const someIds = z.array(anId).optional();

async function readMove(topic_id: number, words: string, { timeIn }: CommandReader) {
  if (NEXT_SLOT.test(words)) return { topic_id, in_slot: true };
  const when = await timeIn(words);
  return when && { topic_id, at: when.at, is_day: !when.hasHour };
}

export const calendarRequests = {
  calendar: declareRequest(
    {},
    {
      effect: "look",
      command: { name: "calendar", zh: "日历" },
      talk: { when: "the publishing calendar shown", needsRoom: true },
      tool: { does: "Show what is scheduled and planned, the free slots and the kept ideas." },
    },
  ),
  /**
   * Proposes times for pieces, and sets none. Without days, it takes those of the coming week that have usual hours.
   * Only the hour of `at` is used. `topic_id` is a topic that the same message has opened.
   */
  "plan-week": declareRequest(
    {
      days: z.array(z.iso.date()).optional(),
      weekdays: someIds,
      next_week: maybeFlag,
      topic_ids: someIds,
      topic_id: z.int().optional(),
      count: maybeId,
      at: maybeTime,
    },
    {
      effect: "work",
      command: {
        name: "plan",
        zh: "排期",
        read(words) {
          const days = words.replace(/next week|下个?(?=周|星期|礼拜)/gi, "");
          const weekdays = weekdaysIn(days);
          return weekdays && { weekdays, next_week: days !== words };
        },
      },
      talk: {
        when: "pieces spread over the coming days",
        needsRoom: true,
        fields:
          "`days`: one date for each piece; `number` of pieces if they name no days; `topic`: any that they name, in order; `at` on the first day, if they name an hour",
        severalTopics: true,
        fitsNewTopic: true,
        read: ({ days, topic, number, time }) => ({
          days,
          topic_ids: topic.filter((id) => id !== NEW_TOPIC),
          ...(topic.includes(NEW_TOPIC) && { topic_id: NEW_TOPIC }),
          count: number || undefined,
          at: time,
        }),
      },
    },
  ),
  /** Accepts the proposed week that the owner has seen. It sets times, and approves nothing. */
  "keep-plan": declareRequest(
    { pieces: z.array(z.object({ ...oneTopic, times: z.record(aText, z.iso.datetime()) })) },
    { effect: "consent" },
  ),
  /** If only a day is named (`day`, or `at` with `is_day`), the texts keep their hours or take the usual ones. */
  reschedule: declareRequest(
    {
      ...oneTopic,
      platforms: maybeTexts,
      at: maybeTime,
      day: maybeDay,
      is_day: maybeFlag,
      in_slot: maybeFlag,
    },
    {
      effect: "work",
      command: { name: "move", read: numbered(readMove) },
      tool: {
        does: "Plan a topic for another time.",
        args: () => ({ ...byAgent.topic(), at: byAgent.time() }),
      },
      talk: {
        when: "a topic moved to, or planned for, another day or time",
        needsRoom: true,
        fields: "`topic`; `day` if they name no hour, or else `at`; `platforms`",
        needsTopic: true,
        fitsNewTopic: true,
        read: ({ topic_id, aim, day, time }) => ({
          topic_id,
          platforms: aim.platforms,
          at: time,
          day: day || undefined,
        }),
      },
    },
  ),
  keep: declareRequest(oneTopic, {
    effect: "work",
    command: { name: "keep", zh: "留着", read: topicAlone },
    talk: {
      when: "a topic kept for some day, without expiring",
      needsRoom: true,
      fitsNewTopic: true,
      ...ofTopic,
    },
  }),
  /** Outlines a series. Without words, it lists the series that exist. */
  series: declareRequest(
    { words: aText, topic_ids: someIds },
    {
      effect: "work",
      command: { name: "series", zh: "系列", read: (words) => ({ words }) },
      talk: {
        when: "a series of pieces outlined, or its outline changed",
        needsRoom: true,
        fields: "`topic`: any that belong in it",
        severalTopics: true,
        read: ({ message, topic }) => ({ words: message.text, topic_ids: topic }),
      },
    },
  ),
  "open-series": declareRequest({ outline: seriesOutlineSchema, words: aText }, { effect: "consent" }),
  /** Gives a part's unsent texts the links to the earlier parts that have come out since. */
  "link-parts": declareRequest(oneTopic, { effect: "work" }),
};
