import { stringify } from "yaml";
import { articleCheckers } from "../../../src/domain/article.js";
import type { Check } from "../../../src/domain/check.js";
import { type Draft, draftBody } from "../../../src/domain/draft.js";
import type { Adaptation, Publication } from "../../../src/domain/publication.js";
import type { Instant } from "../../../src/domain/time.js";
import type { Topic } from "../../../src/domain/topic.js";
import { withoutSourceList } from "../../../src/text/article.js";
import type { Turn } from "../turn.js";
import { sourceTexts } from "./items.js";

const GROUNDING = "checker-grounding";

export function newCheck(returns = 0): Check {
  return { awaited: [GROUNDING], rows: [], returns };
}

/** A platform's text as a Markdown file. */
export function asArticle({ title, summary, slug, category, tags, front_matter, body }: Adaptation): string {
  const fields = Object.entries({ title, summary, slug, category, tags }).filter(
    ([, value]) => value.length > 0,
  );
  return fields.length > 0
    ? `---\n${stringify({ ...Object.fromEntries(fields), ...front_matter }, { lineWidth: 0 })}---\n\n${body}`
    : body;
}

export function checkDraft(turn: Turn, topic: Topic, draft: Draft): void {
  const material = {
    text: `${draft.title}\n\n${draftBody(draft)}`,
    points: draft.points,
    sources: sourceTexts(turn, topic.merged_source_ids),
  };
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
  const sources = sourceTexts(turn, topic.merged_source_ids);
  turn.assign(GROUNDING, "check", { text: asArticle(adaptation), points: [], sources }, order);

  // The list of sources holds strangers' titles, which no author of ours can mend.
  const body = adaptation.by_model ? withoutSourceList(adaptation.body) : adaptation.body;
  const article = {
    text: asArticle({ ...adaptation, body }),
    origin: "draft",
    path: null,
    url: null,
  } as const;
  const material = {
    article,
    offline: true,
    use_model: false,
    past: turn.facts.vocabulary,
    doubts: [],
  };
  for (const checker of articleCheckers) turn.assign(checker, "proofread", material, order);
  turn.changePublication(publication, { check: { ...check, awaited: [GROUNDING, ...articleCheckers] } });
}
