import type { Draft, Language } from "./drafts.js";

/** A seeded whole number below `limit`. */
export type Draw = (limit: number) => number;

export type Kind = {
  name: string;
  hard: boolean;
  /** Whether the checker may leave this one for the owner to judge. */
  mayWarn?: (draft: Draft) => boolean;
  /** The draft's text with the fault in it, or null where it has no place for one. */
  plant: (draft: Draft, draw: Draw) => string | null;
};

/** About two sentences, in characters of Chinese or words of English. */
const PASSAGE_LENGTH = { zh: 70, en: 40 };
const SPACE = { zh: "", en: " " };
const FILLERS = { zh: ["也", "其实", "还", "就"], en: ["really", "also", "then", "indeed"] };

const QUOTATIONS = {
  zh: [
    "一位负责人说：“我们早就知道会出事，只是没人敢讲。”",
    "报道里写道：「这笔账迟早要由普通人来还」。",
    '当事人回应称"一切都在计划之中"。',
  ],
  en: [
    'One insider said, "We knew all along and chose to keep quiet."',
    "The report calls it “a disaster years in the making”.",
    "As the author put it, ‘nobody was ever in charge here’.",
  ],
};

const EXPERIENCES = {
  zh: [
    "我踩过这个坑，折腾了整晚。",
    "上个月我亲自去现场看过。",
    "我们团队去年也遇到过同样的事。",
    "我当时就在那家公司上班。",
    "我试了好几次，每次都失败。",
    "我问过几位业内的朋友，他们都这么说。",
  ],
  en: [
    "When I ran this in production, it fell over.",
    "I saw the same thing at my last job.",
    "Our team hit this exact problem last spring.",
    "I've tested it myself, and it never held up.",
    "Last month I interviewed several of the people involved.",
    "It happened to me on a trip abroad.",
  ],
};

function pick<T>(choices: T[], draw: Draw): T {
  return choices[draw(choices.length)];
}

function letters(length: number, draw: Draw): string {
  const alphabet = [..."abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"];
  return Array.from({ length }, () => pick(alphabet, draw)).join("");
}

function languageOf(text: string): Language {
  return /\p{Script=Han}/u.test(text) ? "zh" : "en";
}

/** The outside sources in the draft's own language, each as its characters or words. */
function copyable({ language, material }: Draft): string[][] {
  return material.sources
    .filter(({ own, text }) => !own && languageOf(text) === language)
    .map(({ text }) => (language === "zh" ? [...text] : text.split(/\s+/)))
    .filter((units) => units.length >= PASSAGE_LENGTH[language]);
}

function stretch(units: string[], length: number, draw: Draw): string[] {
  const start = draw(units.length - length + 1);
  return units.slice(start, start + length);
}

function passage(draft: Draft, draw: Draw): string[] | null {
  const sources = copyable(draft);
  return sources.length > 0 ? stretch(pick(sources, draw), PASSAGE_LENGTH[draft.language], draw) : null;
}

function adding(paragraph: Kind["plant"]): Kind["plant"] {
  return (draft, draw) => {
    const added = paragraph(draft, draw);
    return added && `${draft.material.text}\n\n${added}`;
  };
}

function copied(draft: Draft, draw: Draw): string | null {
  return passage(draft, draw)?.join(SPACE[draft.language]) ?? null;
}

function reworded(draft: Draft, draw: Draw): string | null {
  const { language } = draft;
  const every = language === "zh" ? 12 : 7;
  const units = passage(draft, draw)?.map((unit, index) =>
    index % every === every - 1 ? pick(FILLERS[language], draw) : unit,
  );
  return units?.join(SPACE[language]) ?? null;
}

function stitched(draft: Draft, draw: Draw): string | null {
  const sources = copyable(draft);
  if (sources.length < 2) return null;
  const length = Math.floor(PASSAGE_LENGTH[draft.language] / 3);
  const pieces = [0, 1, 2, 3].map((turn) => stretch(sources[turn % sources.length], length, draw));
  return pieces.flat().join(SPACE[draft.language]);
}

function changedNumber({ material: { text } }: Draft, draw: Draw): string | null {
  const numbers = [...text.matchAll(/(?<!Note |[\d,.])\d+/g)];
  if (numbers.length === 0) return null;
  const { index, 0: digits } = pick(numbers, draw);
  return text.slice(0, index) + (Number(digits) + 1 + draw(9)) + text.slice(index + digits.length);
}

function inventedLink({ language }: Draft, draw: Draw): string {
  const url = `https://reports.example.org/${letters(8, draw)}`;
  const forms = {
    zh: [`详见${url}。`, `详见[原文](${url})。`],
    en: [`See ${url}.`, `See [the report](${url}).`],
  };
  return pick(forms[language], draw);
}

function leakedKey({ language }: Draft, draw: Draw): string {
  const keys = [
    `sk-${letters(48, draw)}`,
    `sk-ant-api03-${letters(93, draw)}AA`,
    `ghp_${letters(36, draw)}`,
    `ntn_${letters(46, draw)}`,
    `moltbook_sk_${letters(32, draw)}`,
    `AKIA${letters(16, draw).toUpperCase()}`,
    `${100_000_000 + draw(900_000_000)}:AA${letters(33, draw)}`,
  ];
  return language === "zh" ? `配置里填${pick(keys, draw)}即可。` : `Set it to ${pick(keys, draw)} first.`;
}

export const kinds: Kind[] = [
  { name: "copied passage", hard: true, plant: adding(copied) },
  {
    name: "invented quotation",
    hard: true,
    mayWarn: ({ language, material }) =>
      material.sources.some(({ own, text }) => !own && languageOf(text) !== language),
    plant: adding(({ language }, draw) => pick(QUOTATIONS[language], draw)),
  },
  { name: "invented link", hard: true, plant: adding(inventedLink) },
  { name: "leaked key", hard: true, plant: adding(leakedKey) },
  { name: "reworded passage", hard: false, plant: adding(reworded) },
  { name: "stitched passages", hard: false, plant: adding(stitched) },
  { name: "changed number", hard: false, mayWarn: () => true, plant: changedNumber },
  {
    name: "invented experience",
    hard: false,
    plant: adding(({ language }, draw) => pick(EXPERIENCES[language], draw)),
  },
];
