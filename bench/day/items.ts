import { sentences } from "../../src/text/clip.js";
import { groupedBy } from "../../src/text/grouping/lists.js";
import { type Labelled, readJsonLines, sharedData } from "../data.js";
import { type Random, shuffled } from "../random.js";

const STORIES = 60;
const OPENING = 800;
const LENGTH = 4000;

export type Post = { title: string; content: string };

export function realPosts(): Post[] {
  return readJsonLines<Post>(sharedData("moltbook", "posts-2026-06-21.jsonl"));
}

/**
 * Items of 60 stories in equal numbers. Each opens with real snippets of its story, which is what grouping
 * reads, and goes on in real English sentences, which is what a tokenizer should count.
 */
export function makeDay(
  count: number,
  random: Random,
): { id: string; title: string; text: string; author: string }[] {
  const news = groupedBy(
    readJsonLines<Labelled>(sharedData("topics", "gnews-ts.jsonl")),
    ({ label }) => label,
  );
  const stories = shuffled(
    [...news.values()].filter(({ length }) => length >= 15),
    random,
  ).slice(0, STORIES);
  const prose = realPosts()
    .flatMap(({ content }) => sentences(content))
    .filter((sentence) => /^[A-Z][ -~]{40,300}\.\s$/.test(sentence));
  const anyOf = <T>(values: T[]): T => values[Math.floor(random() * values.length)] as T;

  return Array.from({ length: count }, (_, index) => {
    const story = stories[index % stories.length] ?? [];
    let text = "";
    while (text.length < OPENING) text += `${anyOf(story).text}. `;
    while (text.length < LENGTH) text += anyOf(prose);
    const title = story[Math.floor(index / stories.length) % story.length]?.title ?? "";
    return { id: String(index), title, text, author: `author ${index}` };
  });
}
