import { createHash } from "node:crypto";
import { GROUNDING } from "../../../src/domain/check.js";
import { isUnsent, isWanted } from "../../../src/domain/publication.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import type { Offer } from "../../../src/domain/run.js";
import { after } from "../../../src/domain/time.js";
import type { Topic } from "../../../src/domain/topic.js";
import { topicIn } from "../core/topic-records.js";
import type { Turn } from "../turn.js";
import { awaitText, offerAgain } from "./texts.js";

const MOST_PHOTOS = 50;

/** Every text that can still change gets a new version and a new preview, so that no photo goes out unseen. */
function changePhotos(turn: Turn, topic: Topic, photos: Topic["photos"]): void {
  const changed = turn.changeTopic(topic, { photos });
  // An album arrives photo by photo, and should give one preview.
  const settled = after(turn.now, turn.settings.waits.paste_seconds);
  for (const publication of turn.publicationsOf(topic.id).filter(isWanted).filter(isUnsent)) {
    const { platform, state, text, edited } = publication;
    const work = turn.unsettled({ topic_id: topic.id, platform });
    // A text that is still to come will get the photos by itself.
    const isInCheck =
      work.some(({ task }) => task !== "adapt") || !publication.check.awaited.includes(GROUNDING);
    const beingWritten = state === "pending" && !isInCheck;
    const unaffected = state === "queued" && turn.platform(platform)?.photos.most === 0;
    const pending = text && !beingWritten && !unaffected && awaitText(turn, topic.id, platform);
    if (pending) offerAgain(turn, changed, pending, { text, edited }, settled);
  }
}

export function addPhoto(turn: Turn, { about, photo }: RequestOf<"photo">): void {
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

export function removePhotos(turn: Turn, { topic_id }: RequestOf<"remove-photos">): void {
  const topic = topicIn(turn, topic_id, ["drafted"]);
  if (!topic) return;
  if (topic.photos.length > 0) changePhotos(turn, topic, []);
  turn.answer("photos-removed");
}

export function offerToRemovePhotos(turn: Turn, request: RequestOf<"remove-photos">): Offer | undefined {
  const topic = topicIn(turn, request.topic_id, ["drafted"]);
  return (
    topic && {
      lines: [{ key: "confirm-remove-photos", values: { id: String(topic.id), title: topic.title } }],
      request,
    }
  );
}
