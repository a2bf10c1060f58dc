import { createHash } from "node:crypto";
import type { Block } from "../../../src/domain/block.js";
import type { IntentOf } from "../../../src/domain/intent.js";
import type { Choice } from "../../../src/domain/message.js";
import { type Adaptation, isUnsent, isWanted, type Publication } from "../../../src/domain/publication.js";
import { after } from "../../../src/domain/time.js";
import type { Topic } from "../../../src/domain/topic.js";
import type { Turn } from "../turn.js";
import { assignAdapter, awaitText, offerAgain } from "./adapt.js";
import { asArticle, newCheck } from "./check.js";
import { hasWordsForReaders, ownPost } from "./draft.js";
import { isWaiting } from "./publish.js";
import { askFor, expectAnswer } from "./questions.js";
import { assignPublisher } from "./sending.js";
import type { Stage } from "./stage.js";
import { topicIn } from "./topic-records.js";

const MOST_PHOTOS = 50;

/** A correction that is not yet on its way. */
export function isOpenCorrection(turn: Turn, publication: Publication): boolean {
  return (
    publication.live !== null &&
    (["pending", "ready"].includes(publication.state) || isWaiting(turn, publication))
  );
}

/** Gives a correction up. */
export function restoreLive(turn: Turn, publication: Publication): void {
  const { topic_id, platform, live, version } = publication;
  turn.cancel(turn.unsettled({ topic_id, platform }));
  turn.changePublication(publication, {
    state: "success",
    text: live,
    live: null,
    version: version + 1,
    problem: null,
  });
}

/** An article comes with its front matter, so that a field can be changed or taken out too. */
function asEditable(text: Adaptation | null): string {
  if (!text) return "";
  // A summary that was made from the body is left out, so that it follows the new body.
  if (text.front_matter) return asArticle({ ...text, summary: "" });
  return text.title ? `# ${text.title}\n\n${text.body}` : text.body;
}

/** The platform cannot take this correction. The post stays published, and the owner gets their words back. */
export function returnCorrection(turn: Turn, publication: Publication, block: Block): void {
  const { topic_id, platform, text, notes, url } = publication;
  restoreLive(turn, publication);
  const values = { id: String(topic_id), platform, url: url ?? "" };
  const key = notes.half_written ? "correction-half-made" : "correction-not-made";
  const again: Choice = { label: "correct", values, intent: { type: "ask-text", topic_id, platform } };
  turn.post(
    { kind: "notice", lines: [{ key, values }], blocks: [block], copy: asEditable(text), choices: [again] },
    { about: { topic_id, platform } },
  );
}

function editable(turn: Turn, topic_id: number, platform: string): Publication | undefined {
  if (!topicIn(turn, topic_id)) return undefined;
  const publication = turn.publication({ topic_id, platform });
  const values = { id: String(topic_id), platform };
  if (!publication || !isWanted(publication)) {
    turn.answer("not-a-target", values);
  } else if (turn.unsettled({ topic_id, platform }).some(({ task }) => task === "withdraw")) {
    turn.answer("withdrawing", values);
  } else if (
    isUnsent(publication) ||
    publication.state === "success" ||
    isOpenCorrection(turn, publication)
  ) {
    return publication;
  } else {
    turn.answer("text-frozen", values);
  }
  return undefined;
}

function needsFollowUp(turn: Turn, { state, platform }: Publication): boolean {
  return state === "success" && !turn.platform(platform)?.edits_in_place;
}

export function askForText(turn: Turn, { topic_id, platform }: IntentOf<"ask-text">): void {
  const publication = editable(turn, topic_id, platform);
  if (!publication) return;
  const about = { topic_id, platform, expects: "text" } as const;
  if (needsFollowUp(turn, publication)) {
    askFor(turn, about, "ask-follow-up");
  } else if (publication.state === "success") {
    // The owner may have changed the post where it stands, so it is read before its text is offered.
    expectAnswer(turn, about);
    turn.cancel(turn.unsettled({ topic_id, platform }));
    assignPublisher(turn, publication, "read-post");
    if (turn.tapped) turn.answer("reading-post", { platform });
  } else {
    askFor(turn, about, "ask-text", asEditable(publication.text));
  }
}

function askForCorrection(turn: Turn, { topic_id, platform, last_seen, text }: Publication): void {
  askFor(turn, { topic_id, platform, expects: "text" }, "ask-text", asEditable(last_seen ?? text));
}

export const readPostStage: Stage<"read-post"> = {
  noRetries: true,
  done(turn, { subject }, last_seen) {
    const publication = turn.publication(subject);
    if (!publication) return;
    const isRewritten = last_seen.summary.trim() !== publication.text?.summary.trim();
    const notes = { ...publication.notes, ...(isRewritten && { owners_summary: "yes" }) };
    askForCorrection(turn, turn.changePublication(publication, { last_seen, notes }));
  },
  // A correction changes only what differs from the text that it began with, so an old copy does no harm.
  stopped(turn, { subject }, block) {
    const publication = turn.publication(subject);
    if (!publication) return true;
    const lines = [{ key: "post-unread", values: { platform: publication.platform } }];
    turn.post({ kind: "notice", lines, blocks: [block] }, { silent: true });
    askForCorrection(turn, publication);
    return true;
  },
};

/** A correction takes the way of any text, through check, preview and tap. With its post's id noted, it can create nothing. */
function awaitCorrection(turn: Turn, publication: Publication): Publication {
  turn.cancel(turn.unsettled({ topic_id: publication.topic_id, platform: publication.platform }));
  const live = publication.live ?? publication.last_seen ?? publication.text;
  return turn.changePublication(publication, {
    state: "pending",
    text: publication.live ? publication.text : live,
    live,
    last_seen: undefined,
    check: newCheck(),
    problem: null,
  });
}

/** The owner's own words for one platform: in place of its text, as a correction, or as a follow-up that corrects. */
export function editText(turn: Turn, { topic_id, platform, text }: IntentOf<"edit-text">): void {
  const publication = editable(turn, topic_id, platform);
  if (!publication) return;
  if (needsFollowUp(turn, publication)) {
    ownPost(turn, { type: "own-post", text: `${text}\n\n${publication.url}`, platforms: [platform] });
    return;
  }
  if (!hasWordsForReaders(turn, text)) return;
  const pending = awaitText(turn, topic_id, platform) ?? awaitCorrection(turn, publication);
  const edited = turn.changePublication(pending, { edited: true });
  assignAdapter(turn, edited, { use_model: false, edit: { text, of: pending.text } });
  turn.answer("edit-taken", { id: String(topic_id), platform });
}

/** Every text that can still change gets a new version and a new preview, so that no photo goes out unseen. */
function changePhotos(turn: Turn, topic: Topic, photos: Topic["photos"]): void {
  const changed = turn.changeTopic(topic, { photos });
  // An album arrives photo by photo, and should give one preview.
  const settled = after(turn.now, turn.settings.waits.paste_seconds);
  for (const publication of turn.publicationsOf(topic.id).filter(isWanted).filter(isUnsent)) {
    const { platform, state, text, edited } = publication;
    const work = turn.unsettled({ topic_id: topic.id, platform });
    const beingWritten =
      state === "pending" && !work.some(({ task }) => task === "check" || task === "proofread");
    const unaffected = state === "queued" && turn.platform(platform)?.photos.most === 0;
    const pending = text && !beingWritten && !unaffected && awaitText(turn, topic.id, platform);
    if (pending) offerAgain(turn, changed, { ...pending, edited }, text, settled);
  }
}

export function addPhoto(turn: Turn, { about, photo }: IntentOf<"photo">): void {
  const topic = turn.topics.get(about?.topic_id);
  const wanted = topic ? turn.publicationsOf(topic.id).filter(isWanted) : [];
  if (!topic || !wanted.some(isUnsent)) {
    turn.say(topic && wanted.length > 0 ? "photo-too-late" : "photo-unplaced");
    return;
  }
  const id = createHash("sha256").update(photo.base64).digest("hex").slice(0, 16);
  if (topic.photos.some((known) => known.id === id)) return;
  if (topic.photos.length >= MOST_PHOTOS) {
    turn.say("too-many-photos", { most: MOST_PHOTOS });
    return;
  }
  turn.out.photos.push({ id, ...photo });
  changePhotos(turn, topic, [...topic.photos, { id, bytes: Buffer.byteLength(photo.base64, "base64") }]);
  for (const { platform } of wanted.filter((one) => !isUnsent(one) && topic.photos.length === 0)) {
    turn.say("photo-misses", { id: String(topic.id), platform });
  }
}

export function removePhotos(turn: Turn, { topic_id }: IntentOf<"remove-photos">): void {
  const topic = topicIn(turn, topic_id, ["drafted"]);
  if (!topic) return;
  if (topic.photos.length > 0) changePhotos(turn, topic, []);
  turn.answer("photos-removed");
}
