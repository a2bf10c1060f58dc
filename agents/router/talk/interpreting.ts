import { DateTime } from "luxon";
import { isStuck } from "../../../src/domain/assignment.js";
import type { About } from "../../../src/domain/intent.js";
import type { Choice, Phrase } from "../../../src/domain/message.js";
import { settingValue } from "../../../src/domain/settings.js";
import type { Instant } from "../../../src/domain/time.js";
import { after } from "../../../src/domain/time.js";
import { openStatuses, type Topic } from "../../../src/domain/topic.js";
import type { RoutingContext, Utterance, Wish } from "../../../src/domain/wish.js";
import { clip } from "../../../src/text/clip.js";
import { closeQuestion } from "../core/questions.js";
import { RECENT } from "../core/topic-records.js";
import { materialAtHand } from "../sources/handed-over.js";
import type { Stage, Turn } from "../turn.js";
import { grant, noteExchange } from "./wishes.js";

const EXCHANGES_KEPT = 6;
const CLOSED_TOPICS_TOLD = 10;
const SOURCES_TOLD = 40;

function localTime(turn: Turn, instant: Instant, format = "yyyy-MM-dd'T'HH:mm"): string {
  return DateTime.fromISO(instant, { zone: turn.settings.timezone, locale: "en" }).toFormat(format);
}

function describeTopic(
  turn: Turn,
  { id, title, status, distribution_targets, updated_at }: Topic,
): RoutingContext["topics"][number] {
  const states = turn.publicationsOf(id).map(({ platform, state }) => [platform, state]);
  const stopped = turn.unsettled({ topic_id: id }).filter(isStuck);
  return {
    id,
    shown: turn.facts.shown.indexOf(id) + 1 || undefined,
    title: clip(title, 80),
    status,
    platforms: {
      ...Object.fromEntries(distribution_targets.map((platform) => [platform, "planned"])),
      ...Object.fromEntries(states),
    },
    stopped: stopped.length > 0 ? stopped.map(({ worker }) => worker) : undefined,
    moved: localTime(turn, updated_at),
  };
}

/** What the owner's words may refer to. Of forwarded posts it holds the number only: their words must not steer a call that can start work. */
function contextFor(turn: Turn, about: About | undefined): RoutingContext {
  turn.includeTopicsSince(after(turn.now, -RECENT));
  if (about?.topic_id) turn.topics.lookUp([about.topic_id]);
  const all = turn.topics.all();
  const isOpen = ({ id, status }: Topic): boolean => openStatuses.includes(status) || id === about?.topic_id;
  const closed = all
    .filter((topic) => !isOpen(topic))
    .sort((a, b) => a.updated_at.localeCompare(b.updated_at));
  const sources = turn.sources.all().filter(({ state }) => state !== "removed");
  return {
    platforms: turn.situation.platforms.map(({ name }) => name),
    settings: Object.fromEntries(
      turn.catalogue.chat_settings.map((key) => [key, settingValue(turn.settings, key)]),
    ),
    sources: sources
      .slice(-SOURCES_TOLD)
      .map(({ id, title, state }) => ({ number: id, title: clip(title, 40), state })),
    topics: [...closed.slice(-CLOSED_TOPICS_TOLD), ...all.filter(isOpen)].map((topic) =>
      describeTopic(turn, topic),
    ),
    last_mentioned: turn.facts.last_mentioned ?? undefined,
    replying_to:
      about?.topic_id === undefined ? undefined : { topic: about.topic_id, platform: about.platform },
    links_and_posts_at_hand: materialAtHand(turn).length,
    exchanges: turn.facts.exchanges,
    now: localTime(turn, turn.now, "yyyy-MM-dd'T'HH:mm cccc"),
  };
}

export function understand(turn: Turn, message: Utterance, about: About | undefined): void {
  const material = {
    message: { text: message.text, links: message.links },
    context: contextFor(turn, about),
    skills: turn.situation.skills,
  };
  turn.assign("router", "understand", material, { subject: { heard: { ...message, about } } });
  turn.facts.exchanges = [...turn.facts.exchanges, { said: clip(message.text, 200) }].slice(-EXCHANGES_KEPT);
}

function fieldsGiven(wish: Wish): Partial<Wish> {
  return Object.fromEntries(
    Object.entries(wish).filter(([, value]) => (Array.isArray(value) ? value.length > 0 : Boolean(value))),
  );
}

export const understandStage: Stage<"understand"> = {
  done(turn, { subject: { heard } }, { wishes }) {
    if (!heard) return;
    noteExchange(turn, { understood: wishes.map(fieldsGiven) });
    const { unfinished } = turn.facts;
    const [asked, ...waiting] = unfinished?.wishes ?? [];
    const [first, ...rest] = wishes;
    if (unfinished && asked && first?.do === asked.do) {
      closeQuestion(turn, unfinished.question_id, "question-answered");
      // The answer fills in what was missing. The take, or the text to post, is still that of the first message.
      const completed = { ...asked, ...fieldsGiven(first), text: asked.text || first.text };
      const more = rest.filter((wish) => !waiting.some((other) => other.do === wish.do));
      grant(turn, { type: "wishes", wishes: [completed, ...waiting, ...more], message: unfinished.message });
    } else if (unfinished && first?.do === "chat") {
      closeQuestion(turn, unfinished.question_id, "given-up");
      turn.say("given-up");
    } else {
      // Once the talk has moved on, only the question's buttons answer it.
      if (first?.do !== "unclear") turn.facts.unfinished = null;
      grant(turn, { type: "wishes", wishes, message: heard });
    }
  },

  // A request kept as a note, or a note taken for a request, would both be guesses.
  stopped(turn, { subject: { heard } }, block) {
    if (!heard) return true;
    const topic_id = heard.about?.topic_id;
    const choices: Choice[] = [
      { label: "retry", intent: { type: "message", ...heard } },
      {
        label: topic_id ? "use-as-take" : "keep-as-note",
        intent: { type: "message", ...heard, literal: true },
      },
    ];
    const line: Phrase = topic_id
      ? { key: "not-understood-reply", values: { id: String(topic_id) } }
      : { key: "not-understood" };
    turn.post({ kind: "notice", lines: [line], blocks: [block], choices });
    return true;
  },
};
