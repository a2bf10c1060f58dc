import { likingOf, type Precedent } from "../src/domain/precedent.js";
import { after, DAY } from "../src/domain/time.js";
import type { Topic } from "../src/domain/topic.js";
import { EXCERPTS } from "../src/store/precedents.js";
import { shortlist } from "../src/text/shortlist/shortlist.js";
import { asInboxItem, type Labelled, readJsonLines, sharedData } from "./data.js";
import { mean, seeded, shuffled } from "./random.js";
import { atLeast, atMost, type Benchmark, printTable } from "./report.js";

const CARDS = 5;
const ITEMS_A_DAY = 200;
const WINDOW_DAYS = 3;
const LEARNING_DAYS = 6;
const MEASURED_DAYS = 4;

/** The share of wanted cards on each day. Decisions teach only through the learning days, and only if `learns`. */
function replay(rows: Labelled[], liked: Labelled["label"][], learns: boolean): number[] {
  const byId = new Map(rows.map((row) => [String(row.id), row]));
  const merged = new Set<string>();
  const precedents: Precedent[] = [];

  return Array.from({ length: LEARNING_DAYS + MEASURED_DAYS }, (_, day) => {
    const window = rows.slice(Math.max(0, day + 1 - WINDOW_DAYS) * ITEMS_A_DAY, (day + 1) * ITEMS_A_DAY);
    const items = window.map(asInboxItem).filter(({ id }) => !merged.has(id));
    const memory = { user: "", memory: "" };
    const { groups } = shortlist({ items, memory, recentTitles: [], precedents, cards: CARDS, size: CARDS });

    const wanted = groups.map(({ item_ids }) => {
      const sources = item_ids.flatMap((id) => byId.get(id) ?? []);
      // With no model a card bears the title of its lead, and the owner goes by that.
      const isWanted = liked.some((tag) => tag === sources[0]?.label);
      const at = after("2026-03-01T00:00:00Z", day * DAY);
      const status = isWanted ? "published" : "rejected";
      const decided = { status, decisions: [{ at, intent: isWanted ? "approve" : "reject" }] } as Topic;
      for (const id of item_ids) merged.add(id);
      precedents.push({
        topic_id: precedents.length + 1,
        title: sources[0]?.title ?? "",
        status,
        said: "",
        urls: {},
        at,
        excerpts: sources.slice(0, EXCERPTS),
        liking: learns && day < LEARNING_DAYS ? likingOf(decided, null) : 0,
      });
      return isWanted;
    });
    return wanted.filter(Boolean).length / CARDS;
  });
}

export const taste: Benchmark = async ({ seed, runs }) => {
  const all = readJsonLines<Labelled>(sharedData("topics", "stackoverflow.jsonl"));
  const random = seeded(seed);
  const tags = [...new Set(all.map(({ label }) => label))];
  const pairs = tags.flatMap((tag, index) => tags.slice(index + 1).map((other) => [tag, other]));
  const owners = shuffled(pairs, random)
    .slice(0, runs)
    .map((liked) => {
      const rows = shuffled(all, random);
      return { without: replay(rows, liked, false), learning: replay(rows, liked, true) };
    });
  const onDay = (desk: "without" | "learning", day: number): number =>
    mean(owners.map((owner) => owner[desk][day] ?? 0));
  const days = Array.from({ length: LEARNING_DAYS + MEASURED_DAYS }, (_, day) => day);
  printTable(
    ["day", "decisions learned from", "without learning", "with learning"],
    days.map((day) => [
      day + 1,
      Math.min(day, LEARNING_DAYS) * CARDS,
      onDay("without", day).toFixed(2),
      onDay("learning", day).toFixed(2),
    ]),
  );

  const measured = (desk: "without" | "learning"): number =>
    mean(days.slice(LEARNING_DAYS).map((day) => onDay(desk, day)));
  const baseline = atMost("baseline_share", measured("without"), 0.25);
  return [
    { ...baseline, met: baseline.met && baseline.value >= 0.15 },
    atLeast("wanted_share", measured("learning"), 0.5),
  ];
};
