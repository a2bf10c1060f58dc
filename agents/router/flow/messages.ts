import { isStuck, type Subject } from "../../../src/domain/assignment.js";
import type { About, Forward, IntentOf } from "../../../src/domain/intent.js";
import type { CollectedItem } from "../../../src/domain/item.js";
import type { Choice } from "../../../src/domain/message.js";
import type { Utterance } from "../../../src/domain/wish.js";
import { splitQuoted } from "../../../src/text/article.js";
import type { Turn } from "../turn.js";
import { checkArticle, hasFreshUpload, keepArticle, pasted } from "./articles.js";
import { resumeAssignment } from "./blocks.js";
import { takeTypedTime } from "./choose-time.js";
import { keepAtHand } from "./commission.js";
import { offerFollow } from "./confirm.js";
import { understand } from "./conversation.js";
import { writerMaterial } from "./draft.js";
import { editText } from "./edit.js";
import { takeFirstAnswer } from "./first-steps.js";
import { addSource, addTake, admit, itemOfMessage, keyOfMessage, sizeOfSources } from "./items.js";
import { openQuestion } from "./questions.js";
import { lacksMaterial } from "./self-help.js";
import type { Stage } from "./stage.js";
import { approve } from "./topics.js";
import { answerProblem, takePostLink } from "./trouble.js";
import { rewriteWithTake } from "./writing.js";

const MOST_LINKS = 10;

const callsOff = /^(cancel|never ?mind|stop|算了|取消|不改了)[.。!！]?$/i;

/** A paste this long may be the article that the next message means. */
const SHORTEST_ARTICLE = 80;

/** A forwarded post this short that holds a link is only a pointer to it. */
const POINTER_LENGTH = 400;

function noteKept(turn: Turn): string {
  if (turn.budgetIsSpent) return "note-kept-no-budget";
  return turn.hasModel("router") ? "note-kept" : "note-kept-no-model";
}

function keep(turn: Turn, item: CollectedItem, own: boolean, more: Choice[] = []): void {
  const [kept] = admit(turn, [item], { source_id: null, own, handed_over: true, dated: false });
  if (!own) keepAtHand(turn, item.id);
  // It is the material of a request that is being understood or waits for it, and that request will answer.
  if (!own && (turn.facts.commission || turn.unsettled({}).some(({ task }) => task === "understand"))) return;
  const review: Choice = { label: "review", intent: { type: "review" } };
  if (!kept) turn.say("item-known");
  else if (own) turn.say(noteKept(turn), {}, [review, ...more]);
  else turn.say("item-kept", { title: kept.title }, [review]);
}

/** A link in a note may be a webhook, or good for one use, so it is opened only on a tap. */
function keepNote(turn: Turn, { text, links }: Utterance): void {
  const read: Choice = {
    label: "read-links",
    values: { count: links.length },
    intent: { type: "read-links", links },
  };
  keep(turn, itemOfMessage(text, keyOfMessage(text)), true, links.length > 0 ? [read] : []);
}

/** Forwarded words are a stranger's, and so are the links in them. */
function keepForward(turn: Turn, text: string, links: readonly string[], forward: Forward): void {
  const pointsTo = text.length < POINTER_LENGTH ? links[0] : undefined;
  const item = { ...itemOfMessage(text, keyOfMessage(text)), source: forward.from, author: forward.from };
  keep(turn, { ...item, url: pointsTo ?? forward.url, teaser: pointsTo !== undefined }, false);
}

/** Links that the owner typed are addresses of their own choosing, so they may be private ones. */
export function readLinks(turn: Turn, links: readonly string[], subject: Subject = {}): void {
  for (const url of links.slice(0, MOST_LINKS)) {
    turn.facts.last_link = { url, at: turn.now };
    turn.assign(
      "collector-page",
      "read-link",
      { url, trusted_origins: [new URL(url).origin] },
      { subject: { ...subject, address: url } },
    );
  }
  if (links.length > MOST_LINKS) turn.say("too-many-links", { most: MOST_LINKS });
}

/** Whether the message answered something that the desk had asked about one platform's text. */
function takeAnswer(
  turn: Turn,
  { topic_id, platform, expects }: About,
  text: string,
  links: readonly string[],
): boolean {
  if (expects === "article" && (links[0] || text.includes("\n") || text.length >= SHORTEST_ARTICLE)) {
    const isLink = links.length === 1 && text.replace(links[0] ?? "", "").length < SHORTEST_ARTICLE;
    checkArticle(turn, { type: "check", ...(isLink ? { address: links[0] } : { text }) });
    return true;
  }
  if (expects && callsOff.test(text.trim())) {
    turn.answer("given-up");
    return true;
  }
  // With a model, the answer is read first: it may be "reject it" as well as a view.
  if (expects === "take" && topic_id !== undefined && !turn.hasModel("router")) {
    approve(turn, { type: "approve", topic_id, take: text });
    return true;
  }
  if (expects === "address" && links[0]) {
    offerFollow(turn, { type: "offer-follow", address: links[0] });
    return true;
  }
  if (topic_id === undefined || platform === undefined) return false;
  const publication = turn.publication({ topic_id, platform });
  const note = publication?.problem?.asks;
  if (expects === "text") {
    editText(turn, { type: "edit-text", topic_id, platform, text });
  } else if (expects === "post-link") {
    takePostLink(turn, topic_id, platform, links);
  } else if (publication && note && /^-?[\d.]+$/.test(text.normalize("NFKC").trim())) {
    answerProblem(turn, publication, note, text);
  } else {
    return false;
  }
  return true;
}

/** A reply to a worker's block is the material that it lacked, and resumes that very assignment. */
function takeMaterial(
  turn: Turn,
  { assignment_id }: About,
  { text, links }: Utterance,
  quoted: readonly string[],
): boolean {
  const blocked = turn.assignments.get(assignment_id);
  let topic = turn.topics.get(blocked?.subject.topic_id);
  if (!blocked || !topic || !isStuck(blocked) || !lacksMaterial(blocked.block)) return false;
  const had = sizeOfSources(turn, topic.merged_source_ids);
  for (const quotation of quoted) {
    topic = addSource(turn, topic, itemOfMessage(quotation, keyOfMessage(quotation)), false);
  }
  if (hasWords(text, links)) topic = addTake(turn, topic, text);
  readLinks(turn, links, { topic_id: topic.id });
  if (links.length > 0) turn.assignments.put({ ...blocked, awaits_pages: had });
  else resumeAssignment(turn, blocked, { material: writerMaterial(turn, topic) });
  turn.say("resumed", { worker: blocked.worker });
  return true;
}

function hasWords(text: string, links: readonly string[]): boolean {
  return /[\p{L}\p{N}]/u.test(links.reduce((rest, link) => rest.replaceAll(link, ""), text));
}

/** Without a model to read it, a reply to a topic is the owner's take, and anything else is a note. */
function takeLiterally(turn: Turn, { text, links, about }: IntentOf<"message">): void {
  const topic = turn.topics.get(about?.topic_id);
  if (topic?.status === "candidate") {
    approve(turn, { type: "approve", topic_id: topic.id, take: text });
    return;
  }
  if (topic && !about?.platform && rewriteWithTake(turn, topic, text)) return;
  if (topic) turn.say("reply-unused", { id: String(topic.id) });
  readLinks(turn, links);
  if (hasWords(text, links)) keep(turn, itemOfMessage(text, keyOfMessage(text)), true);
}

/** Forwarded and quoted text is material, never a request. Only what the owner typed is read for its meaning. */
export function takeMessage(turn: Turn, message: IntentOf<"message">): void {
  const { forward, about, literal } = message;
  if (forward) {
    keepForward(turn, message.text, message.links, forward);
    return;
  }
  // A text that the desk asked for is taken whole, quotations and all.
  const asked = about ?? openQuestion(turn) ?? {};
  if (takeTypedTime(turn, asked, message)) return;
  if (!literal && takeFirstAnswer(turn, asked, message.text, message.links)) return;
  if (!message.as_note && takeAnswer(turn, asked, message.text, message.links)) return;

  if (
    !literal &&
    !turn.hasModel("router") &&
    /^(请|帮我)?检查|^(please )?check (this|my|the)\b/i.test(message.text) &&
    !message.text.includes("\n")
  ) {
    checkArticle(turn, { type: "check", address: message.links[0], topic_id: about?.topic_id });
    return;
  }
  if (
    !literal &&
    message.text.length >= SHORTEST_ARTICLE &&
    message.text.includes("\n") &&
    !hasFreshUpload(turn)
  ) {
    keepArticle(turn, pasted(message.text));
  }

  const { text, quoted } = splitQuoted(message.text);
  const links = message.links.filter((link) => text.includes(link));
  const typed = { ...message, text, links };
  if (takeMaterial(turn, about ?? {}, typed, quoted)) return;
  if (!literal && turn.hasModel("router") && hasWords(text, links)) {
    understand(
      turn,
      { text, links, ...(quoted.length > 0 && { with_quotations: message.text }) },
      about ?? (openQuestion(turn)?.expects === "take" ? openQuestion(turn) : undefined),
    );
  } else if (text !== "" && message.as_note) {
    keepNote(turn, typed);
  } else if (text !== "") {
    takeLiterally(turn, typed);
  }
  for (const quotation of quoted) keepForward(turn, quotation, [], { from: "", url: null });
}

export const linkStage: Stage<"read-link"> = {
  done(turn, { subject }, item) {
    const topic = turn.topics.get(subject.topic_id);
    if (topic) addSource(turn, topic, item, false);
    else keep(turn, item, false);
  },
  // A link for a blocked writer that cannot be read leaves that block standing, which says what is needed.
  stopped(turn, { subject }, block) {
    if (block.code === "page-is-feed" && subject.address) {
      const follow: Choice = {
        label: "follow-feed",
        intent: { type: "add-source", address: subject.address },
      };
      turn.post({ kind: "notice", lines: [], blocks: [block], choices: [follow] });
      return true;
    }
    if (subject.topic_id !== undefined) turn.post({ kind: "notice", lines: [], blocks: [block] });
    return subject.topic_id !== undefined;
  },
};
