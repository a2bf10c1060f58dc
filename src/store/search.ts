import { draftBody } from "../domain/draft.js";
import type { LearntTerms } from "../domain/glossary.js";
import type { FoundText } from "../domain/message.js";
import type { FoundItem, ItemSearch } from "../domain/records.js";
import { glossaryOf } from "../text/dictionary/learning.js";
import { holdsAny, type Query, queriesFor } from "../text/search-words.js";
import { readItems } from "./items.js";
import { readPublications } from "./publications.js";
import { idsMatching, type Shelf, topicHolding } from "./search-index.js";
import type { Db } from "./tables.js";
import { readNewestDrafts } from "./topics.js";

const MOST_HITS = 5;
/**
 * The index only narrows the search. This many of its newest matches are then checked, and the first
 * `MOST_TITLES` of them are ranked by their titles.
 */
const MOST_READ = 1000;
const MOST_TITLES = 200;

/** The queries for the words as typed, and then those for their translations, whose hits rank lower. */
function typedAndTranslated(terms: readonly string[], learnt: LearntTerms | undefined): Query[][] {
  const queries = queriesFor(terms, learnt && glossaryOf(learnt));
  return [false, true].map((wanted) => queries.filter(({ isTranslated }) => isTranslated === wanted));
}

/** Takes up to `most` from two lists, so that neither pushes the other out. */
function ofBoth<T>(first: readonly T[], second: readonly T[], most: number): T[] {
  return [...first.slice(0, Math.max(Math.ceil(most / 2), most - second.length)), ...second].slice(0, most);
}

async function textsHolding(
  db: Db,
  queries: readonly Query[],
  without: readonly number[],
): Promise<FoundText[]> {
  const likely = (await idsMatching(db, "text", queries, MOST_READ)).map(Number).sort((a, b) => b - a);
  const found: FoundText[] = [];
  for (const topic_id of likely.filter((id) => !without.includes(id))) {
    if (found.length === MOST_HITS) break;
    const [draft] = await readNewestDrafts(db, [topic_id]);
    if (!draft) continue;
    const publications = await readPublications(db, [topic_id]);
    const texts = [
      `${draft.title}\n${draftBody(draft)}`,
      ...publications.flatMap(({ text }) => (text ? `${text.title}\n${text.body}` : [])),
    ];
    const posts = publications
      .filter(({ state }) => state === "success")
      .map(({ platform, url }) => ({ platform, url }));
    if (texts.some((text) => holdsAny(text, queries))) found.push({ topic_id, title: draft.title, posts });
  }
  return found;
}

/** The newest topics whose draft or published text holds every word of any one term, in either language. */
export async function searchTexts(
  db: Db,
  terms: readonly string[],
  learnt: LearntTerms,
  without: readonly number[] = [],
): Promise<FoundText[]> {
  const [typed = [], translated = []] = typedAndTranslated(terms, learnt);
  const found = await textsHolding(db, typed, without);
  const known = [...without, ...found.map(({ topic_id }) => topic_id)];
  return ofBoth(found, await textsHolding(db, translated, known), MOST_HITS);
}

type Hit = Omit<FoundItem, "topic_id">;

/**
 * The newest of the likely items that match, with matches in the title first. Whole texts are read
 * only until there are enough hits.
 */
async function itemsHolding(
  db: Db,
  likely: string[],
  queries: readonly Query[],
  most: number,
  byName: boolean,
): Promise<Hit[]> {
  if (likely.length === 0) return [];
  const titles = await db
    .selectFrom("items")
    .select(["id", "title"])
    .where("id", "in", likely.slice(0, MOST_TITLES))
    .execute();
  const inTitle = new Set(titles.filter(({ title }) => holdsAny(title, queries)).map(({ id }) => id));
  const hits: Hit[] = [];
  for (const id of likely.toSorted((a, b) => Number(inTitle.has(b)) - Number(inTitle.has(a)))) {
    if (hits.length === most) break;
    const [item] = await readItems(db, [id]);
    if (item && holdsAny(`${item.title} ${item.text} ${byName ? item.source : ""}`, queries)) hits.push(item);
  }
  return hits;
}

/** The items that hold every word of any one term, or that have it as their id. */
export async function searchItems(
  db: Db,
  terms: readonly string[],
  { among = "all", most = MOST_HITS, learnt, without = [] }: ItemSearch = {},
): Promise<FoundItem[]> {
  const both = typedAndTranslated(terms, learnt);
  async function hitsOn(shelf: Shelf): Promise<Hit[]> {
    const lists: Hit[][] = [];
    for (const queries of both) {
      const isNew = (id: string): boolean =>
        !without.includes(id) && !lists.flat().some((hit) => hit.id === id);
      const likely = (await idsMatching(db, shelf, queries, MOST_READ)).filter(isNew);
      lists.push(await itemsHolding(db, likely, queries, most, among !== "all"));
    }
    return ofBoth(lists[0] ?? [], lists[1] ?? [], most);
  }
  const named = await readItems(
    db,
    terms.filter((term) => !term.includes("\0") && !without.includes(term)),
  );
  const own = await hitsOn("own");
  const outside = among === "notes" ? [] : await hitsOn(among === "all" ? "outside" : "sent");
  const byId = named.filter((item) => !item.title_only && (item.own || among === "all"));
  // Neither a year of commits nor a day of news may push the other out.
  const hits = [...byId, ...own.slice(0, Math.max(Math.floor(most / 2), most - outside.length)), ...outside];

  const found: FoundItem[] = [];
  for (const hit of [...new Map(hits.map((one) => [one.id, one])).values()].slice(0, most)) {
    found.push({ ...hit, topic_id: await topicHolding(db, hit.id) });
  }
  return found;
}
