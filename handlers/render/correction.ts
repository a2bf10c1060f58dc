// What a correction's preview has beyond a first text's: what it changes, and the other posts that may need it too.
import type { Choice, Preview } from "../../src/domain/message.js";
import type { Adaptation } from "../../src/domain/publication.js";
import { clip, sentences, sentencesBeyond } from "../../src/text/clip.js";
import { inert } from "../../src/text/inert.js";
import { changedSentences } from "./changes.js";
import type { Wording } from "./wording.js";

/** With more changed sentences than this, the new text is easier to read than a list of them. */
const MOST_LISTED = 8;

/** Empty if the text is a first one, or if so much changes that it must be read whole. */
export async function whatChanges({ live, text }: Preview["publication"], words: Wording): Promise<string[]> {
  if (!live || !text) return [];
  const wordsOf = ({ title, body }: Adaptation): string => `${title}\n${body}`;
  const lines = await changedSentences(wordsOf(live), wordsOf(text));
  if (lines.length > MOST_LISTED) return [];
  return lines.length > 0 ? lines : [words.say("correction-same-words")];
}

type Offer = { lines: string[]; choices: Choice[][] };

/** Gives a function that finds the sentence with a figure that the correction takes out, if code can tell at all. */
async function mistakeFinder({
  live,
  text,
}: Preview["publication"]): Promise<((words: string) => string | undefined) | undefined> {
  const { figuresIn } = await import("../../src/checks/grounding/figures.js");
  const valuesIn = (words: string): number[] => figuresIn(words).map(({ value }) => value);
  const [was = "", is = ""] = [live, text].map((one) => `${one?.title}\n${one?.body}`);
  const withoutFigures = (words: string): string =>
    figuresIn(words).reduce((rest, figure) => rest.replace(figure.words, ""), words);
  const kept = valuesIn(sentencesBeyond(is, was).join("\n"));
  const gone = valuesIn(sentencesBeyond(was, is).join("\n")).filter((value) => !kept.includes(value));
  // Only where nothing but figures has changed can code tell. Any other mistake may be there in other words.
  const canTell = gone.length > 0 && withoutFigures(was) === withoutFigures(is);
  if (!canTell) return undefined;
  return (words) =>
    sentences(words).find((sentence) => valuesIn(sentence).some((value) => gone.includes(value)));
}

/** What is offered for the other posts. It stays once the correction is approved, since that does not settle them. */
export async function offerForOtherPosts(previews: readonly Preview[], words: Wording): Promise<Offer> {
  const { publication, also_wrong = [] } = previews.find((preview) => preview.also_wrong) ?? {};
  if (!publication) return { lines: [], choices: [] };
  const mistakeIn = await mistakeFinder(publication);
  const others = also_wrong.filter((other) => !mistakeIn || mistakeIn(other.words));
  const fixed = others.flatMap(({ platform, way }) => (way === "follow-up" ? platform : []));
  const byHand = others
    .filter(({ way }) => way === "by-hand")
    .map(({ platform, words: text }) => {
      const sentence = mistakeIn?.(text);
      return sentence
        ? words.say("correct-this-by-hand", { platform, sentence: inert(clip(sentence, 200)) })
        : words.say("correct-by-hand", { platform });
    });
  const {
    topic_id,
    check: { instruction },
  } = publication;
  const choices = others
    .filter(({ way }) => way !== "by-hand")
    .map(({ platform, way }): Choice[] => [
      {
        label: way === "in-place" ? "correct-too" : "follow-up",
        values: { platform },
        request: instruction
          ? { type: "revise", topic_id, platforms: [platform], instruction }
          : { type: "edit", topic_id, platform },
      },
    ]);
  const offer = mistakeIn ? "offer-follow-up-surely" : "offer-follow-up";
  const followUp = fixed.length > 0 ? [words.say(offer, { platforms: fixed.join(",") })] : [];
  return { lines: [...followUp, ...byHand], choices };
}
