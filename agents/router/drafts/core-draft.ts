import { type Assignment, isWriting } from "../../../src/domain/assignment.js";
import { hasPassed, newCheck } from "../../../src/domain/check.js";
import { type CoreDraft, type Draft, draftBody, numberOf } from "../../../src/domain/draft.js";
import type { Materials, Piece } from "../../../src/domain/jobs.js";
import { isUnsent, isWanted } from "../../../src/domain/publication.js";
import type { Topic } from "../../../src/domain/topic.js";
import { estimateTokens } from "../../../src/text/clip.js";
import { itemsOf } from "../core/items.js";
import { saysIfHanded } from "../core/topic-records.js";
import type { Stage, Turn } from "../turn.js";
import { pieceOf } from "./brief.js";
import { checkDraft } from "./check-requests.js";
import { awaitText } from "./texts.js";

type Task = Partial<Omit<Materials["write"], keyof Piece>>;

/** A long piece gets the time of one short draft for each part of this length. */
const LENGTH_OF_A_PART = 1500;

/** The material that a blocked writer had, with the topic's sources as they are now. */
export function withMoreSources(turn: Turn, blocked: Assignment, topic: Topic): Materials["write"] {
  const had = turn.read("material", blocked.id) as Materials["write"] | null;
  return { returned: null, ...had, ...pieceOf(turn, topic) };
}

/** Assigns the writer. With no `task`, it writes a short piece from the beginning. */
export function assignWriter(
  turn: Turn,
  topic: Topic,
  { returned = null, ...task }: Task = {},
  { returns = 0, goes_on = turn.partOf !== undefined } = {},
): Assignment {
  const whole = task.original ?? (returned?.length ? returned.draft : undefined);
  const length = whole ? estimateTokens(draftBody(whole)) : task.outline ? (topic.brief?.length ?? 0) : 0;
  return turn.assign(
    "writer-core",
    "write",
    { ...pieceOf(turn, topic), returned, ...task },
    {
      subject: { topic_id: topic.id, returns, instruction: returned?.instruction, goes_on },
      parts: Math.max(1, Math.ceil(length / LENGTH_OF_A_PART)),
    },
  );
}

/** Cancels the work on a topic's draft. Research and questions about the topic go on. */
export function stopWriting(turn: Turn, topic_id: number): void {
  const work = turn.unsettled({ topic_id, platform: undefined });
  turn.cancel(work.filter((one) => isWriting(one) && one.subject.article_id === undefined));
}

export function coreOf({ title, judgement, points, directions, article }: Draft): CoreDraft {
  return { title, judgement, points, directions, ...(article && { article }) };
}

/** Whether any target could still take a new text. If none could, the owner is told. */
export function takesNewText(turn: Turn, { id, status, distribution_targets }: Topic): boolean {
  const publications = distribution_targets.map((platform) => turn.publication({ topic_id: id, platform }));
  if (publications.some((publication) => !publication || isUnsent(publication))) return true;
  if (!saysIfHanded(turn, id))
    turn.answer(status === "published" ? "all-out" : "already-out", { id: String(id) });
  return false;
}

function nextNumber(turn: Turn, previous: Draft | undefined): number {
  if (!previous) return 1;
  const seen = turn.read("drafts_of", previous.topic_id).filter(({ is_unseen }) => !is_unseen);
  return Math.max(0, ...seen.map(numberOf)) + 1;
}

type Particulars = Partial<
  Pick<Draft, "own_text" | "fields" | "check" | "number" | "awaits_owner" | "texts" | "back_to">
> & {
  /** An earlier draft whose verdicts hold for all that it has in common with this one. */
  judged?: Draft;
};

/** Stores a new version, and in the same turn a publication for every target whose text can still change. */
export function saveDraft(
  turn: Turn,
  topic: Topic,
  core: CoreDraft,
  { judged, ...particulars }: Particulars = {},
): Draft {
  const previous = turn.drafts.get(topic.id);
  const { own_text = null } = particulars;
  const draft: Draft = {
    ...core,
    topic_id: topic.id,
    version: (previous?.version ?? 0) + 1,
    number: nextNumber(turn, previous),
    is_unseen: own_text === null,
    own_text,
    fields: null,
    back_to: previous && hasPassed(previous.check) ? previous.version : (previous?.back_to ?? null),
    check: newCheck(),
    source_ids: itemsOf(turn, topic).map(({ id }) => id),
    brief: topic.brief,
    created_at: turn.now,
    ...particulars,
  };
  const drafted = turn.changeTopic(topic, {
    status: "drafted",
    title: core.title,
    is_recast: topic.is_recast && topic.outdated,
    returns_at: null,
    cited: [...new Set(core.points.map(({ source_id }) => source_id))],
    preparation: topic.preparation && { ...topic.preparation, awaits: null },
  });
  for (const platform of topic.distribution_targets) {
    // What the owner has written for one platform is not reworded along with the draft.
    const publication = turn.publication({ topic_id: topic.id, platform });
    if (own_text !== null || !publication?.edited || !isWanted(publication)) {
      awaitText(turn, topic.id, platform);
    }
  }
  checkDraft(turn, drafted, turn.drafts.put(draft), judged ?? previous);
  return draft;
}

export const writeStage: Stage<"write"> = {
  done(turn, { subject }, core) {
    const found = turn.topics.get(subject.topic_id);
    if (!found) return;
    // A title that the owner has had changed is no longer the one that they chose.
    const hasOtherTitle = found.brief?.title !== undefined && found.brief.title !== core.title;
    const topic = hasOtherTitle ? { ...found, brief: { ...found.brief, title: undefined } } : found;
    const wasAdapted = turn.publicationsOf(topic.id).some(({ text }) => text !== null);
    const awaits_owner =
      core.article !== undefined || turn.agent !== undefined || (wasAdapted && !subject.goes_on);
    saveDraft(turn, topic, core, { check: newCheck(subject.returns, subject.instruction), awaits_owner });
  },
};
