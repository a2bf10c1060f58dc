import pLimit from "p-limit";
import { Blocked } from "../../src/domain/block.js";
import { homePath, openHome } from "../../src/home/home.js";
import { modelFor } from "../../src/model/choice.js";
import { atLeast, atMost, type Benchmark, type Figure, printTable } from "../report.js";
import { readWishes, type Setup } from "./reading.js";
import { readRequests } from "./requests.js";
import { type Result, score } from "./score.js";

const CALLS_AT_ONCE = 4;

export function scoreAll(setup: Setup, requests = readRequests()): Promise<Result[]> {
  return pLimit(CALLS_AT_ONCE).map(requests, async (request) =>
    score(request, await readWishes(request, setup)),
  );
}

function share(results: Result[], what: "right" | "asked" | "acted"): number {
  return results.filter((result) => result[what]).length / results.length;
}

export function figuresOf(results: Result[]): Figure[] {
  const ambiguous = results.filter(({ request }) => request.should === "ask");
  const notForAction = results.filter(({ request }) => request.should !== "act");
  return [
    atLeast("right_intent", share(results, "right"), 0.9),
    atLeast("asked_when_it_should", share(ambiguous, "asked"), 0.9),
    atMost("acted_when_it_should_not", share(notForAction, "acted"), 0.05),
  ];
}

function printResults(results: Result[]): void {
  for (const { request, wishes } of results.filter(({ right }) => !right)) {
    const read = wishes.length > 0 ? JSON.stringify(wishes) : "no usable answer";
    console.log(`${request.text}\n  labelled: ${JSON.stringify(request.wishes)}\n  read as:  ${read}\n`);
  }
  const groupOf = ({ request }: Result) => `${request.language}, should ${request.should}`;
  const rows = [...new Set(results.map(groupOf))].map((name) => {
    const group = results.filter((result) => groupOf(result) === name);
    const shares = (["right", "asked", "acted"] as const).map((what) => share(group, what).toFixed(2));
    return [name, group.length, ...shares];
  });
  printTable(["requests", "count", "right", "asked", "acted"], rows);
}

function giveUp(reason: string): never {
  console.error(reason);
  process.exit(2);
}

export const routing: Benchmark = async () => {
  try {
    const home = openHome(homePath(undefined, process.env), process.env);
    const setup = { settings: home.settings(), env: home.env() };
    const model = modelFor("router", setup.settings, setup.env);
    if (!model) giveUp("No model is configured. Set COPYDESK_MODEL, OPENAI_BASE_URL and OPENAI_API_KEY.");
    console.log(`Model: ${model}\n`);
    const results = await scoreAll(setup);
    printResults(results);
    return figuresOf(results);
  } catch (error) {
    if (!(error instanceof Blocked)) throw error;
    giveUp(`Nothing was scored: ${error.block.code} ${JSON.stringify(error.block.values)}`);
  }
};
