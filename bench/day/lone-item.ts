import { SHORTLIST_SIZE } from "../../agents/reviewer/pick.js";
import { shortlist } from "../../src/text/shortlist/shortlist.js";
import { wordsOf } from "../../src/text/words.js";
import { asInboxItem } from "../data.js";
import { type Random, shuffled } from "../random.js";
import { makeDay, realPosts } from "./items.js";

const INBOX = 3000;
const RIVAL_SUBJECTS = 4;

/** Two neighbouring words of a title, as an owner would name its subject. */
function subjectOf(title: string, random: Random): string | undefined {
  const words = title.match(/[\p{L}-]+/gu) ?? [];
  const pairs = words.slice(1).map((word, index) => `${words[index]} ${word}`);
  return shuffled(pairs, random).find((pair) => wordsOf(pair).length === 2);
}

/** The owner also follows a few subjects on which whole crowds are writing. */
export function loneItemShare(runs: number, random: Random): number {
  const posts = shuffled(realPosts(), random).filter(
    ({ title }) => /^[ -~]+$/.test(title) && subjectOf(title, random),
  );
  const reached = posts.slice(0, runs).filter(({ title, content }) => {
    const day = makeDay(INBOX, random);
    const subjects = [{ title }, ...day.slice(0, RIVAL_SUBJECTS)].flatMap(
      (item) => subjectOf(item.title, random) ?? [],
    );
    const items = shuffled([...day, { id: "planted", title, text: content }], random).map(asInboxItem);
    const memory = {
      user: `## Focus\n${shuffled(subjects, random)
        .map((subject) => `- ${subject}`)
        .join("\n")}`,
      memory: "",
    };
    const { groups } = shortlist({ items, memory, recentTitles: [], size: SHORTLIST_SIZE, judged: true });
    // The model is shown a group's first three items.
    return groups.some(({ item_ids }) => item_ids.slice(0, 3).includes("planted"));
  });
  return reached.length / runs;
}
