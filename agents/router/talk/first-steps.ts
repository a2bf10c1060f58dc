import type { Choice, Phrase } from "../../../src/domain/message.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import { aboutAsked } from "../../../src/domain/run.js";
import type { About, Utterance } from "../../../src/domain/talk.js";
import { clip } from "../../../src/text/clip.js";
import { type Role, rolesFilledIn } from "../../../src/text/shortlist/interests.js";
import { expectAnswer, openQuestions } from "../core/questions.js";
import { endRun, thenDo } from "../core/runs.js";
import { showHelp } from "../desk/overview.js";
import { asRemoteAddress, sourceNamed } from "../sources/following.js";
import { proposal } from "../sources/proposing.js";
import type { Turn } from "../turn.js";

const steps = ["focus", "positioning", "style", "sources"] as const;
type Step = (typeof steps)[number];

const LONGEST_ANSWER = 1000;
const SKIPS = /^(skip|pass|no|none|later|跳过|没有|无|略|不知道|以后再说)[.。!！]?$/i;
const MOST_SOURCES = 20;
const LIST_JOINT = /[\n,，、;；。]+|\s(?:and|&)\s|和|还有|以及/i;
const BARE_SITE = /^([\w-]+\.)+[a-z]{2,}(\/\S*)?$/i;

function ask(turn: Turn, step: Step): void {
  const about = { first_step: step };
  const onward: Choice =
    step === "sources"
      ? { label: "try-examples", request: { type: "try-examples" } }
      : { label: "skip-question", request: { type: "start", after: step } };
  expectAnswer(turn, about);
  const proposed = step === "sources" ? proposal(turn) : undefined;
  const question: Phrase = {
    key: step === "focus" && turn.hasModel("router") ? "first-introduction" : `first-${step}`,
  };
  turn.post(
    {
      kind: "notice",
      lines: proposed ? [...proposed.lines, { key: "or-your-own-sources" }] : [question],
      choices: [...(proposed?.choices ?? []), onward],
    },
    { about, card: "first-step" },
  );
}

const roles: Record<Exclude<Step, "sources">, Role> = {
  focus: "focus",
  positioning: "background",
  style: "craft",
};

/** A new owner is asked what their memory does not say yet, and then for sources. Anyone else gets the help. */
export function start(turn: Turn, { after }: RequestOf<"start">): void {
  const known = rolesFilledIn(turn.situation.memory.user);
  // A folder of notes may have come from set-up, and leaves the owner as new as ever.
  const hasSources = turn.sources.all().some((source) => !turn.traitsOf(source).own);
  const isMissing = (step: Step): boolean => (step === "sources" ? !hasSources : !known.has(roles[step]));
  const firstOpen = known.size > 0 ? steps.indexOf("sources") : 0;
  const from = after ? steps.indexOf(after) + 1 : firstOpen;
  const next = hasSources && !after ? undefined : steps.slice(from).find(isMissing);
  if (next) {
    ask(turn, next);
  } else if (after && turn.hasModel("router")) {
    turn.say("first-done", {}, [{ label: "review", request: { type: "review" } }]);
  } else {
    showHelp(turn);
  }
}

export function endFirstQuestion(turn: Turn): void {
  for (const run of openQuestions(turn)) if (aboutAsked(run).first_step) endRun(turn, run);
}

export function isSkip(text: string): boolean {
  return SKIPS.test(text.trim());
}

/**
 * The addresses in one entry of a list. An address may have spaces, as "arxiv cs.AI" has, but "hn please"
 * must not be read as a search.
 */
function addressesInPhrase(turn: Turn, phrase: string): string[] {
  const words = phrase.replace(/\bhacker news\b/gi, "hn").split(/\s+/);
  const address = sourceNamed(turn, phrase)?.address;
  const isSearch = address?.includes(":search/");
  const isMeant = /search|搜索/i.test(phrase) && !words.slice(1).some((word) => sourceNamed(turn, word));
  if (address && (!isSearch || isMeant)) return [phrase];
  return words.filter((word) => BARE_SITE.test(word) || sourceNamed(turn, word));
}

function addressesIn(turn: Turn, { text, links }: Utterance): string[] {
  const unlinked = links.reduce((rest, link) => rest.replaceAll(link, "\n"), text);
  const written = unlinked.split(LIST_JOINT).flatMap((phrase) => addressesInPhrase(turn, phrase.trim()));
  return [...new Set([...links, ...written.map((address) => asRemoteAddress(turn, address))])];
}

/** Takes a message as the answer to a question for a new owner, and gives whether it was one. */
export function takeFirstAnswer(turn: Turn, { first_step: step }: About, message: Utterance): boolean {
  const { text, links, spoken } = message;
  // Spoken addresses may be misheard, so the model reads them and the owner confirms.
  if (!step || (spoken && step === "sources")) return false;
  if (step === "sources") {
    const addresses = addressesIn(turn, message);
    for (const address of addresses.slice(0, MOST_SOURCES)) {
      turn.assign("collector-feed", "find-sources", { address }, { subject: { first_step: true } });
    }
    if (addresses.length > 0) turn.say("first-reading");
    return addresses.length > 0;
  }
  // A bare link is no answer. It is read as usual, and the question stands.
  if (links.some((link) => link === text.trim())) return false;
  if (!turn.hasModel("router") && /[?？]$/.test(text.trim())) {
    showHelp(turn);
    ask(turn, step);
    return true;
  }
  const remember = clip(text.replace(/\s*\n\s*/g, "; "), LONGEST_ANSWER);
  if (spoken && !SKIPS.test(remember)) {
    thenDo(turn, { type: "remember", line: remember, section: step, first_step: true });
    return true;
  }
  if (!SKIPS.test(remember)) {
    turn.assign("keeper", "amend", { remember, section: step }, { subject: { first_step: true } });
  }
  start(turn, { type: "start", after: step });
  return true;
}
