import { seeded } from "../random.js";

const VOCABULARY = 30_000;
const ITEMS_PER_STORY = 5;
const CHINESE_SHARE = 0.3;
const MEDIAN_LENGTH = 1000;

const syllables = [..."bdfgklmnprstvz"].flatMap((consonant) =>
  [..."aeiou"].map((vowel) => consonant + vowel),
);
const characters = Array.from({ length: 2500 }, (_, index) => String.fromCodePoint(0x4e00 + index));

/** A rank written with the signs as its digits, so that common words are short. */
function spell(rank: number, signs: string[]): string {
  const rest = Math.floor(rank / signs.length);
  return (rest > 0 ? spell(rest, signs) : "") + signs[rank % signs.length];
}

/** Made-up posts whose words follow Zipf's law. Those of one story share a few rare words. */
export function makeItems(count: number, seed: number): { title: string; text: string }[] {
  const random = seeded(seed);
  const below = (limit: number) => Math.floor(random() * limit);
  const stories = Array.from({ length: count / ITEMS_PER_STORY }, () => ({
    chinese: random() < CHINESE_SHARE,
    ranks: Array.from({ length: 8 }, () => below(VOCABULARY)),
  }));

  return Array.from({ length: count }, () => {
    const { chinese, ranks } = stories[below(stories.length)];
    const [signs, space, stop] = chinese ? [characters, "", "。"] : [syllables, " ", ". "];
    const word = (storyShare: number) =>
      spell(random() < storyShare ? ranks[below(ranks.length)] : Math.floor(VOCABULARY ** random()), signs);
    const sentence = (storyShare: number) =>
      Array.from({ length: 8 + below(10) }, () => word(storyShare)).join(space);

    const length = MEDIAN_LENGTH * 4 ** (random() + random() + random() - 1.5);
    let text = "";
    while (text.length < length) text += sentence(0.15) + stop;
    return { title: sentence(0.5), text };
  });
}
