import type { Labelled } from "../data.js";
import type { Random } from "../random.js";

const VOCABULARY = 50_000;
const ITEMS_A_STORY = 20;
const STORY_WORDS = 30;
const WORDS = { title: 8, text: 120 };
const ON_STORY = { title: 0.6, text: 0.2 };

/** Items of about 800 characters. A few words are very common and a few stories very big, as in real news. */
export function madeUpItems(count: number, random: Random): Labelled[] {
  const below = (limit: number): number => Math.floor(random() * limit);
  const letter = (): string => String.fromCharCode(97 + below(26));
  const vocabulary = Array.from({ length: VOCABULARY }, () =>
    Array.from({ length: 4 + below(5) }, letter).join(""),
  );
  const stories = Array.from({ length: Math.ceil(count / ITEMS_A_STORY) }, () =>
    Array.from({ length: STORY_WORDS }, () => vocabulary[below(VOCABULARY)]),
  );
  const byZipf = (limit: number): number => Math.floor(limit ** random()) - 1;

  return Array.from({ length: count }, (_, id) => {
    const label = byZipf(stories.length);
    const write = (part: "title" | "text"): string =>
      Array.from({ length: WORDS[part] }, () =>
        random() < ON_STORY[part] ? stories[label]?.[below(STORY_WORDS)] : vocabulary[byZipf(VOCABULARY)],
      ).join(" ");
    return { id, title: write("title"), text: write("text"), label };
  });
}
