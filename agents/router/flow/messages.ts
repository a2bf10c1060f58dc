import { isStuck } from "../../../src/domain/assignment.js";
import type { About, Forward, IntentOf } from "../../../src/domain/intent.js";
import type { CollectedItem } from "../../../src/domain/item.js";
import type { Topic } from "../../../src/domain/topic.js";
import type { Turn } from "../turn.js";
import { resumeAssignment } from "./blocks.js";
import { assignWriter, writerMaterial } from "./draft.js";
import { editText } from "./edit.js";
import { addTake, admit, itemOfMessage, keyOfMessage } from "./items.js";
import { openQuestion } from "./questions.js";
import type { Stage } from "./stage.js";
import { approve } from "./topics.js";
import { answerProblem, takePostLink } from "./trouble.js";

const MOST_LINKS = 10;

/** A forwarded post this short that holds a link is only a pointer to it. */
const POINTER_LENGTH = 400;

function keep(turn: Turn, item: CollectedItem, own: boolean): void {
  const [kept] = admit(turn, [item], { source_id: null, own, handed_over: true, dated: false });
  if (!kept) {
    turn.say("item-known");
  } else {
    turn.say(own ? "note-kept" : "item-kept", { title: kept.title }, [
      { label: "review", intent: { type: "review" } },
    ]);
  }
}

/** Forwarded words are a stranger's, and so are the links in them. */
function keepForward(turn: Turn, text: string, links: readonly string[], forward: Forward): void {
  const pointsTo = text.length < POINTER_LENGTH ? links[0] : undefined;
  const item = { ...itemOfMessage(text, keyOfMessage(text)), source: forward.from, author: forward.from };
  keep(turn, { ...item, url: pointsTo ?? forward.url, teaser: pointsTo !== undefined }, false);
}

/** Links that the owner typed are addresses of their own choosing, so they may be private ones. */
function keepTyped(turn: Turn, text: string, links: readonly string[]): void {
  for (const url of links.slice(0, MOST_LINKS)) {
    turn.assign("collector-page", "read-link", { url, trusted_origins: [new URL(url).origin] });
  }
  if (links.length > MOST_LINKS) turn.say("too-many-links", { most: MOST_LINKS });
  const words = links.reduce((rest, link) => rest.replaceAll(link, ""), text).trim();
  if (words !== "") keep(turn, itemOfMessage(text, keyOfMessage(text)), true);
}

/** The owner's own text is never reworded, and a text that they have approved is left alone. */
function mayRewrite(turn: Turn, { id, status }: Topic): boolean {
  if (status === "approved") return true;
  const unapproved = turn
    .publicationsOf(id)
    .every(({ state }) => ["pending", "ready", "dropped"].includes(state));
  return status === "drafted" && unapproved && turn.drafts.get(id)?.own_text === null;
}

/** Whether the message answered something that the desk had asked about one platform's text. */
function takeAnswer(
  turn: Turn,
  { topic_id, platform, expects }: About,
  text: string,
  links: readonly string[],
): boolean {
  if (topic_id === undefined || platform === undefined) return false;
  const publication = turn.publication({ topic_id, platform });
  const note = publication?.problem?.asks;
  if (expects && /^(cancel|never ?mind|stop|算了|取消|不改了)[.。!！]?$/i.test(text.trim())) {
    turn.answer("given-up");
  } else if (expects === "text") {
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

/** A reply to a topic's card, its draft or its writer's block is the owner's take. */
function takeTake(turn: Turn, { topic_id, platform, assignment_id }: About, take: string): boolean {
  const topic = turn.topics.get(topic_id);
  const blocked = turn.assignments.get(assignment_id);
  if (!topic || platform) return false;
  if (blocked?.task === "write" && isStuck(blocked)) {
    resumeAssignment(turn, blocked, writerMaterial(turn, addTake(turn, topic, take)));
    turn.say("resumed", { worker: blocked.worker });
  } else if (topic.status === "candidate") {
    approve(turn, { type: "approve", topic_id: topic.id, take });
  } else if (mayRewrite(turn, topic)) {
    turn.cancel(turn.unsettled({ topic_id, platform: undefined }));
    assignWriter(turn, addTake(turn, topic, take));
    turn.say("rewriting", { id: String(topic.id) });
  } else {
    return false;
  }
  return true;
}

export function takeMessage(turn: Turn, { text, links, forward, about }: IntentOf<"message">): void {
  if (forward) {
    keepForward(turn, text, links, forward);
    return;
  }
  if (takeAnswer(turn, about ?? openQuestion(turn) ?? {}, text, links) || takeTake(turn, about ?? {}, text)) {
    return;
  }
  if (about?.topic_id) turn.say("reply-unused", { id: String(about.topic_id) });
  keepTyped(turn, text, links);
}

export const linkStage: Stage<"read-link"> = {
  done: (turn, _assignment, item) => keep(turn, item, false),
};
