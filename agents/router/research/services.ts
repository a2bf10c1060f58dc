import type { Phrase } from "../../../src/domain/message.js";
import type { Request, RequestOf } from "../../../src/domain/requests/index.js";
import type { Offer } from "../../../src/domain/run.js";
import { bareWords } from "../../../src/text/passage.js";
import { askToChoose, type Option } from "../core/questions.js";
import type { Turn } from "../turn.js";

export type Searches = Omit<RequestOf<"run-searches">, "type">;

/** Shows the very words that would leave. A service that the owner passes over for another is not put to them again. */
export function askBeforeSearching(
  turn: Turn,
  searches: Searches,
  unasked: readonly { name: string; title: string }[],
): void {
  const names = unasked.map(({ name }) => name);
  function stepsFor(allowed: string[]): Option["steps"] {
    const refused = allowed.length > 0 ? names.filter((name) => !allowed.includes(name)) : [];
    const requests: Request[] = [
      { type: "allow-search", allowed, refused },
      { type: "run-searches", ...searches },
    ];
    return requests.map((request) => ({ request, by: "tap" }));
  }
  const singly = unasked.map(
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
    [{ key: "confirm-search", values }],
    [
      { label: "allow-search", steps: stepsFor(names) },
      ...(singly.length > 1 ? singly : []),
      { label: "without-them", steps: stepsFor([]) },
    ],
  );
}

function servicesNamed(turn: Turn, names: readonly string[]): { name: string; title: string }[] {
  const words = names.map(bareWords);
  return turn.situation.searches.filter(({ name, title }) =>
    [name, title].some((one) => words.includes(bareWords(one))),
  );
}

export function offerToSearch(turn: Turn, request: RequestOf<"allow-search">): Offer | undefined {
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
