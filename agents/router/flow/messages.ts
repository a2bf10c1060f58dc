import { isStuck } from "../../../src/domain/assignment.js";
import type { Forward, IntentOf } from "../../../src/domain/intent.js";
import type { CollectedItem } from "../../../src/domain/item.js";
import type { Topic } from "../../../src/domain/topic.js";
import type { Turn } from "../turn.js";
import { resumeAssignment } from "./blocks.js";
import { assignWriter, writerMaterial } from "./draft.js";
import { addTake, admit, itemOfMessage, keyOfMessage } from "./items.js";
import type { Stage } from "./stage.js";
import { approve } from "./topics.js";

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

/** A reply to a topic's card or to its writer's block is the owner's take. Anything else is kept as an item. */
export function takeMessage(turn: Turn, { text, links, forward, about }: IntentOf<"message">): void {
  const topic = turn.topics.get(about?.topic_id);
  const blocked = turn.assignments.get(about?.assignment_id);
  if (forward) {
    keepForward(turn, text, links, forward);
  } else if (topic && blocked?.task === "write" && isStuck(blocked)) {
    resumeAssignment(turn, blocked, writerMaterial(turn, addTake(turn, topic, text)));
  } else if (topic?.status === "candidate") {
    approve(turn, { type: "approve", topic_id: topic.id, take: text });
  } else if (topic && !about?.platform && mayRewrite(turn, topic)) {
    turn.cancel(turn.unsettled({ topic_id: topic.id, platform: undefined }));
    assignWriter(turn, addTake(turn, topic, text));
    turn.say("rewriting", { id: String(topic.id) });
  } else {
    if (topic) turn.say("reply-unused", { id: String(topic.id) });
    keepTyped(turn, text, links);
  }
}

export const linkStage: Stage<"read-link"> = {
  done: (turn, _assignment, item) => keep(turn, item, false),
};
