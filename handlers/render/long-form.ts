import type { Choice, MessageOf, Phrase } from "../../src/domain/message.js";
import { inert } from "../../src/text/inert.js";
import { bold, folded, type Line, link, type Span, titled, type View, view } from "./view.js";
import type { Wording } from "./wording.js";

const TITLE_SHOWN = 36;

/**
 * A message that waits for the owner, and so ends with a hint and a button. Once they have answered, `closed` replaces
 * both.
 */
function waitingView(
  lines: (Line | false)[],
  hint: string,
  choice: Choice,
  closed: Phrase | undefined,
  words: Wording,
): View {
  if (closed) return view([...lines, "", words.phrase(closed)]);
  return view([...lines, "", hint], [[words.button(choice)]]);
}

export function interviewView(
  { topic_id, step, questions, notes, size, closed }: MessageOf<"interview">,
  words: Wording,
): View {
  const lines = [
    bold(words.say("interview-heading", { id: String(topic_id) })),
    words.say("interview-aim", { size: words.say("size", size), notes: notes.length }),
    notes.length > 0 && folded([{ text: notes.map((title) => titled(title, 50)).join("\n") }]),
    ...questions.map((question, at) => `\n${at + 1}. ${inert(question)}`),
  ];
  const skip: Choice = { label: "skip-interview", request: { type: "proceed", topic_id, step } };
  return waitingView(lines, words.say("interview-hint"), skip, closed, words);
}

export function outlineView(
  { topic_id, step, outline, sources, language, closed }: MessageOf<"outline">,
  words: Wording,
): View {
  const size = (length: number): string => words.say("size", { length, language });
  const sourceSpans = (ids: readonly string[]): (Span | string)[] => {
    const used = ids.flatMap((id) => sources.find((one) => one.id === id) ?? []);
    const named = used
      .filter(({ is_take }) => !is_take)
      .map(({ title, url }) => link(titled(title, TITLE_SHOWN), url));
    const told = named.length < used.length ? [words.say("outline-your-words")] : [];
    return [...told, ...named].flatMap((name) => [" · ", name]);
  };
  const sections = outline.sections.flatMap(({ heading, gist, source_ids, exhibits, length }, at): Line[] => {
    const material = [
      words.say("outline-material", { exhibits: exhibits.length }),
      ...sourceSpans(source_ids),
    ];
    const name = inert(heading) || (at === 0 ? words.say("outline-opening") : "");
    return [
      [bold(`${at + 1}. ${name}`.trim()), `  ${size(length)}`],
      inert(gist),
      folded(view([material]).spans),
    ];
  });
  const lines = [
    bold(
      words.say("outline-heading", {
        id: String(topic_id),
        size: size(outline.sections.reduce((sum, { length }) => sum + length, 0)),
      }),
    ),
    bold(inert(outline.title)),
    inert(outline.judgement),
    "",
    ...sections,
    !outline.shows_headings && words.say("outline-no-headings"),
    outline.missing !== "" && words.say("draft-missing", { missing: inert(outline.missing) }),
  ];
  const write: Choice = { label: "write-sections", request: { type: "proceed", topic_id, step } };
  return waitingView(lines, words.say("outline-hint"), write, closed, words);
}

export function titlesView({ topic_id, titles }: MessageOf<"titles">, words: Wording): View {
  const choices = titles.map((title, at) => ({
    label: String(at + 1),
    request: { type: "retitle", topic_id, title, suggested: true } as const,
  }));
  const heading = bold(words.say("titles-heading", { id: String(topic_id) }));
  return view([heading, ...titles.map((title, at) => `${at + 1}. ${inert(title)}`)], [choices]);
}

export function voiceView(
  { description, by_owner, can_learn, is_news }: MessageOf<"voice">,
  words: Wording,
): View {
  const choices: Choice[] = [
    { label: "edit", request: { type: "set-voice" } },
    ...(can_learn && !is_news ? [{ label: "learn-voice", request: { type: "learn-voice" } } as const] : []),
  ];
  const lines = description
    ? [
        words.say(is_news ? "voice-learned" : by_owner ? "voice-yours" : "voice-heading"),
        folded([{ text: inert(description) }]),
      ]
    : [words.say("voice-none")];
  return view(lines, [words.buttons(choices)]);
}
