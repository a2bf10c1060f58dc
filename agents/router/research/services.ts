import type { Phrase } from "../../../src/domain/message.js";
import type { Request, RequestOf } from "../../../src/domain/requests/index.js";
import type { SearchTraits } from "../../../src/domain/research.js";
import type { Asking, Offer } from "../../../src/domain/run.js";
import { openStatuses } from "../../../src/domain/topic.js";
import { bareWords } from "../../../src/text/passage.js";
import {
  askToChoose,
  closeQuestion,
  type Option,
  openQuestions,
  questionsJustAsked,
} from "../core/questions.js";
import type { Turn } from "../turn.js";

/** With more services than this, the English-only sites get no button of their own. */
const MOST_OFFERED_SINGLY = 2;

export type Searches = Omit<RequestOf<"run-searches">, "type">;

/** A platform's own search means nothing to an owner who neither posts nor reads there. */
function isOfUnusedPlatform(turn: Turn, name: string): boolean {
  const isRead = turn.sources.all().some(({ kind, state }) => kind === name && state === "active");
  return turn.catalogue.platforms.includes(name) && !turn.platform(name) && !isRead;
}

function unaskedServices(turn: Turn, ruledOut: readonly string[] = []): SearchTraits[] {
  return turn.situation.searches.filter(
    ({ name }) =>
      turn.facts.may_search[name] === undefined &&
      !isOfUnusedPlatform(turn, name) &&
      !ruledOut.includes(name),
  );
}

/**
 * Shows the very words that would leave. A service that the owner passes over for another is not put to them again,
 * and neither is one that they have `ruledOut`.
 */
export function askBeforeSearching(turn: Turn, searches: Searches, ruledOut = ruledOutSoFar(turn)): void {
  const unasked = unaskedServices(turn, ruledOut);
  const names = unasked.map(({ name }) => name);
  function stepsFor(allowed: string[]): Option["steps"] {
    const passedOver = allowed.length > 0 ? names.filter((name) => !allowed.includes(name)) : [];
    const refused = [...ruledOut, ...passedOver];
    const requests: Request[] = [
      { type: "allow-search", allowed, refused },
      { type: "run-searches", ...searches },
    ];
    return requests.map((request) => ({ request, by: "tap" }));
  }
  const areMany = unasked.length > MOST_OFFERED_SINGLY;
  const singly = unasked
    .filter(({ english }) => !(areMany && english))
    .map(
      ({ name, title }): Option => ({
        label: "only-service",
        values: { site: title },
        steps: stepsFor([name]),
      }),
    );
  const values = {
    queries: searches.worded.queries.map((query) => `· ${query}`).join("\n"),
    sites: unasked.map(({ title }) => title).join(" · "),
  };
  askToChoose(
    turn,
    [{ key: "confirm-search", values }, ...(areMany ? [{ key: "search-only-some" } as const] : [])],
    [
      { label: "allow-search", steps: stepsFor(names) },
      ...(unasked.length > 1 ? singly : []),
      { label: "without-them", steps: stepsFor([]) },
    ],
    { subjects: [`search:${searches.topic_id ?? searches.inquiry.request}`] },
  );
}

type Waiting = { run: Asking; searches: Searches; ruledOut: string[] };

/** The searches that wait for the owner's word, each with the services that they have ruled out so far. */
function searchesWaiting(turn: Turn): Waiting[] {
  return openQuestions(turn).flatMap((run) => {
    const [allow, searches] = run.waits.question.options.at(-1)?.map(({ request }) => request) ?? [];
    if (allow?.type !== "allow-search" || searches?.type !== "run-searches") return [];
    return [{ run, searches, ruledOut: allow.refused }];
  });
}

function ruledOutSoFar(turn: Turn): string[] {
  return [...new Set(searchesWaiting(turn).flatMap(({ ruledOut }) => ruledOut))];
}

export function hasServicesToAskAbout(turn: Turn): boolean {
  return unaskedServices(turn, ruledOutSoFar(turn)).length > 0;
}

/** The services that the owner has just been asked about, in the order shown. Undefined if no such question is open. */
export function servicesJustAskedAbout(turn: Turn): string[] | undefined {
  const [latest] = questionsJustAsked(turn);
  const waiting = searchesWaiting(turn).find(({ run }) => run.id === latest?.id);
  return waiting && unaskedServices(turn, waiting.ruledOut).map(({ title }) => title);
}

/**
 * Sends the open questions about searching again, so that they stand at the end of the chat. One is closed instead if
 * its topic is, or if another answer has left it no service to ask about.
 */
export function askAgainToSearch(turn: Turn, topic_id?: number): void {
  for (const { run, searches, ruledOut } of searchesWaiting(turn)) {
    if ((topic_id ?? searches.topic_id) !== searches.topic_id) continue;
    const isOpen = openStatuses.includes(turn.topics.get(searches.topic_id)?.status ?? "candidate");
    const hasServices = unaskedServices(turn, ruledOut).length > 0;
    if (isOpen && hasServices) askBeforeSearching(turn, searches, ruledOut);
    else closeQuestion(turn, run, "given-up");
  }
}

function servicesNamed(turn: Turn, names: readonly string[]): { name: string; title: string }[] {
  const words = names.map(bareWords);
  return turn.situation.searches.filter(({ name, title }) =>
    [name, title].some((one) => words.includes(bareWords(one))),
  );
}

export function offerToSearch(turn: Turn, request: RequestOf<"allow-search">): Offer | undefined {
  const waiting = searchesWaiting(turn).at(-1);
  if (waiting) {
    // Words such as "yes, but not there" narrow the open question, which is asked again for the remaining
    // services.
    const [allowed = [], refused = []] = [request.allowed, request.refused].map((names) =>
      servicesNamed(turn, names).map(({ name }) => name),
    );
    const isLeftOut = (name: string): boolean => allowed.length > 0 && !allowed.includes(name);
    const unasked = unaskedServices(turn).map(({ name }) => name);
    const ruledOut = [...new Set([...waiting.ruledOut, ...refused, ...unasked.filter(isLeftOut)])];
    if (unasked.some((name) => !ruledOut.includes(name))) {
      askBeforeSearching(turn, waiting.searches, ruledOut);
      return undefined;
    }
  }
  const sitesOf = (names: string[]): string =>
    servicesNamed(turn, names)
      .map(({ title }) => title)
      .join(" · ");
  const both: Phrase[] = [
    { key: "confirm-search-on", values: { sites: sitesOf(request.allowed) } },
    { key: "confirm-search-off", values: { sites: sitesOf(request.refused) } },
  ];
  const lines = both.filter(({ values }) => values?.sites);
  if (lines.length > 0) return { lines, request };
  turn.refuse("no-such-service", { sites: turn.situation.searches.map(({ title }) => title).join(" · ") });
  return undefined;
}

export function allowSearch(turn: Turn, { allowed, refused }: RequestOf<"allow-search">): void {
  for (const { name } of servicesNamed(turn, allowed)) turn.facts.may_search[name] = true;
  for (const { name } of servicesNamed(turn, refused)) turn.facts.may_search[name] = false;
}
