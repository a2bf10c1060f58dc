import type { Phrase } from "../../../src/domain/message.js";
import { isUnsent, isWanted } from "../../../src/domain/publication.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import { type Topic, withoutTarget } from "../../../src/domain/topic.js";
import { hasFailedDraft, postTopicCard } from "../core/cards.js";
import { postPreview, refreshPreviews } from "../core/previews.js";
import { goesToBlog, mayGoTo, topicIn } from "../core/topic-records.js";
import { restoreLive } from "../posts/corrections.js";
import { skipOpenOutcome } from "../posts/open-outcomes.js";
import type { Turn } from "../turn.js";
import { putDraftToOwner } from "./check-results.js";
import { showDraft } from "./showing.js";
import { awaitText, offerAgain, startAfresh } from "./texts.js";

function wantTarget(turn: Turn, topic: Topic, platform: string): void {
  const drafted = turn.drafts.get(topic.id) !== undefined && topic.status !== "approved";
  const distribution_targets = [
    ...new Set([...topic.distribution_targets.filter((name) => isTarget(turn, topic, name)), platform]),
  ];
  if (
    turn.unsettled({ topic_id: topic.id, platform, copy: undefined }).some(({ task }) => task === "withdraw")
  ) {
    turn.answer("withdrawing", { id: String(topic.id), platform });
    return;
  }
  turn.changeTopic(topic, { distribution_targets, ...(drafted && { status: "drafted" }) });
  turn.answer("target-added", { id: String(topic.id), platform });

  const existing = turn.publication({ topic_id: topic.id, platform });
  if (existing && (existing.skipped || (existing.state === "dropped" && existing.presence === "maybe"))) {
    turn.cancelWorkOn(existing);
    turn.move(existing, "wantAgain");
    return;
  }
  if (!drafted || (existing && isWanted(existing))) return;
  const pending = existing ? startAfresh(turn, existing) : awaitText(turn, topic.id, platform);
  const draft = turn.drafts.get(topic.id);
  if (pending && existing?.edited && existing.text)
    offerAgain(turn, topic, pending, { text: existing.text, edited: true });
  else if (draft && hasFailedDraft(turn, topic.id)) putDraftToOwner(turn, topic, draft);
}

/** Whether a listed platform is still wanted. A shelved topic lists its last target even though that was dropped. */
function isTarget(turn: Turn, { id }: Topic, platform: string): boolean {
  const publication = turn.publication({ topic_id: id, platform });
  return !publication || isWanted(publication);
}

/**
 * Once the blog is skipped, the posts that were to link it lose their link. One that was approved with it needs a new
 * tap, or skipping one platform would publish on another.
 */
function dropBlogLinks(turn: Turn, topic_id: number): void {
  if (goesToBlog(turn, topic_id)) return;
  for (const publication of turn.publicationsOf(topic_id)) {
    const { state, blog_link, due_at } = publication;
    if (blog_link?.url !== null || !isUnsent(publication) || !["pending", "ready", "queued"].includes(state))
      continue;
    const unlinked = turn.move(publication, "goWithoutLink");
    if (state === "queued") {
      turn.move(unlinked, "unapprove", due_at && due_at > turn.now ? due_at : null);
    } else if (state === "ready") {
      postPreview(turn, unlinked, { mode: "refresh" });
      refreshPreviews(turn, [unlinked]);
    }
  }
}

function skipTarget(turn: Turn, topic: Topic, platform: string): void {
  const publication = turn.publication({ topic_id: topic.id, platform });
  const values = { id: String(topic.id), platform };
  const isLast = topic.distribution_targets.every((target) => target === platform);

  if (publication?.state === "sending" || publication?.state === "success") {
    turn.answer("already-out", values);
  } else if (publication?.live) {
    const kept = restoreLive(turn, publication);
    turn.answer(kept.half_corrected ? "correction-left-in-doubt" : "correction-dropped", values);
  } else if (publication?.state === "dropped" && publication.presence === "maybe") {
    turn.answer("skipped-in-doubt", values);
  } else if (publication?.state === "handed") {
    // A draft stays on its platform, and may yet be published there.
    turn.move(publication, publication.notes.remote_id ? "leaveOpen" : "leaveUnposted");
    turn.changeTopic(topic, { distribution_targets: withoutTarget(topic, platform) });
    turn.answer(publication.notes.remote_id ? "draft-left" : "target-dropped", values);
  } else if (publication?.presence === "maybe") {
    skipOpenOutcome(turn, publication);
  } else if (isLast && !publication) {
    turn.answer("last-target");
  } else {
    turn.cancelWorkOn({ topic_id: topic.id, platform });
    if (publication && isWanted(publication)) {
      turn.move(publication, "drop");
    }
    turn.changeTopic(topic, { distribution_targets: withoutTarget(topic, platform) });
    dropBlogLinks(turn, topic.id);
    turn.answer(isLast ? "last-target-dropped" : "target-dropped", values);
  }
}

function changeTargets(turn: Turn, topic_id: number, change: (topic: Topic) => void): void {
  const topic = topicIn(turn, topic_id, ["candidate", "approved", "drafted", "published", "shelved"]);
  if (!topic) return;
  change(topic);
  const changed = turn.topics.get(topic_id);
  if (changed?.status === "candidate" && changed !== topic)
    postTopicCard(turn, changed, { mode: "update" }, { is_choosing: turn.tapped });
}

export function chooseTargets(turn: Turn, { topic_id, is_done }: RequestOf<"choose-targets">): void {
  const topic = topicIn(turn, topic_id, ["candidate"]);
  if (topic) postTopicCard(turn, topic, { mode: "update" }, { is_choosing: !is_done });
}

export function addTarget(turn: Turn, { topic_id, platform }: Omit<RequestOf<"add-target">, "type">): void {
  changeTargets(turn, topic_id, (topic) => {
    if (!mayGoTo(turn, topic, platform)) turn.answer("examples-stay-home", { id: String(topic_id) });
    else if (turn.platform(platform)) wantTarget(turn, topic, platform);
    else turn.answer("no-such-platform", { platform });
  });
}

export function bringBack(turn: Turn, { topic_id, platforms, at }: RequestOf<"bring-back">): void {
  const found = topicIn(turn, topic_id, ["shelved", "published"]);
  const draft = turn.drafts.get(topic_id);
  if (!found || !draft) return;
  const topic = turn.changeTopic(found, { planned_at: at ?? null, planned_times: undefined });
  const putAway = (platforms ?? topic.distribution_targets).filter(
    (platform) => turn.publication({ topic_id, platform })?.state === "dropped",
  );
  for (const platform of putAway) addTarget(turn, { topic_id, platform });
  if (draft.awaits_owner) showDraft(turn, topic, draft);
}

export function dropTarget(
  turn: Turn,
  { topic_id, platform, version }: Omit<RequestOf<"drop-target">, "type">,
): void {
  changeTargets(turn, topic_id, (topic) => {
    const isOutOfDate =
      version !== undefined && version !== turn.publication({ topic_id, platform })?.version;
    if (isOutOfDate) turn.answer("out-of-date");
    else skipTarget(turn, topic, platform);
  });
}

/** Whether a change to a topic could undo a text or an approval, or bring a sent post back to life. */
export function hasTextsAtStake(turn: Turn, topicId: number): boolean {
  return turn
    .publicationsOf(topicId)
    .some(({ state, presence }) => state === "ready" || state === "queued" || presence !== "none");
}

export function stakesOfTargets(
  turn: Turn,
  { topic_id, platforms }: RequestOf<"write" | "write-from-angle" | "targets">,
): Phrase[] {
  if (!platforms || !hasTextsAtStake(turn, topic_id)) return [];
  const values = {
    id: String(topic_id),
    title: turn.topics.get(topic_id)?.title ?? "",
    platforms: platforms.join(","),
  };
  return [{ key: "confirm-targets", values }];
}

export function setTargets(turn: Turn, { topic_id, platforms }: Omit<RequestOf<"targets">, "type">): void {
  const before = topicIn(turn, topic_id)?.distribution_targets;
  if (!before) return;
  const added = platforms.filter((platform) => !before.includes(platform));
  const dropped = before.filter((platform) => !platforms.includes(platform));
  if (platforms.length === 0 || added.length + dropped.length === 0) {
    turn.answer("targets-unchanged", { id: String(topic_id) });
    return;
  }
  for (const platform of added) addTarget(turn, { topic_id, platform });
  for (const platform of dropped) dropTarget(turn, { topic_id, platform });
}
