import type { Assignment } from "../../../src/domain/assignment.js";
import { hasPassed, newCheck } from "../../../src/domain/check.js";
import type { CoreDraft, Draft } from "../../../src/domain/draft.js";
import type { Materials } from "../../../src/domain/jobs.js";
import { isUnsent, isWanted } from "../../../src/domain/publication.js";
import type { Topic } from "../../../src/domain/topic.js";
import { sourceTexts } from "../core/items.js";
import type { Stage, Turn } from "../turn.js";
import { checkDraft } from "./check-requests.js";
import { awaitText } from "./texts.js";

type WriterMaterial = Materials["write"];

/** Whoever is given this has the topic as it now stands. */
function writerMaterial(turn: Turn, topic: Topic, returned: WriterMaterial["returned"]): WriterMaterial {
  if (topic.outdated) turn.changeTopic(turn.topics.get(topic.id) ?? topic, { outdated: false });
  return { topic, sources: sourceTexts(turn, topic), returned };
}

/** The same work as a blocked writer had, with the topic's sources as they are now. */
export function withMoreSources(turn: Turn, blocked: Assignment, topic: Topic): WriterMaterial {
  const had = turn.read("material", blocked.id) as WriterMaterial | null;
  return writerMaterial(turn, topic, had?.returned ?? null);
}

export function assignWriter(
  turn: Turn,
  topic: Topic,
  returned: WriterMaterial["returned"] = null,
  returns = 0,
): Assignment {
  return turn.assign("writer-core", "write", writerMaterial(turn, topic, returned), {
    subject: { topic_id: topic.id, returns, instruction: returned?.instruction },
  });
}

/** Whether any target could still take a new text. If none could, the owner is told. */
export function takesNewText(turn: Turn, { id, distribution_targets }: Topic): boolean {
  const publications = distribution_targets.map((platform) => turn.publication({ topic_id: id, platform }));
  if (publications.some((publication) => !publication || isUnsent(publication))) return true;
  turn.answer("already-out", { id: String(id) });
  return false;
}

/** Stores a new version, and in the same turn a publication for every target whose text can still change. */
export function saveDraft(
  turn: Turn,
  topic: Topic,
  core: CoreDraft,
  own_text: string | null,
  fields: Draft["fields"] = null,
  check = newCheck(),
): Draft {
  const previous = turn.drafts.get(topic.id);
  const version = (previous?.version ?? 0) + 1;
  const draft = {
    ...core,
    topic_id: topic.id,
    version,
    own_text,
    fields,
    back_to: previous && hasPassed(previous.check) ? previous.version : (previous?.back_to ?? null),
    check,
    created_at: turn.now,
  };
  const drafted = turn.changeTopic(topic, { status: "drafted", title: core.title, returns_at: null });
  for (const platform of topic.distribution_targets) {
    // What the owner has written for one platform is not reworded along with the draft.
    const publication = turn.publication({ topic_id: topic.id, platform });
    if (own_text !== null || !publication?.edited || !isWanted(publication)) {
      awaitText(turn, topic.id, platform);
    }
  }
  checkDraft(turn, drafted, turn.drafts.put(draft));
  return draft;
}

export const writeStage: Stage<"write"> = {
  done(turn, { subject }, core) {
    const topic = turn.topics.get(subject.topic_id);
    if (topic) saveDraft(turn, topic, core, null, null, newCheck(subject.returns, subject.instruction));
  },
};
