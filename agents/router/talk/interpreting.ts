import { isStuck } from "../../../src/domain/assignment.js";
import { commentsOf } from "../../../src/domain/comment.js";
import type { Choice, Phrase } from "../../../src/domain/message.js";
import type { Asking } from "../../../src/domain/run.js";
import { settingValue } from "../../../src/domain/settings.js";
import { type About, isSameSpeaker, type Utterance } from "../../../src/domain/talk.js";
import { after } from "../../../src/domain/time.js";
import { openStatuses, type Topic } from "../../../src/domain/topic.js";
import type { Exchange, RoutingContext, Wish } from "../../../src/domain/wish.js";
import { clip } from "../../../src/text/clip.js";
import { briefingAt } from "../briefing/briefing.js";
import { timesOf } from "../calendar/bookings.js";
import { outlineProposed } from "../calendar/series.js";
import { proposedFor } from "../calendar/week.js";
import { closeQuestion, endTypedAnswer, questionsAwaitingWords } from "../core/questions.js";
import { startRun } from "../core/runs.js";
import { lastMentioned, noteTalk, recentTalk, topicsListed } from "../core/talk.js";
import { awaitedOf, RECENT } from "../core/topic-records.js";
import { bearsOnTalk, isOfIdlePlatform } from "../desk/settings.js";
import { kindOf, openPlans } from "../plans/planning.js";
import { commentList } from "../readers/comments.js";
import { servicesJustAskedAbout } from "../research/services.js";
import { answerInSight } from "../research/suggestions.js";
import { filesBeingRead, materialAtHand } from "../sources/at-hand.js";
import { learnFromList } from "../sources/terms.js";
import { uploadsAtHand } from "../sources/uploads.js";
import type { Stage, Turn } from "../turn.js";
import { endFirstQuestion } from "./first-steps.js";
import { completed, localTime, needsTopic } from "./wishes.js";

const EXCHANGES_KEPT = 6;
const CLOSED_TOPICS_TOLD = 10;
const SOURCES_TOLD = 40;

/**
 * In a caption, these wishes are about its file. If the file could not be read, they would wrongly use
 * something else.
 */
const USING_FILES = ["ask", "write-about", "add-material", "check", "keep-file"];

function describeTopic(
  turn: Turn,
  topic: Topic,
  titlesOfferedFor?: number,
): RoutingContext["topics"][number] {
  const { id, title, status, distribution_targets, updated_at } = topic;
  const states = turn.publicationsOf(id).map(({ platform, state }) => [platform, state]);
  const stopped = turn.unsettled({ topic_id: id }).filter(isStuck);
  const [planned] = Object.values(proposedFor(turn, id) ?? timesOf(turn, topic)).sort();
  return {
    id,
    shown: topicsListed(turn).indexOf(id) + 1 || undefined,
    title: clip(title, 80),
    status,
    platforms: {
      ...Object.fromEntries(distribution_targets.map((platform) => [platform, "planned"])),
      ...Object.fromEntries(states),
    },
    stopped: stopped.length > 0 ? stopped.map(({ worker }) => worker) : undefined,
    awaits: awaitedOf(turn, topic),
    titles_offered: id === titlesOfferedFor || undefined,
    planned: planned && localTime(turn, planned, "yyyy-MM-dd'T'HH:mm ccc"),
    series: topic.series && clip(topic.series.title, 40),
    moved: localTime(turn, updated_at),
  };
}

/** The question about an earlier message that this speaker's next words may still answer. */
function unfinishedQuestion(turn: Turn): Asking | undefined {
  return questionsAwaitingWords(turn).find(({ waits }) => waits.question.unfinished);
}

/**
 * The last exchanges, for the routing model. They include the desk's question only while words can answer it,
 * so that a new request is not taken for its answer.
 */
function exchangesOf(turn: Turn): Exchange[] {
  const isAsked = unfinishedQuestion(turn) !== undefined;
  return recentTalk(turn, "said")
    .filter(({ speaker }) => isSameSpeaker(speaker, turn.speaker))
    .slice(-EXCHANGES_KEPT)
    .map(({ said, understood, asked }) => ({ said, understood, ...(isAsked && { asked }) }));
}

function replyingTo(about: About | undefined, { quote }: Utterance): RoutingContext["replying_to"] {
  if (about?.briefing_id) return { the_briefing: true };
  if (about?.comments_id) return { the_comments: true };
  if (about?.answer_id) return { topic: about.topic_id, an_answer: true };
  if (about?.topic_id === undefined || about.expects === "text") return undefined;
  return { topic: about.topic_id, platform: about.platform, ...(quote && { quotes_a_part: true }) };
}

const firstQuestions: Record<NonNullable<About["first_step"]>, string> = {
  focus: "an introduction: what they write about, and anything else about them",
  positioning: "who they are, and who reads them",
  style: "how they sound",
  sources: "addresses to follow",
};

function waitingFor({
  first_step,
  expects,
  topic_id,
  platform,
  assignment_id,
  comment,
}: About = {}): string | undefined {
  if (comment) return `their reply to comment ${comment}`;
  if (first_step) return firstQuestions[first_step];
  if (expects === "material" || (assignment_id && topic_id)) return `material for topic ${topic_id}`;
  if (expects === "answers") return `their answers to the interview on topic ${topic_id}`;
  if (expects !== "text") return undefined;
  const wanted = `their own new text for topic ${topic_id}`;
  return platform
    ? `${wanted} on ${platform}. Words that only say what to change are \`revise\`, for that platform`
    : wanted;
}

function fileAtHand(turn: Turn): string | undefined {
  const beingRead = filesBeingRead(turn).findLast(({ subject }) => !subject.attached?.is_spoken);
  const upload = uploadsAtHand(turn).length > 0 ? "document" : undefined;
  return (
    beingRead?.subject.attached?.kind ?? upload ?? materialAtHand(turn).findLast(({ file }) => file)?.file
  );
}

/** What the owner's words may refer to. Of forwarded posts it holds the number only: their words must not steer a call that can start work. */
function contextFor(turn: Turn, about: About | undefined, message: Utterance): RoutingContext {
  turn.includeTopicsSince(after(turn.now, -RECENT));
  if (about?.topic_id) turn.topics.lookUp([about.topic_id]);
  const all = turn.topics.all();
  const isOpen = ({ id, status }: Topic): boolean => openStatuses.includes(status) || id === about?.topic_id;
  const closed = all
    .filter((topic) => !isOpen(topic))
    .sort((a, b) => a.updated_at.localeCompare(b.updated_at));
  const sources = turn.sources.all().filter(({ state }) => state !== "removed");
  const plans = openPlans(turn).map(({ plan: { steps } }) => ({
    topic: steps.at(-1)?.topic_id ?? null,
    steps: steps.map((step) => `${kindOf(step)}: ${step.state}`),
  }));
  const services = servicesJustAskedAbout(turn);
  const told = recentTalk(turn, "told").at(-1);
  const titlesOfferedFor = told?.message === "titles" ? told.topic_id : undefined;
  return {
    platforms: turn.situation.platforms.map(({ name }) => name),
    settings: Object.fromEntries(
      turn.catalogue.chat_settings
        .filter((key) => bearsOnTalk(turn, key))
        .map((key) => [key, settingValue(turn.settings, key)]),
    ),
    sources: sources
      .slice(-SOURCES_TOLD)
      .map(({ id, title, state }) => ({ number: id, title: clip(title, 40), state })),
    topics: [...closed.slice(-CLOSED_TOPICS_TOLD), ...all.filter(isOpen)].map((topic) =>
      describeTopic(turn, topic, titlesOfferedFor),
    ),
    last_mentioned: lastMentioned(turn),
    replying_to: replyingTo(about, message),
    briefing_lines: briefingAt(turn, about?.briefing_id)?.lines.length,
    comments_listed: commentsOf(commentList(turn, about?.comments_id)?.posts ?? []).length || undefined,
    suggested: answerInSight(turn)?.answer.next.map((step) => step.do),
    waiting_for: waitingFor(about),
    asked_to_search:
      services &&
      `whether it may search ${services.join(", ")}. A yes is \`accept\`, and a choice \`allow-search\``,
    series_outline: outlineProposed(turn)?.parts.length,
    plans: plans.length > 0 ? plans : undefined,
    links_and_posts_at_hand: new Set(materialAtHand(turn).map(({ item_id }) => item_id)).size,
    file_at_hand: message.photos ? `${message.photos.length} photos for the post` : fileAtHand(turn),
    exchanges: exchangesOf(turn),
    now: localTime(turn, turn.now, "yyyy-MM-dd'T'HH:mm cccc"),
  };
}

export function understand(turn: Turn, message: Utterance, about: About | undefined): void {
  const material = {
    message: { text: message.text, links: message.links },
    context: contextFor(turn, about, message),
    skills: turn.situation.skills.filter(({ name }) => !isOfIdlePlatform(turn, name.split("-")[1])),
  };
  const { id: entry_id } = noteTalk(turn, { kind: "said", said: clip(message.text, 200) });
  turn.assign("router", "understand", material, {
    subject: { heard: { ...message, about, speaker: turn.speaker, entry_id } },
  });
}

function fieldsGiven(wish: Wish): Partial<Wish> {
  return Object.fromEntries(
    Object.entries(wish).filter(([, value]) => (Array.isArray(value) ? value.length > 0 : Boolean(value))),
  );
}

/** Words that only point at a topic, such as "#2", "第二个" or "the one on backups". */
const POINTS_AT_TOPIC =
  /^[#第]?\s*[\d一二两三四五六七八九十]+\s*[个篇条号]?吧?$|^(the )?(first|second|third|fourth|fifth|sixth|last)( one)?$|^(the )?[^,]{1,30} one$|^the one (on|about) [^,]+$|^[^，,把]{0,12}的?[那这][篇个条]吧?$/i;

/**
 * Whether a wish answers the desk's question about an earlier one. A new request of the same kind must not
 * count, or it would inherit the earlier words and time.
 */
function isAnswer(asked: Wish, wish: Wish, { text }: Utterance): boolean {
  if (wish.do !== asked.do) return false;
  if (wish.answers) return true;
  const wasAskedForTopic = needsTopic(asked) && asked.topic.length !== 1;
  if (wasAskedForTopic)
    return POINTS_AT_TOPIC.test(
      text
        .normalize("NFKC")
        .trim()
        .replace(/[.。!]$/, ""),
    );
  return (
    !wish.take && wish.topic.every((id) => asked.topic.includes(id)) && ["", asked.key].includes(wish.key)
  );
}

/** Where the desk had asked for some words, the model only tells whether these are they, or a request. */
function isWhatWasAskedFor(
  { expects, first_step, assignment_id, comment }: About,
  wishes: readonly Wish[],
): boolean {
  const [{ do: name = "", key = "", take = false, number = comment } = {}] = wishes;
  if (wishes.length > 1) return false;
  if (comment && name === "reply") return number === comment && !wishes[0]?.text;
  if (expects === "text") return ["note", "chat", "unclear", "edit", "own-draft", "own-post"].includes(name);
  if (expects === "material") return name === "note";
  if (expects === "answers" || assignment_id) return name === "note" || (name === "write" && take);
  const isOneAnswer = name === "note" || (name === "remember" && key === first_step);
  return first_step !== undefined && first_step !== "sources" && isOneAnswer;
}

export const understandStage: Stage<"understand"> = {
  done(turn, { subject: { heard }, usage, calls_before }, { wishes }) {
    if (!heard) return;
    const { speaker = null, entry_id, about = {}, ...said } = heard;
    turn.speaker = speaker;
    const entry = turn.talk.get(entry_id);
    if (entry?.kind === "said") turn.talk.put({ ...entry, understood: wishes.map(fieldsGiven) });
    for (const wish of wishes) if (wish.do !== "forget") learnFromList(turn, wish.terms);
    const grantLater = (read: Wish[], of: Utterance) =>
      startRun(turn, [{ request: { type: "wishes", wishes: read, message: of }, by: "desk" }]);

    if (said.lacks_file && wishes.some((wish) => USING_FILES.includes(wish.do))) {
      const request = { type: "message", text: said.text, links: said.links, about } as const;
      turn.say("caption-lacks-file", {}, [{ label: "without-file", request }]);
      return;
    }
    if (isWhatWasAskedFor(about, wishes)) {
      const whole = { text: said.with_quotations ?? said.text, links: said.links };
      startRun(turn, [
        { request: { type: "message", ...whole, about, spoken: said.spoken, literal: true }, by: "desk" },
      ]);
      return;
    }
    const introduces = about.first_step !== undefined && wishes.some((wish) => wish.do === "remember");
    const message = {
      ...said,
      calls: usage.calls - calls_before,
      briefing_id: about.briefing_id,
      comments_id: about.comments_id,
      ...(introduces && { introduces }),
    };
    if (introduces) endFirstQuestion(turn);

    const question = unfinishedQuestion(turn);
    const unfinished = question?.waits.question.unfinished;
    const { wishes: waiting = [], asked: at = 0 } = unfinished ?? {};
    const asked = waiting[at];
    const [first, ...rest] = wishes;
    if (question && unfinished && asked && first && isAnswer(asked, first, message)) {
      closeQuestion(turn, question, "question-answered");
      // The answer fills in what was missing. The take, or the text to post, is still that of the first message.
      const change = { ...fieldsGiven(first), text: asked.text || first.text };
      const more = rest.filter((wish) => !waiting.some((other) => other.do === wish.do));
      grantLater([...completed(waiting, at, change), ...more], unfinished.message);
    } else if (question && first?.do === "chat") {
      closeQuestion(turn, question, "given-up");
      turn.say("given-up");
    } else {
      // Once the talk has moved on, only the question's buttons answer it.
      if (question && first?.do !== "unclear") endTypedAnswer(turn, question);
      grantLater(wishes, message);
    }
  },
  // Without the model the desk cannot tell a request from a note, so the owner chooses.
  stopped(turn, { subject: { heard } }, block) {
    if (!heard) return true;
    const { text, links, about, quote, spoken } = heard;
    const topic_id = about?.topic_id;
    const choices: Choice[] = [
      { label: "retry", request: { type: "message", text, links, about, quote, spoken } },
      {
        label: topic_id ? "use-as-take" : "keep-as-note",
        request: { type: "message", text, links, about, spoken, literal: true },
      },
    ];
    const line: Phrase = topic_id
      ? { key: "not-understood-reply", values: { id: String(topic_id) } }
      : { key: "not-understood" };
    turn.post({ kind: "notice", lines: [line], blocks: [block], choices });
    return true;
  },
};
