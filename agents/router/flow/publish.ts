import { isActive } from "../../../src/domain/assignment.js";
import type { IntentOf } from "../../../src/domain/intent.js";
import type { PostMaterial } from "../../../src/domain/jobs.js";
import type { Publication } from "../../../src/domain/publication.js";
import { after, type Instant } from "../../../src/domain/time.js";
import type { Turn } from "../turn.js";
import { topicIn } from "./topic-records.js";

function queue(turn: Turn, publication: Publication): void {
  turn.cancel(turn.unsettled({ topic_id: publication.topic_id, platform: publication.platform }));
  const dated_at = publication.first_attempt_at ? publication.dated_at : turn.now;
  turn.changePublication(publication, {
    state: "queued",
    due_at: turn.now,
    dated_at,
    refusals: 0,
    problem: null,
  });
}

/** The owner's approval, of exactly the versions that the button was made for. */
export function publish(turn: Turn, { topic_id, versions }: IntentOf<"publish">): void {
  const topic = topicIn(turn, topic_id);
  if (!topic) return;
  const values = { id: String(topic_id), status: topic.status };
  const publications = turn.publicationsOf(topic_id);
  const named = publications.filter(({ platform }) => !versions || platform in versions);
  const ready = named.filter(({ state }) => state === "ready");
  const changedSince = named.some(
    ({ platform, state, version }) => versions && (versions[platform] !== version || state === "pending"),
  );

  if (changedSince) {
    turn.answer("out-of-date");
  } else if (ready.length > 0) {
    for (const publication of ready) queue(turn, publication);
    turn.answer("publishing", values);
  } else {
    turn.answer(topic.status === "drafted" ? "nothing-ready" : "topic-is", values);
  }
}

function assignPublisher(
  turn: Turn,
  publication: Publication,
  task: "send" | "look",
  not_before: Instant,
): void {
  const { topic_id, platform, version, text, notes, first_attempt_at } = publication;
  if (!text) return;
  const taken = turn.records.held_posts.filter(
    (post) => post.platform === platform && post.topic_id !== topic_id,
  );
  const material: PostMaterial = {
    text,
    date: publication.dated_at ?? turn.now,
    notes,
    first_attempt_at,
    taken_ids: taken.flatMap(({ remote_id }) => remote_id ?? []),
    taken_slugs: taken.flatMap(({ slug }) => slug ?? []),
    blind: publication.send_blind,
  };
  const subject = { topic_id, platform, version, resend: first_attempt_at !== null };
  turn.assign(`publisher-${platform}`, task, material, { subject, not_before });
}

/** Sends what is queued and due, and keeps looking for each post whose fate is unknown. */
export function startDueSends(turn: Turn): void {
  const { look_seconds, late_look_seconds } = turn.settings.waits;
  for (const publication of turn.publications.all()) {
    const { topic_id, platform, state, due_at, looks } = publication;
    if (state !== "queued" && state !== "unknown") continue;
    if (turn.unsettled({ topic_id, platform }).length > 0) continue;
    const wait = [...look_seconds, ...late_look_seconds][looks];
    // One post at a time on each platform, so that each knows what the one before it took.
    const platformIsBusy = turn
      .unsettled({ platform })
      .some((work) => work.task === "send" && isActive(work));
    if (state === "queued" && turn.isDue(due_at ?? turn.now) && !platformIsBusy) {
      assignPublisher(turn, publication, "send", turn.now);
    } else if (state === "unknown" && wait !== undefined) {
      assignPublisher(turn, publication, "look", after(turn.now, wait));
    }
  }
}

/** The publication that a problem's button was made for, unless it has moved on since. */
function troubled(turn: Turn, intent: IntentOf<"retry-post" | "resend">): Publication | undefined {
  const publication = turn.publication(intent);
  const wasApproved =
    publication?.state === "failed" || publication?.state === "unknown" || publication?.state === "mismatch";
  if (wasApproved && publication.problem && publication.attempts === intent.attempts) return publication;
  turn.answer("out-of-date");
  return undefined;
}

/** Retry sends again only what the platform refused. For anything else it looks, repairs and reads back. */
export function retryPost(turn: Turn, intent: IntentOf<"retry-post">): void {
  const publication = troubled(turn, intent);
  if (!publication) return;
  if (publication.state === "failed") {
    queue(turn, publication);
  } else {
    turn.cancel(turn.unsettled({ topic_id: intent.topic_id, platform: intent.platform }));
    // One search short of asking again, so that the owner hears what came of it.
    const looks = turn.settings.waits.look_seconds.length - 1;
    assignPublisher(turn, turn.changePublication(publication, { looks, problem: null }), "look", turn.now);
  }
  turn.answer("resumed", { worker: `publisher-${intent.platform}` });
}

/** The one way that a post of unknown fate is sent again: the owner's tap, on a button that warns. */
export function resend(turn: Turn, intent: IntentOf<"resend">): void {
  const publication = troubled(turn, intent);
  if (!publication) return;
  if (publication.state !== "unknown" || publication.notes.remote_id) {
    turn.answer("out-of-date");
    return;
  }
  queue(turn, { ...publication, send_blind: publication.problem?.code === "post-unsearchable" });
  turn.answer("publishing", { id: String(intent.topic_id) });
}
