import { articleCheckers } from "../../../src/domain/article.js";
import type { Grounded } from "../../../src/domain/check.js";
import { GROUNDING } from "../../../src/domain/check.js";
import { type Draft, draftBody } from "../../../src/domain/draft.js";
import { type Adaptation, type Publication, withoutCredits } from "../../../src/domain/publication.js";
import type { Instant } from "../../../src/domain/time.js";
import type { Topic } from "../../../src/domain/topic.js";
import { asArticle } from "../../../src/text/as-article.js";
import { withoutLessonMarks } from "../../../src/text/memory-lines.js";
import { sourceTexts } from "../core/items.js";
import type { Turn } from "../turn.js";

/** How often a failed text goes back to its author before it goes to the owner. */
export const MOST_RETURNS = 2;

/** For words that the owner has already seen: if they fail, no author gets them back to reword. */
export const NO_RETURNS = 99;

/** All that a text of this topic may rest on, or must keep clear of. */
function groundsOf(turn: Turn, topic: Topic): Omit<Grounded, "text" | "points" | "by_owner"> {
  const { user, memory } = turn.situation.memory;
  const ownText = turn.drafts.get(topic.id)?.own_text;
  const sources = sourceTexts(turn, topic);
  const own = {
    id: "own-text",
    source: "",
    url: null,
    title: topic.title,
    author: null,
    teaser: false,
    own: true,
  };
  return {
    sources: ownText ? [{ ...own, text: ownText }, ...sources] : sources,
    owner_notes: withoutLessonMarks(`${user}\n${memory}`),
    past_posts: turn.read("past_posts").filter(({ topic_id }) => topic_id !== topic.id),
    private_words: turn.settings.private_words,
  };
}

export function checkDraft(turn: Turn, topic: Topic, draft: Draft): void {
  const by_owner = draft.own_text !== null;
  const text = [draft.title, draftBody(draft), ...draft.directions].join("\n\n");
  const judged = { judgement: by_owner ? null : draft.judgement, use_model: turn.hasModel("checker") };
  const material = { ...groundsOf(turn, topic), text, points: draft.points, by_owner, beside: "", ...judged };
  turn.assign(GROUNDING, "check", material, { subject: { topic_id: topic.id, version: draft.version } });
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
  const { title, summary, category, tags, by_model } = adaptation;
  const text = [
    title,
    body,
    body.startsWith(summary.replace(/…$/, "")) ? "" : summary,
    [category, ...tags].join(" "),
  ]
    .join("\n\n")
    .trim();
  const written = {
    text,
    points: [],
    by_owner: !by_model,
    beside: `${adaptation.slug.replaceAll("-", " ")}${adaptation.body.slice(body.length)}`,
    judgement: null,
    use_model: false,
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
  turn.move(publication, "noteCheck", { ...check, awaited: [GROUNDING, ...articleCheckers] });
}
