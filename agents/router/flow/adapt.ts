import { hasPassed } from "../../../src/domain/check.js";
import type { IntentOf } from "../../../src/domain/intent.js";
import type { Materials } from "../../../src/domain/jobs.js";
import { isUnsent, isWanted, type Publication } from "../../../src/domain/publication.js";
import type { Topic } from "../../../src/domain/topic.js";
import type { Turn } from "../turn.js";
import { postTopicCard } from "./cards.js";
import { checkAdaptation, newCheck } from "./check.js";
import { sourceTexts } from "./items.js";
import type { Stage } from "./stage.js";
import { topicIn } from "./topic-records.js";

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
    check: newCheck(),
    due_at: null,
    dated_at: null,
    attempts: existing?.attempts ?? 0,
    first_attempt_at: null,
    sender_unheard: false,
    send_blind: false,
    looks: 0,
    absences: 0,
    refusals: 0,
    notes: {},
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
): void {
  const { topic_id, platform: name } = publication;
  const topic = turn.topics.get(topic_id);
  const draft = turn.drafts.get(topic_id);
  const platform = turn.platform(name);
  if (!topic || !draft || !hasPassed(draft.check)) return;
  if (!platform) {
    turn.changePublication(publication, { problem: { code: "platform-off", values: { platform: name } } });
    return;
  }
  // The owner's own words go out whole wherever they fit.
  const use_model = turn.hasModel("publisher") && !(draft.own_text !== null && platform.long_form);
  const material = {
    draft,
    sources: sourceTexts(turn, topic.merged_source_ids),
    platform,
    use_model,
    returned: null,
  };
  turn.assign(
    `publisher-${name}`,
    "adapt",
    { ...material, ...change },
    { subject: { topic_id, platform: name } },
  );
}

export const adaptStage: Stage<"adapt"> = {
  done(turn, { subject }, text) {
    const topic = turn.topics.get(subject.topic_id);
    const publication = turn.publication(subject);
    if (!topic || publication?.state !== "pending") return;
    const change = { text, version: publication.version + 1, check: newCheck(publication.check.returns) };
    checkAdaptation(turn, topic, turn.changePublication(publication, change), text);
  },
};

export function formatPlainly(turn: Turn, { topic_id, platform }: IntentOf<"format-plainly">): void {
  const pending =
    turn.publication({ topic_id, platform })?.state === "pending" && awaitText(turn, topic_id, platform);
  if (pending) assignAdapter(turn, pending, { use_model: false });
  turn.answer(pending ? "resumed" : "out-of-date", { worker: `publisher-${platform}` });
}

function addTarget(turn: Turn, topic: Topic, platform: string): void {
  const existing = turn.publication({ topic_id: topic.id, platform });
  if (existing && isWanted(existing)) return;
  const pending = awaitText(turn, topic.id, platform);
  if (pending) assignAdapter(turn, pending);
  // It was dropped while its fate was open, and it still is.
  else if (existing) turn.changePublication(existing, { state: "unknown", looks: 0, problem: null });
}

function dropTarget(turn: Turn, topic: Topic, platform: string): boolean {
  const publication = turn.publication({ topic_id: topic.id, platform });
  if (!publication || !isWanted(publication)) return true;
  if (publication.state === "sending" || publication.state === "success") {
    turn.answer("already-out", { id: String(topic.id) });
    return false;
  }
  turn.cancel(turn.unsettled({ topic_id: topic.id, platform }));
  turn.changePublication(publication, { state: "dropped", problem: null });
  return true;
}

export function setTarget(turn: Turn, { topic_id, platform, wanted, version }: IntentOf<"set-target">): void {
  const topic = topicIn(turn, topic_id, ["candidate", "approved", "drafted", "published", "shelved"]);
  if (!topic) return;
  const values = { id: String(topic_id), platform };
  const others = topic.distribution_targets.filter((target) => target !== platform);
  const drafted = turn.drafts.get(topic_id) !== undefined && topic.status !== "approved";

  if (version !== undefined && version !== turn.publication({ topic_id, platform })?.version) {
    turn.answer("out-of-date");
  } else if (wanted && !turn.platform(platform)) {
    turn.answer("no-such-platform", values);
  } else if (!wanted && others.length === 0 && !drafted) {
    turn.answer("last-target");
  } else if (wanted || dropTarget(turn, topic, platform)) {
    // A topic that loses its last target is shelved, and keeps the name of where it was going.
    const distribution_targets = wanted || others.length === 0 ? [...others, platform] : others;
    const changed = turn.changeTopic(topic, {
      distribution_targets,
      ...(drafted && wanted && { status: "drafted" }),
    });
    if (wanted && drafted) addTarget(turn, changed, platform);
    if (topic.status === "candidate") postTopicCard(turn, changed, { mode: "update" });
    turn.answer(wanted ? "target-added" : "target-dropped", values);
  }
}
