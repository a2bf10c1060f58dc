import type { Subject } from "../../../src/domain/assignment.js";
import type { Forward } from "../../../src/domain/intent.js";
import type { CollectedItem } from "../../../src/domain/item.js";
import type { Choice } from "../../../src/domain/message.js";
import { after, MINUTE } from "../../../src/domain/time.js";
import type { Utterance } from "../../../src/domain/wish.js";
import type { Key } from "../../../src/domain/words.js";
import { addSource, admit, itemOfMessage, keyOfMessage } from "../core/items.js";
import type { Stage, Turn } from "../turn.js";

const MOST_LINKS = 10;

/** A forwarded post this short that holds a link is only a pointer to it. */
const POINTER_LENGTH = 400;

function noteKept(turn: Turn): Key {
  if (turn.budgetIsSpent) return "note-kept-no-budget";
  return turn.hasModel("router") ? "note-kept" : "note-kept-no-model";
}

export function keep(turn: Turn, item: CollectedItem, own: boolean, more: Choice[] = []): void {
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
export function keepNote(turn: Turn, { text, links }: Utterance): void {
  const read: Choice = {
    label: "read-links",
    values: { count: links.length },
    intent: { type: "read-links", links },
  };
  keep(turn, itemOfMessage(text, keyOfMessage(text)), true, links.length > 0 ? [read] : []);
}

/** Forwarded words are a stranger's, and so are the links in them. */
export function keepForward(turn: Turn, text: string, links: readonly string[], forward: Forward): void {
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

/** For this long, links and forwards that came together are what "this" means. */
export const MATERIAL_AT_HAND = 15 * MINUTE;

export function materialAtHand(turn: Turn): string[] {
  const { at_hand } = turn.facts;
  return at_hand && after(at_hand.at, MATERIAL_AT_HAND) > turn.now ? at_hand.item_ids : [];
}

export function lastLinkAtHand(turn: Turn): string | undefined {
  return materialAtHand(turn)
    .flatMap((id) => turn.items.get(id)?.url ?? [])
    .at(-1);
}

export function keepAtHand(turn: Turn, itemId: string): void {
  if (turn.facts.commission) turn.facts.commission.asked = false;
  turn.facts.at_hand = { item_ids: [...new Set([...materialAtHand(turn), itemId])], at: turn.now };
}
