import { sentAt, withoutCredits } from "../../../src/domain/publication.js";
import type { Figures, Intake, Rewrite } from "../../../src/domain/retrospective.js";
import type { Instant } from "../../../src/domain/time.js";
import { isPiece, type Topic } from "../../../src/domain/topic.js";
import { clip } from "../../../src/text/clip.js";
import { groupedBy } from "../../../src/text/grouping/lists.js";
import { LEADING_SOURCES, leadingItems } from "../core/items.js";
import { isOutage } from "../core/models.js";
import { againstUsual } from "../readers/standouts.js";
import { activeSources } from "../sources/collecting.js";
import type { Turn } from "../turn.js";

const LONGEST_REWRITE = 400;

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function wasApproved({ status }: Topic): boolean {
  return status === "approved" || status === "drafted" || status === "published";
}

export function rewritesSince(turn: Turn, from: Instant): Rewrite[] {
  const asked = turn.topics
    .all()
    .flatMap(({ id, decisions }) =>
      decisions.flatMap(({ at, asked, platforms = [] }) =>
        asked && at >= from
          ? (platforms.length > 0 ? platforms : [null]).map((platform) => ({ topic_id: id, platform, asked }))
          : [],
      ),
    );
  const edited = turn.publications
    .all()
    .flatMap(({ topic_id, platform, text, edited, history, updated_at }) => {
      const replaced = history.find((earlier) => !earlier.edited && earlier.text.by_model)?.text;
      if (!edited || !text || !replaced || updated_at < from) return [];
      const [before = "", after = ""] = [replaced, text].map((one) =>
        clip(withoutCredits(one), LONGEST_REWRITE),
      );
      return [{ topic_id, platform, before, after }];
    });
  return [...asked, ...edited];
}

function sourceFigures(turn: Turn, cards: readonly Topic[], intake: readonly Intake[]): Figures["sources"] {
  turn.items.lookUp(cards.flatMap(({ merged_source_ids }) => merged_source_ids.slice(0, LEADING_SOURCES)));
  const fed = (id: number): Topic[] =>
    cards.filter((topic) =>
      leadingItems(turn, topic.merged_source_ids).some(({ source_id }) => source_id === id),
    );
  // A quiet week in the owner's own notes is no reason to suggest pausing them.
  const own = activeSources(turn).flatMap((source) => (turn.traitsOf(source).own ? source.id : []));
  return activeSources(turn)
    .filter((source) => !turn.traitsOf(source).posted && !turn.traitsOf(source).once)
    .map(({ id, title, address }) => ({
      id,
      title: title || address,
      items: intake.find(({ source_id }) => source_id === id)?.collected ?? 0,
      cards: fed(id).length,
      approved: fed(id).filter(wasApproved).length,
    }))
    .filter(({ id, cards }) => cards > 0 || !own.includes(id))
    .sort((a, b) => b.approved - a.approved || b.cards - a.cards || b.items - a.items);
}

export function figuresSince(turn: Turn, from: Instant): Figures {
  const intake = turn.read("intake", from);
  const cards = turn.topics
    .all()
    .filter(
      ({ created_at, replaced_by, platforms }) =>
        created_at >= from && !replaced_by && Object.keys(platforms).length > 0,
    );
  const pieces = new Set(turn.topics.all().flatMap((topic) => (isPiece(topic) ? topic.id : [])));
  const live = turn.publications
    .all()
    .filter(({ presence, topic_id }) => presence === "live" && pieces.has(topic_id));
  const rewrites = rewritesSince(turn, from);
  const posts = live.filter((one) => sentAt(one) >= from);
  const blocks = groupedBy(turn.read("incidents", from), ({ worker, block }) =>
    isOutage(block) ? block.code : `${worker} ${block.code}`,
  );
  return {
    from,
    to: turn.now,
    funnel: {
      items: sum(intake.map(({ collected }) => collected)),
      shortlisted: sum(intake.map(({ shortlisted }) => shortlisted)),
      cards: cards.length,
      approved: cards.filter(wasApproved).length,
      published: cards.filter(({ id }) => posts.some(({ topic_id }) => topic_id === id)).length,
    },
    rejected: cards.filter(({ status }) => status === "rejected").length,
    published_own: new Set(
      posts
        .map(({ topic_id }) => topic_id)
        .filter((id) => Object.keys(turn.topics.get(id)?.platforms ?? {}).length === 0),
    ).size,
    platforms: [...groupedBy(posts, ({ platform }) => platform)].map(([platform, own]) => {
      const read = own.flatMap(({ responses }) => responses ?? []);
      const [likes, comments] = [sum(read.map((one) => one.likes)), sum(read.map((one) => one.comments))];
      return { platform, posts: own.length, read: read.length, likes, comments };
    }),
    ...againstUsual(turn, posts, live),
    sources: sourceFigures(turn, cards, intake),
    wishes: [...new Set(rewrites.flatMap((rewrite) => ("asked" in rewrite ? rewrite.asked : [])))].reverse(),
    edited: rewrites.filter((rewrite) => !("asked" in rewrite)).length,
    blocks: [...blocks.values()]
      .flatMap((same) => same.slice(-1).map(({ worker, block }) => ({ worker, block, times: same.length })))
      .sort((a, b) => b.times - a.times),
  };
}
