// An owner who talks to the desk answers "Which note do you mean?" in words, and not with a tap.
import type { Utterance } from "../../../src/domain/talk.js";
import { bareWords } from "../../../src/text/passage.js";
import { closeQuestion, questionsJustAsked } from "../core/questions.js";
import type { Turn } from "../turn.js";

const ORDINALS = [/第[一1]|first/, /第[二2]|second/, /第[三3]|third/, /第[四4]|fourth/, /第[五5]|fifth/];
const POINTING =
  /^(?:就|是|用|要|我说的是)+|的?(?:[那这]?一?[条个篇])?(?:笔记)?[吧啊]?$|\b(?:i mean|use|the|that|one|note|on|about|please)\b/g;

/** The place of the one name that the words point at, if they say nothing else. */
function placeMeant(text: string, names: readonly string[]): number | undefined {
  const said = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[.。!\s]+$/, "");
  const words = bareWords(said.replace(POINTING, ""));
  const ordinal = ORDINALS.findIndex((pattern) => words !== "" && words.replace(pattern, "") === "");
  if (ordinal !== -1) return ordinal < names.length ? ordinal : undefined;
  const fitting = names.flatMap((name, at) =>
    words.length > 1 && bareWords(name).includes(words) ? at : [],
  );
  return fitting.length === 1 ? fitting[0] : undefined;
}

/** Takes a message that only names one of the choices that were just offered. Returns whether it was one. */
export function choosesInWords(turn: Turn, { text }: Utterance): boolean {
  const [run] = questionsJustAsked(turn);
  const { names = [], options = [] } = run?.waits.question ?? {};
  const chosen = options[placeMeant(text, names) ?? -1];
  if (!run || !chosen) return false;
  closeQuestion(turn, run, "question-answered");
  // Words are no tap, so whatever needs consent is still confirmed.
  const steps = chosen.map(({ request }) => ({ request, by: "desk" as const }));
  turn.runs.put({ ...run, speaker: turn.speaker, steps: [...steps, ...run.steps], waits: null });
  turn.tickAgain();
  return true;
}
