import type { Assignment } from "../../../src/domain/assignment.js";
import type { Check } from "../../../src/domain/check.js";
import { GROUNDING, hasPassed, newCheck } from "../../../src/domain/check.js";
import type { Draft } from "../../../src/domain/draft.js";
import type { Materials } from "../../../src/domain/jobs.js";
import type { PhotoPlace } from "../../../src/domain/photo.js";
import {
  type Adaptation,
  isUnsent,
  type PlatformProfile,
  type Publication,
  withoutCredits,
} from "../../../src/domain/publication.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import type { Instant } from "../../../src/domain/time.js";
import { isCoverOnly, plannedFor, type Topic } from "../../../src/domain/topic.js";
import type { Attachments } from "../../../src/domain/transitions.js";
import { isOpeningOf } from "../../../src/text/article.js";
import { asEditable } from "../../../src/text/as-article.js";
import { indexOfParagraph, paragraphsOf } from "../../../src/text/photo-places.js";
import { sourceTexts } from "../core/items.js";
import { goesToBlog } from "../core/topic-records.js";
import { hasAudienceChanged, unattended } from "../posts/send.js";
import type { Stage, Turn } from "../turn.js";
import { checkAdaptation, NO_RETURNS } from "./check-requests.js";
import { drawingsFor } from "./drawings.js";
import { postsReferredTo, withPostsMeant } from "./earlier-posts.js";
import { linksOfSeries } from "./series.js";
import { voiceFor } from "./voice.js";

/**
 * Makes a target wait for a new text, which voids any approval of its old one.
 * A text that is out, or may be, stays as it is.
 */
export function awaitText(turn: Turn, topic_id: number, platform: string): Publication | undefined {
  const existing = turn.publication({ topic_id, platform });
  if (existing && !isUnsent(existing)) return undefined;
  return existing
    ? startAfresh(turn, existing)
    : turn.openPublication(topic_id, platform, plannedAt(turn, { topic_id, platform }));
}

function plannedAt(
  turn: Turn,
  { topic_id, platform }: Pick<Publication, "topic_id" | "platform">,
): Instant | null {
  const topic = turn.topics.get(topic_id);
  return topic ? plannedFor(topic, platform) : null;
}

/** Makes a publication wait for a new text. Unlike `awaitText`, it also takes one whose post was taken down. */
export function startAfresh(turn: Turn, publication: Publication): Publication {
  turn.cancelWorkOn(publication);
  const keepsAddress = turn.platform(publication.platform)?.edits_in_place === true;
  return turn.move(publication, "awaitText", keepsAddress, plannedAt(turn, publication));
}

/** Whether a draft has passed its check and does not wait for the owner. */
export function isSettled(draft: Draft): boolean {
  return hasPassed(draft.check) && !draft.awaits_owner;
}

/** The platform's profile for this topic. A translation goes out in its own language, whatever the platform's is. */
export function profileFor(topic: Topic, platform: PlatformProfile): PlatformProfile {
  return { ...platform, language: topic.brief?.language ?? platform.language };
}

/** Whether a draft was made by changing the one before, to the owner's wish or to take in more sources. */
function isChangeOfEarlier(turn: Turn, { topic_id, back_to, check, points, source_ids }: Draft): boolean {
  if (!back_to) return false;
  if (check.instruction) return true;
  const earlier = turn.read("draft", topic_id, back_to);
  if (!earlier?.source_ids?.every((id) => source_ids?.includes(id))) return false;
  return earlier.points.some(({ text }) => points.some((point) => point.text === text));
}

/** A change to a short draft must not reword all else in the texts that the owner has already read. */
function lastTextsOf(
  turn: Turn,
  draft: Draft,
  platforms: readonly string[],
): Record<string, string> | undefined {
  if (draft.article || !isChangeOfEarlier(turn, draft)) return undefined;
  const texts = platforms.flatMap((platform) => {
    const [last] = turn.publication({ topic_id: draft.topic_id, platform })?.history ?? [];
    return last?.text.by_model
      ? [[platform, asEditable({ ...last.text, body: withoutCredits(last.text) })]]
      : [];
  });
  return texts.length > 0 ? Object.fromEntries(texts) : undefined;
}

export function assignAdapter(
  turn: Turn,
  publication: Publication,
  change: Partial<Materials["adapt"]> = {},
): Assignment | undefined {
  const { topic_id, platform: name } = publication;
  const topic = turn.topics.get(topic_id);
  const draft = turn.drafts.get(topic_id);
  const platform = turn.platform(name);
  if (!topic || !draft || !(change.edit || change.shared || isSettled(draft))) return undefined;
  if (!platform) {
    turn.move(publication, "putToOwner", { code: "platform-off", values: { platform: name } });
    return undefined;
  }
  const material = {
    draft: { ...draft, texts: undefined },
    sources: [...sourceTexts(turn, topic), ...postsReferredTo(turn, withPostsMeant(turn, topic))],
    platform: profileFor(topic, platform),
    follows: topic.follows,
    answers: topic.answers,
    series: linksOfSeries(turn, topic),
    brief: topic.brief,
    voice: voiceFor(turn, topic),
    use_model: turn.hasModel("publisher"),
    returned: null,
    edit: null,
    is_correction: publication.live !== null,
    last_texts: change.returned
      ? undefined
      : lastTextsOf(turn, draft, [name, ...(change.beside ?? []).map((other) => other.name)]),
  };
  return turn.assign(
    `publisher-${name}`,
    "adapt",
    { ...material, ...change },
    { subject: { topic_id, platform: name } },
  );
}

/** Where a text has lost a photo's paragraph, the photo goes to the end. */
function placesIn({ body }: Adaptation, photos: Topic["photos"]): Attachments["photo_places"] {
  const paragraphs = paragraphsOf(body);
  const placed = photos.flatMap(({ id, place = "end" }): [string, PhotoPlace][] => {
    if (typeof place === "string") return place === "cover" ? [[id, place]] : [];
    const after = paragraphs[indexOfParagraph(place.after, paragraphs)];
    return [[id, after ? { after } : "end"]];
  });
  return Object.fromEntries(placed);
}

/** What goes out with the words: the photos that the platform can carry, its drawings, and the blog's link. */
function attachments(turn: Turn, topic: Topic, publication: Publication, text: Adaptation): Attachments {
  const { id, photos } = topic;
  const { platform } = publication;
  const {
    photos: { most = 0, megabytes = 0, longest_text = Number.POSITIVE_INFINITY } = {},
    blog_link,
    long_form,
    cover,
    remarks = [],
  } = turn.platform(platform) ?? {};
  if (topic.answers) return { photo_ids: [], photos_left_out: [], remarks, blog_link: null };
  const meant = photos.filter((photo) => cover || !isCoverOnly(photo));
  const carried = meant
    .filter(({ bytes }) => bytes <= megabytes * 2 ** 20)
    .sort((a, b) => Number(b.place === "cover") - Number(a.place === "cover"))
    .slice(0, text.body.length > longest_text ? 0 : most);
  const hasBlog = goesToBlog(turn, id);
  return {
    photo_ids: carried.map((photo) => photo.id),
    // A short post cannot place photos between its paragraphs. It only shows the cover first.
    photo_places: long_form && carried.length > 0 ? placesIn(text, carried) : undefined,
    photo_alts: Object.fromEntries(carried.flatMap((photo) => (photo.alt ? [[photo.id, photo.alt]] : []))),
    drawings: drawingsFor(turn, topic, publication, text, carried[0]?.place === "cover"),
    photo_numbers: Object.fromEntries(photos.map(({ id }, at) => [id, at + 1])),
    photos_left_out: meant
      .filter((photo) => !carried.includes(photo))
      .map((photo) => photos.indexOf(photo) + 1),
    remarks,
    blog_link: blog_link === "ends" && hasBlog ? { url: null } : null,
  };
}

/** A new version of a platform's text. It reaches the owner once it has passed its check. */
function offerText(
  turn: Turn,
  topic: Topic,
  publication: Publication,
  text: Adaptation,
  check: Check,
  not_before = turn.now,
): void {
  const offered = turn.move(
    publication,
    "takeText",
    text,
    check,
    attachments(turn, topic, publication, text),
  );
  checkAdaptation(turn, topic, offered, text, not_before);
}

/** Offers the same words as a new version, which needs a new approval. */
export function offerAgain(
  turn: Turn,
  topic: Topic,
  pending: Publication,
  { text, edited }: { text: Adaptation; edited: boolean },
  not_before = turn.now,
): void {
  turn.move(pending, "attribute", { edited });
  offerText(turn, topic, pending, text, newCheck(NO_RETURNS), not_before);
}

/** A summary that the owner wrote on the platform is not made anew from the corrected body. */
function withOwnersSummary(text: Adaptation, { live, original, notes }: Publication): Adaptation {
  if (!live || !(original || notes.owners_summary)) return text;
  return isOpeningOf(text.body, text.summary) ? { ...text, summary: live.summary } : text;
}

/** A text that is written again under the same title keeps its address, unless the owner has asked for a change to it. */
function withItsSlug(text: Adaptation, { history: [last], check }: Publication): Adaptation {
  const isSamePiece = text.by_model && last?.text.title === text.title && !check.instruction;
  return isSamePiece && last.text.slug ? { ...text, slug: last.text.slug } : text;
}

/** Whether a publication has yet to get its text for this draft, with no work under way and no wish to apply. */
export function awaitsFirstWords(turn: Turn, publication: Publication): boolean {
  const { topic_id, platform, state, edited, check, problem } = publication;
  const isFresh = state === "pending" && check.awaited.includes(GROUNDING) && check.returns === 0;
  const isKept = turn.drafts.get(topic_id)?.texts?.[platform] !== undefined;
  const isAttended = turn.unsettled({ topic_id, platform }).length > 0;
  return isFresh && !edited && !problem && !check.instruction && !isKept && !isAttended;
}

export const adaptStage: Stage<"adapt"> = {
  done(turn, { subject }, { beside = {}, ...text }) {
    const topic = turn.topics.get(subject.topic_id);
    for (const [platform, other] of Object.entries(beside)) {
      const waiting = turn.publication({ topic_id: subject.topic_id, platform });
      if (topic && waiting && awaitsFirstWords(turn, waiting))
        offerText(turn, topic, waiting, other, newCheck());
    }
    const publication = turn.publication(subject);
    if (topic && publication?.state === "pending") {
      const { returns, instruction } = publication.check;
      offerText(
        turn,
        topic,
        publication,
        withOwnersSummary(withItsSlug(text, publication), publication),
        newCheck(returns, instruction),
      );
    }
  },
};

export function formatPlainly(turn: Turn, { topic_id, platform }: RequestOf<"format-plainly">): void {
  const pending =
    turn.publication({ topic_id, platform })?.state === "pending" && awaitText(turn, topic_id, platform);
  if (pending) assignAdapter(turn, pending, { use_model: false });
  turn.answer(pending ? "resumed" : "out-of-date", { worker: `publisher-${platform}` });
}

/** A text that was approved for another audience is shown again before it goes. */
export function previewForNewAudience(turn: Turn): void {
  for (const publication of unattended(turn, "queued").filter((one) => hasAudienceChanged(turn, one))) {
    const { topic_id, platform, text, edited } = publication;
    const topic = turn.topics.get(topic_id);
    const pending = awaitText(turn, topic_id, platform);
    if (topic && text && pending) offerAgain(turn, topic, pending, { text, edited });
    turn.say("audience-changed", { id: String(topic_id), platform });
  }
}
