import { articleCheckers } from "../../../src/domain/article.js";
import {
  CLAIMS,
  GROUNDING,
  type Grounded,
  judgementIn,
  notJudged,
  OWN_TEXT,
  type Row,
} from "../../../src/domain/check.js";
import { type Draft, draftBody } from "../../../src/domain/draft.js";
import type { Judging } from "../../../src/domain/jobs.js";
import {
  type Adaptation,
  creditsIn,
  type Publication,
  withoutCredits,
} from "../../../src/domain/publication.js";
import type { Instant } from "../../../src/domain/time.js";
import type { Point, Topic } from "../../../src/domain/topic.js";
import { asArticle } from "../../../src/text/as-article.js";
import { withoutLessonMarks } from "../../../src/text/memory-lines.js";
import { sourceTexts } from "../core/items.js";
import type { Turn } from "../turn.js";
import { inWords, ownersWordsOn } from "./brief.js";
import { postsReferredTo } from "./earlier-posts.js";
import { textsOfEarlierParts } from "./series.js";
import { postsNamed } from "./voice.js";

/** How often a failed text goes back to its author before it goes to the owner. */
export const MOST_RETURNS = 2;

/**
 * A count of returns beyond the limit, for words that the owner has already seen. If they fail their check, they go
 * to the owner and no model rewords them.
 */
export const NO_RETURNS = 99;

/** All that a text of this topic may rest on, or must keep clear of. */
function groundsOf(turn: Turn, topic: Topic): Omit<Grounded, "text" | "points" | "by_owner"> {
  const { user, memory } = turn.situation.memory;
  const draft = turn.drafts.get(topic.id);
  const posts = postsNamed(turn, topic.post_ids ?? []);
  return {
    sources: [
      ...inWords(OWN_TEXT, topic.title, draft?.own_text ?? "", true),
      ...sourceTexts(turn, topic),
      ...ownersWordsOn(topic),
      ...textsOfEarlierParts(turn, topic),
      ...postsReferredTo(turn, topic),
      // A long piece may refer to the posts that show its writer the owner's voice. No text may copy them.
      ...(draft?.article ? posts : []),
    ],
    // A text may name the places where its owner writes.
    owner_notes: [
      withoutLessonMarks(`${user}\n${memory}`),
      ...turn.situation.platforms.map(({ name }) => name),
    ].join("\n"),
    past_posts: [
      ...turn.read("past_posts").filter(({ topic_id }) => topic_id !== topic.id),
      ...posts
        .filter(({ id }) => !id.startsWith("post:"))
        .map(({ title, text }) => ({ topic_id: null, title, text })),
    ],
    private_words: turn.settings.private_words,
  };
}

export function wordsOfDraft(draft: Draft): string {
  return [draft.title, draftBody(draft), ...draft.directions, draft.article?.summary]
    .filter(Boolean)
    .join("\n\n");
}

/** The earlier draft's verdicts, to be reused. They hold only while all of that draft's sources are still there. */
function judgedBefore(draft: Draft, earlier: Draft | undefined): Judging["before"] {
  const rows = earlier && judgementIn(earlier.check.rows);
  const hasItsSources = earlier?.source_ids?.every((id) => draft.source_ids?.includes(id));
  return earlier && rows && hasItsSources ? { text: wordsOfDraft(earlier), rows } : undefined;
}

/** An earlier post may have been corrected or taken down since a point cited it. That point has had its check. */
function pointsToCheck({ refers_to = [] }: Topic, draft: Draft, earlier: Draft | undefined): Point[] {
  const isOld = (point: Point): boolean =>
    earlier?.points.some(
      ({ source_id, passage }) => source_id === point.source_id && passage === point.passage,
    ) === true;
  return draft.points.filter((point) => !(refers_to.includes(point.source_id) && isOld(point)));
}

export function checkDraft(turn: Turn, topic: Topic, draft: Draft, earlier?: Draft): void {
  const by_owner = draft.own_text !== null;
  const judge = {
    use_model: turn.hasModel("checker"),
    is_short_draft: !draft.article,
    before: judgedBefore(draft, earlier),
  };
  const written = {
    text: wordsOfDraft(draft),
    points: pointsToCheck(topic, draft, earlier),
    by_owner,
    beside: "",
    judge: by_owner ? null : judge,
  };
  turn.assign(
    GROUNDING,
    "check",
    { ...groundsOf(turn, topic), ...written },
    { subject: { topic_id: topic.id, version: draft.version } },
  );
}

function wordsOfText(text: Adaptation): string {
  const body = withoutCredits(text);
  const summary = body.startsWith(text.summary.replace(/…$/, "")) ? "" : text.summary;
  return [text.title, body, summary].join("\n\n").trim();
}

/** The verdicts on a text's claims where they are known without a model call, and undefined where one is needed. */
function knownJudgement(
  turn: Turn,
  { topic_id, platform, edited }: Publication,
  text: Adaptation,
): Row[] | undefined {
  const draft = turn.drafts.get(topic_id);
  const body = withoutCredits(text);
  if (!draft || !text.by_model) return [];
  if (edited) {
    const isStillThere = ({ finding: { values } }: Row): boolean =>
      body.includes(values.sentence?.replace(/…$/, "") ?? "\0");
    return draft.texts?.[platform]?.judged?.filter(isStillThere) ?? [];
  }
  // The draft's title was checked with the draft, so a text that takes it needs no new verdict for that.
  const isAs = (other: Pick<Adaptation, "title" | "summary">, itsBody: string): boolean =>
    itsBody === body && [other.title, draft.title].includes(text.title) && text.summary === other.summary;
  const same = Object.values(draft.texts ?? {}).find(
    (kept) => kept.judged && isAs(kept.text, withoutCredits(kept.text)),
  );
  const isDraft = isAs(
    { title: draft.title, summary: draft.article?.summary || text.summary },
    draftBody(draft),
  );
  const known = same?.judged ?? (isDraft ? judgementIn(draft.check.rows) : null);
  return known ?? (turn.hasModel("checker") ? undefined : notJudged());
}

/**
 * Has the claims of all these texts checked in one call. A publisher may add nothing to the draft, so the sources are
 * the draft, the passages that it cites and the owner's own words on the topic.
 */
export function checkClaims(
  turn: Turn,
  topic: Topic,
  draft: Draft,
  publications: readonly Publication[],
): void {
  const all = sourceTexts(turn, topic);
  const passages = draft.points.flatMap(({ source_id, passage }) => {
    const source = all.find(({ id }) => id === source_id);
    return source ? { ...source, text: passage } : [];
  });
  // The owner has read and accepted a long piece before it is adapted, so its views count as theirs.
  const isOwners = draft.own_text !== null || draft.article !== undefined;
  const sources = [
    ...inWords("draft", "The core draft", wordsOfDraft(draft), isOwners),
    ...all.filter(({ own, logged }) => own && !logged),
    ...ownersWordsOn(topic),
    ...passages,
    ...postsReferredTo(turn, topic),
  ];
  const texts = publications.flatMap(({ platform, version, text }) =>
    text ? { platform, version, text: wordsOfText(text) } : [],
  );
  turn.assign(GROUNDING, "check-claims", { texts, sources }, { subject: { topic_id: topic.id } });
}

/** Every text passes the article checkers' rules too, with no network and no model, before the owner sees it. */
export function checkAdaptation(
  turn: Turn,
  topic: Topic,
  publication: Publication,
  adaptation: Adaptation,
  not_before: Instant,
): void {
  const { platform, version, check } = publication;
  const order = { subject: { topic_id: topic.id, platform, version }, not_before };
  // The credits hold strangers' titles, which no author of ours can mend.
  const body = withoutCredits(adaptation);
  const { category, tags, by_model } = adaptation;
  const text = `${wordsOfText(adaptation)}\n\n${[category, ...tags].join(" ")}`.trim();
  const written = {
    text,
    points: [],
    by_owner: !by_model,
    beside: `${adaptation.slug.replaceAll("-", " ")}${creditsIn(adaptation)}`,
    judge: null,
  };
  turn.assign(GROUNDING, "check", { ...groundsOf(turn, topic), ...written }, order);

  const article = {
    text: asArticle({ ...adaptation, body }),
    origin: "draft",
    path: null,
    url: null,
    for_blog: turn.platform(platform)?.keeps_front_matter === true && !by_model,
  } as const;
  const material = {
    article,
    offline: true,
    use_model: false,
    past: turn.facts.vocabulary,
    doubts: [],
  };
  for (const checker of articleCheckers) turn.assign(checker, "proofread", material, order);
  const known = knownJudgement(turn, publication, adaptation);
  const awaited = [GROUNDING, ...articleCheckers, ...(known ? [] : [CLAIMS])];
  turn.move(publication, "noteCheck", { ...check, awaited, rows: known ?? [] });
}
