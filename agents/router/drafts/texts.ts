import { isDeepStrictEqual } from "node:util";
import type { Assignment } from "../../../src/domain/assignment.js";
import { hasPassed } from "../../../src/domain/check.js";
import type { Materials } from "../../../src/domain/jobs.js";
import {
  type Adaptation,
  isUnsent,
  isWanted,
  type Publication,
  tracesOf,
} from "../../../src/domain/publication.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import type { Topic } from "../../../src/domain/topic.js";
import { plainOpening } from "../../../src/text/article.js";
import { sourceTexts } from "../core/items.js";
import { hasAudienceChanged, unattended } from "../posts/send.js";
import type { Stage, Turn } from "../turn.js";
import { checkAdaptation, NO_RETURNS, newCheck } from "./check-requests.js";

const TEXTS_KEPT = 5;

function historyOf({ state, text, edited, history }: Publication): Publication["history"] {
  return text && state !== "pending" ? [{ text, edited }, ...history].slice(0, TEXTS_KEPT) : history;
}

/**
 * Makes a target wait for a new text, which voids any approval of its old one.
 * A text that is out, or may be, stays as it is.
 */
export function awaitText(turn: Turn, topic_id: number, platform: string): Publication | undefined {
  const existing = turn.publication({ topic_id, platform });
  if (existing && !isUnsent(existing)) return undefined;
  turn.cancel(turn.unsettled({ topic_id, platform }));
  return turn.publications.put({
    topic_id,
    platform,
    state: "pending",
    version: existing?.version ?? 0,
    text: existing?.text ?? null,
    edited: false,
    history: existing ? historyOf(existing) : [],
    auto: false,
    live: null,
    original: existing?.original ?? null,
    last_seen: existing?.last_seen,
    photo_ids: [],
    photos_left_out: [],
    blog_link: null,
    remarks: [],
    check: newCheck(),
    planned_at:
      (existing?.state === "queued" ? existing.due_at : existing?.planned_at) ??
      turn.topics.get(topic_id)?.planned_at ??
      null,
    due_at: null,
    waits_until: null,
    held: false,
    dated_at: null,
    attempts: existing?.attempts ?? 0,
    first_attempt_at: null,
    last_attempt_at: null,
    sender_unheard: false,
    send_blind: false,
    looks: 0,
    absences: 0,
    refusals: 0,
    insisted: false,
    offered_at: null,
    // A page or file that was taken down comes back at its own address, which other posts may link to.
    notes: existing?.notes.remote_id && turn.platform(platform)?.edits_in_place ? existing.notes : {},
    earlier: existing ? tracesOf(existing) : [],
    last_error: null,
    url: null,
    verified: [],
    problem: null,
    updated_at: turn.now,
  });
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
  if (!topic || !draft || !(change.edit || hasPassed(draft.check))) return undefined;
  if (!platform) {
    turn.changePublication(publication, { problem: { code: "platform-off", values: { platform: name } } });
    return undefined;
  }
  const material = {
    draft,
    sources: sourceTexts(turn, topic.merged_source_ids),
    platform,
    follows: topic.follows,
    use_model: turn.hasModel("publisher"),
    returned: null,
    edit: null,
  };
  return turn.assign(
    `publisher-${name}`,
    "adapt",
    { ...material, ...change },
    { subject: { topic_id, platform: name } },
  );
}

/** What goes out with the words: the photos that the platform can carry, and the blog's link. */
function attachments(turn: Turn, { id, photos }: Topic, platform: string): Partial<Publication> {
  const { photos: { most = 0, megabytes = 0 } = {}, blog_link, remarks = [] } = turn.platform(platform) ?? {};
  const carried = photos.filter(({ bytes }) => bytes <= megabytes * 2 ** 20).slice(0, most);
  const hasBlog = turn
    .publicationsOf(id)
    .some((other) => isWanted(other) && turn.platform(other.platform)?.blog_link === "gives");
  return {
    photo_ids: carried.map((photo) => photo.id),
    photos_left_out: photos.flatMap((photo, index) => (carried.includes(photo) ? [] : [index + 1])),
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
  not_before = turn.now,
): void {
  const planned_at =
    publication.planned_at && publication.planned_at > turn.now ? publication.planned_at : null;
  const history = publication.history.filter((earlier) => !isDeepStrictEqual(earlier.text, text));
  const version = {
    history,
    text,
    planned_at,
    version: publication.version + 1,
    check: newCheck(publication.check.returns, publication.check.instruction),
  };
  // A correction changes the words only.
  const change = { ...version, ...(!publication.live && attachments(turn, topic, publication.platform)) };
  checkAdaptation(turn, topic, turn.changePublication(publication, change), text, not_before);
}

/** The same words once more, for a new approval. */
export function offerAgain(
  turn: Turn,
  topic: Topic,
  publication: Publication,
  text: Adaptation,
  not_before = turn.now,
): void {
  offerText(turn, topic, { ...publication, check: newCheck(NO_RETURNS) }, text, not_before);
}

/** A summary that the owner wrote on the platform is not made anew from the corrected body. */
function withOwnersSummary(text: Adaptation, { live, original, notes }: Publication): Adaptation {
  if (!live || !(original || notes.owners_summary)) return text;
  const isOpening = plainOpening(text.body, 2 * text.summary.length).startsWith(
    text.summary.replace(/…$/, ""),
  );
  return isOpening ? { ...text, summary: live.summary } : text;
}

export const adaptStage: Stage<"adapt"> = {
  done(turn, { subject }, text) {
    const topic = turn.topics.get(subject.topic_id);
    const publication = turn.publication(subject);
    if (topic && publication?.state === "pending") {
      offerText(turn, topic, publication, withOwnersSummary(text, publication));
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
    if (topic && text && pending) offerAgain(turn, topic, { ...pending, edited }, text);
    turn.say("audience-changed", { id: String(topic_id), platform });
  }
}
