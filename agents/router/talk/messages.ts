import { isDeepStrictEqual } from "node:util";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import { aboutAsked } from "../../../src/domain/run.js";
import type { About, Utterance } from "../../../src/domain/talk.js";
import { splitQuoted } from "../../../src/text/article.js";
import { clip } from "../../../src/text/clip.js";
import { checkArticle, hasFreshUpload, keepArticle, pasted } from "../articles/intake.js";
import { workLackingMaterial } from "../attachments/material.js";
import {
  addSources,
  addTake,
  admitOne,
  itemOfMessage,
  keyOfMessage,
  reshape,
  sizeOfSources,
} from "../core/items.js";
import { openQuestions, questionsAwaitingWords } from "../core/questions.js";
import { resumeAssignment } from "../core/resuming.js";
import { endRun, thenDo } from "../core/runs.js";
import { noteTalk, recentTalk } from "../core/talk.js";
import { withMoreSources } from "../drafts/core-draft.js";
import { edit } from "../drafts/editing.js";
import { ownDraft } from "../drafts/own-text.js";
import { setVoice } from "../drafts/voice.js";
import { asksIfOwnPost, isLinkOfHandedPost, takePostLink } from "../posts/by-hand.js";
import { takeTypedTime } from "../posts/offering.js";
import { answerProblem } from "../posts/recover.js";
import { reply } from "../readers/replying.js";
import { filesBeingRead } from "../sources/at-hand.js";
import { sourceNamed } from "../sources/following.js";
import { hasWords, keepForward, keepQuoted, readLinks, takeNote } from "../sources/handed-over.js";
import { write } from "../topics/deciding.js";
import type { Turn } from "../turn.js";
import { proceed, withAnswers } from "../writing/long-form.js";
import { canBeRewritten, rewriteWithTake, startWriting } from "../writing/revising.js";
import { choosesInWords } from "./choosing.js";
import { asksIfCorrection, correctReading, takeCorrection } from "./corrections.js";
import { isSkip, takeFirstAnswer } from "./first-steps.js";
import { understand } from "./interpreting.js";

const CALLS_OFF = /^(cancel|never ?mind|stop|算了|取消|不改了)[.。!！]?$/i;

/** A request to check an article, in words that need no model to recognise them. */
const ASKS_FOR_CHECK = /^(请|帮我)?检查|^(please )?check (this|my|the)\b/i;

/** Matches the start of a numbered answer to an interview, such as "1.". */
const NUMBERED = /^\s*[1-5１-５][.．、)）:：](?!\d)/;

/** A paste this long may be the article that the next message means. */
const SHORTEST_ARTICLE = 80;

/** While a text is awaited, a longer message than this is that text. */
const LONGEST_REQUEST = 60;

/** The same, where the awaited text is seldom typed as one line. */
const LONGEST_WISH = 400;

/** What the owner typed themselves, and the strangers' words that they quote. */
function apartFromQuotations(message: Utterance): Utterance & { quoted: string[] } {
  const { text, quoted } = splitQuoted(message.text);
  const links = message.links.filter((link) => text.includes(link));
  return {
    text,
    links,
    quoted,
    quote: message.quote,
    spoken: message.spoken,
    lacks_file: message.lacks_file,
    photos: message.photos,
    ...(quoted.length > 0 && { with_quotations: message.text }),
  };
}

function admitQuotations(turn: Turn, quoted: readonly string[]): string[] {
  return quoted.map((words) => admitOne(turn, itemOfMessage(words, keyOfMessage(words))));
}

/**
 * Takes a message as the article, take, text, address or other words that the desk had asked for. Gives
 * whether it did.
 */
function takeExpectedWords(turn: Turn, asked: About, message: Utterance): boolean {
  const { topic_id, platform, expects } = asked;
  const { text, links, spoken } = message;
  if (expects === "article" && (links[0] || text.includes("\n") || text.length >= SHORTEST_ARTICLE)) {
    const isLink = links.length === 1 && text.replace(links[0] ?? "", "").length < SHORTEST_ARTICLE;
    checkArticle(turn, { type: "check", ...(isLink ? { address: links[0] } : { text }) });
    return true;
  }
  if (expects && CALLS_OFF.test(text.trim())) {
    turn.answer("given-up");
    return true;
  }
  if (takeCorrection(turn, asked, message)) return true;
  // With a model, the answer is read first: it may be "reject it" as well as a view.
  if (expects === "take" && topic_id !== undefined && !turn.hasModel("router")) {
    write(turn, { type: "write", topic_id, take: text });
    return true;
  }
  if (expects === "voice") {
    const request = { type: "set-voice", description: text } as const;
    if (spoken) thenDo(turn, request);
    else setVoice(turn, request);
    return true;
  }
  const address = expects === "address" && (links[0] ?? sourceNamed(turn, text)?.address);
  if (address) {
    thenDo(turn, { type: "follow", address });
    return true;
  }
  if (asked.comment !== undefined) {
    reply(turn, { type: "reply", comments_id: asked.comments_id, number: asked.comment, text });
    return true;
  }
  if (expects === "text" && topic_id !== undefined && platform === undefined) {
    ownDraft(turn, { type: "own-draft", topic_id, text });
    return true;
  }
  if (topic_id === undefined || platform === undefined) return false;
  const publication = turn.publication({ topic_id, platform });
  const note = publication?.problem?.asks;
  if (expects === "text") {
    edit(turn, { type: "edit", topic_id, platform, text });
  } else if (expects === "post-link" || isLinkOfHandedPost(publication, message)) {
    takePostLink(turn, topic_id, platform, links);
  } else if (publication && note && !spoken && /^-?[\d.]+$/.test(text.normalize("NFKC").trim())) {
    answerProblem(turn, publication, note, text);
  } else {
    return false;
  }
  return true;
}

/** A reply to a worker's block is the material that it lacked, and resumes that very assignment. */
function takeMaterialForBlock(
  turn: Turn,
  about: About | undefined,
  { text, links }: Utterance,
  quoted: readonly string[],
): boolean {
  const blocked = workLackingMaterial(turn, about);
  let topic = turn.topics.get(blocked?.subject.topic_id);
  if (!blocked || !topic) return false;
  const had = sizeOfSources(turn, topic);
  topic = addSources(turn, topic, admitQuotations(turn, quoted), "found");
  if (hasWords(text, links)) topic = addTake(turn, topic, text);
  readLinks(turn, links, { topic_id: topic.id });
  if (links.length > 0) turn.assignments.put({ ...blocked, awaits_pages: had });
  else resumeAssignment(turn, blocked, { material: withMoreSources(turn, blocked, topic) });
  turn.say("resumed", { worker: blocked.worker });
  return true;
}

/** Without a model to read it, a reply to a topic is the owner's take, and anything else is a note. */
function takeLiterally(turn: Turn, { text, links, about }: RequestOf<"message">): void {
  const topic = turn.topics.get(about?.topic_id);
  if (topic?.status === "candidate") {
    write(turn, { type: "write", topic_id: topic.id, take: text });
    return;
  }
  if (topic && !about?.platform && rewriteWithTake(turn, topic, text)) return;
  if (topic) turn.say("reply-unused", { id: String(topic.id) });
  takeNote(turn, { type: "note", text, links, with_links: true });
}

/** Material for a topic: the owner's words as a take, and their links and quotations as sources. */
function takeMoreMaterial(turn: Turn, { topic_id, expects }: About, message: Utterance): boolean {
  const asked = expects === "material" ? turn.topics.get(topic_id) : undefined;
  if (!asked) return false;
  const { text, links, quoted } = apartFromQuotations(message);
  const topic = addSources(turn, asked, admitQuotations(turn, quoted));
  if (hasWords(text, links))
    reshape(turn, addTake(turn, topic, text), [{ did: "added", of: clip(text, 60) }]);
  readLinks(turn, links, { topic_id });
  return true;
}

/** Answers that come once the piece is written are worked into it, like any other view. */
function takeInterviewAnswers(turn: Turn, { topic_id, expects }: About, message: Utterance): boolean {
  const asked = expects === "answers" ? turn.topics.get(topic_id) : undefined;
  if (!asked || !canBeRewritten(turn, asked)) return false;
  const { text, links, quoted } = apartFromQuotations(message);
  if (isSkip(text)) {
    proceed(turn, { type: "proceed", topic_id: asked.id });
    return true;
  }
  const topic = addSources(turn, asked, admitQuotations(turn, quoted), "found");
  readLinks(turn, links, { topic_id });
  if (hasWords(text, links)) startWriting(turn, withAnswers(turn, topic, text));
  return true;
}

/** The desk has asked for some words, but these could as well be a request, so a model reads them first. */
function mayBeRequest(
  turn: Turn,
  asked: About,
  { text, links, literal, about, spoken }: RequestOf<"message">,
): boolean {
  if (literal || !turn.hasModel("router") || !hasWords(text, links) || CALLS_OFF.test(text.trim()))
    return false;
  if (asked.first_step) return asked.first_step !== "sources" && !isSkip(text);
  if (asked.expects === "answers")
    return !isSkip(text) && !NUMBERED.test(text) && !(about && text.length > LONGEST_REQUEST);
  if (asked.expects === "material") return asked.topic_id !== undefined;
  if (asked.expects === "post-link") return links.length === 0;
  if (asked.expects !== "text" || text.includes("\n")) return false;
  // One line is seldom a whole article, and what is said aloud or said of a post that is out is often a wish.
  const isOut = turn.publication({ topic_id: asked.topic_id, platform: asked.platform })?.presence === "live";
  const isSeldomText = spoken || isOut || turn.platform(asked.platform ?? "")?.long_form;
  return isSeldomText ? text.length <= LONGEST_WISH : !about && text.length <= LONGEST_REQUEST;
}

function takeAsAnswerTo(turn: Turn, asked: About, message: RequestOf<"message">): boolean {
  const { text } = message;
  return (
    takeTypedTime(turn, asked, message) ||
    takeFirstAnswer(turn, asked, { ...message, text: splitQuoted(text).text }) ||
    takeExpectedWords(turn, asked, message) ||
    takeInterviewAnswers(turn, asked, message) ||
    takeMoreMaterial(turn, asked, message)
  );
}

/**
 * Whether the message is a file's caption. A caption may speak of the text that was asked for, but is not
 * that text.
 */
function isCaption(turn: Turn): boolean {
  return turn.run?.goal === "attach" || turn.run?.goal === "upload";
}

/** A reply answers the message that it replies to. Any other message answers the newest question that it fits. */
function answersAQuestion(turn: Turn, message: RequestOf<"message">): boolean {
  const { about } = message;
  const { quoted, ...typed } = apartFromQuotations(message);
  const candidates = about ? [about] : questionsAwaitingWords(turn).map(aboutAsked);
  for (const asked of candidates) {
    if (asked.expects === "text" && isCaption(turn)) continue;
    if (mayBeRequest(turn, asked, { ...message, ...typed })) {
      understand(turn, typed, asked);
      keepQuoted(turn, quoted);
      return true;
    }
    const open = openQuestions(turn).filter((run) => isDeepStrictEqual(aboutAsked(run), asked));
    if (!takeAsAnswerTo(turn, asked, message)) continue;
    for (const run of open) endRun(turn, run);
    return true;
  }
  return false;
}

/**
 * Ends the question that asked for the owner's take, and gives what it was about. The model reads the answer,
 * since it may be a request.
 */
function endQuestionForTake(turn: Turn): About | undefined {
  const question = questionsAwaitingWords(turn).find((run) => aboutAsked(run).expects === "take");
  if (question) endRun(turn, question);
  return question && aboutAsked(question);
}

/** A line typed just after a voice note, or after a file's caption, must not overtake it. */
function waitsForEarlierWords(turn: Turn, message: RequestOf<"message">): boolean {
  const assignment_ids = filesBeingRead(turn).flatMap(({ id, subject: { attached } }) =>
    attached?.is_spoken || attached?.run_id !== undefined ? [id] : [],
  );
  const waits = assignment_ids.length > 0 && turn.position !== undefined;
  if (waits) thenDo(turn, message, { for: "work", assignment_ids, until: turn.now });
  return waits;
}

/** Forwarded and quoted text is material, never a request. Only what the owner typed is read for its meaning. */
export function takeMessage(turn: Turn, message: RequestOf<"message">): void {
  const { forward, literal } = message;
  const about = message.about?.expects === "text" && isCaption(turn) ? undefined : message.about;
  if (forward) {
    keepForward(turn, message.text, message.links, forward);
    return;
  }
  if (waitsForEarlierWords(turn, message)) return;
  // Kept as a note, a question about a line would be tomorrow's first card.
  if (about?.briefing_id && !literal && !turn.hasModel("router")) {
    turn.say("briefing-needs-model");
    return;
  }
  if (about?.comments_id && !about.comment && !literal && !turn.hasModel("router")) {
    reply(turn, { type: "reply", comments_id: about.comments_id, text: message.text });
    return;
  }
  if (about?.item_id) {
    if (correctReading(turn, about.item_id, message)) return;
    const { file = "document" } =
      recentTalk(turn, "brought").find(({ item_id }) => item_id === about.item_id) ?? {};
    noteTalk(turn, { kind: "brought", item_id: about.item_id, file });
  }
  if (!literal && choosesInWords(turn, message)) return;
  // A text that the desk asked for is taken whole, quotations and all.
  if (answersAQuestion(turn, message)) return;
  if (!about && asksIfOwnPost(turn, message)) return;
  if (!about && (message.spoken || turn.position !== undefined) && asksIfCorrection(turn, message)) return;
  const isOneLine = !message.text.includes("\n");
  if (!literal && !turn.hasModel("router") && isOneLine && ASKS_FOR_CHECK.test(message.text)) {
    checkArticle(turn, { type: "check", address: message.links[0], topic_id: about?.topic_id });
    return;
  }
  const mayBeArticle = !isOneLine && message.text.length >= SHORTEST_ARTICLE;
  if (!literal && mayBeArticle && !hasFreshUpload(turn)) keepArticle(turn, pasted(message.text));

  const { quoted, ...typed } = apartFromQuotations(message);
  const needsReading = !literal && turn.hasModel("router") && hasWords(typed.text, typed.links);
  // Words in reply to a block may be an instruction or a question, and those are no source.
  const isPlainlyMaterial = !needsReading || typed.links.length > 0 || quoted.length > 0;
  if (isPlainlyMaterial && takeMaterialForBlock(turn, about, typed, quoted)) return;
  if (needsReading) understand(turn, typed, about ?? endQuestionForTake(turn));
  else if (typed.text !== "") takeLiterally(turn, { ...message, ...typed });
  keepQuoted(turn, quoted);
}
