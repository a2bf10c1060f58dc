import type { PostMaterial } from "../../../src/domain/jobs.js";
import { type Publication, sentText, type Trace } from "../../../src/domain/publication.js";
import type { Instant } from "../../../src/domain/time.js";
import type { Turn } from "../turn.js";

/** What every other text left behind on this platform, newest first. */
export function otherPosts(turn: Turn, { topic_id, platform, earlier }: Publication): Trace[] {
  const others = turn.read("traces", platform).filter((row) => row.topic_id !== topic_id);
  // Its own earlier text gives up its address, so that a post can come back where it stood.
  const own = earlier.map(({ notes: { slug: _slug, remote_id: _id, ...notes }, ...trace }) => ({
    ...trace,
    notes,
  }));
  return [...others.flatMap(({ traces }) => traces), ...own].sort((a, b) => b.at.localeCompare(a.at));
}

export function assignPublisher(
  turn: Turn,
  publication: Publication,
  task: "send" | "look" | "inspect" | "read-post" | "withdraw",
  not_before: Instant = turn.now,
  copy?: string,
): void {
  const { topic_id, platform, version, notes, first_attempt_at } = publication;
  const text = sentText(publication);
  if (!text) return;
  const material: PostMaterial = {
    text,
    photo_ids: publication.photo_ids,
    replaces: publication.live ?? publication.original ?? publication.last_seen ?? null,
    date: publication.dated_at ?? turn.now,
    notes: copy ? { ...notes, remote_id: copy } : notes,
    first_attempt_at,
    others: otherPosts(turn, publication).map((post) => post.notes),
    offered_at: publication.offered_at ?? turn.topics.get(topic_id)?.restored_from ?? null,
    insisted: publication.insisted,
    blind: publication.send_blind,
    may_have_copies: publication.resent,
  };
  const subject = { topic_id, platform, version, resend: first_attempt_at !== null, copy };
  turn.assign(`publisher-${platform}`, task, material, { subject, not_before });
}
