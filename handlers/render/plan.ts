import { type MessageOf, type PlanStep, waysOnFrom } from "../../src/domain/message.js";
import { inTheirTurn, type StepState } from "../../src/domain/plan.js";
import type { Request } from "../../src/domain/requests/index.js";
import { findingsSummary, foundLines, placesLine, shortfallLines } from "./findings.js";
import { bold, folded, type Line, type View, view } from "./view.js";
import type { Wording } from "./wording.js";

const marks: Record<StepState, string> = {
  waiting: "▫️",
  working: "⏳",
  asking: "👀",
  stuck: "⛔",
  failed: "⚠️",
  done: "✅",
  skipped: "➖",
  stopped: "➖",
};

function nameOf(request: Request, words: Wording): string {
  if (request.type === "add-material" && request.day)
    return words.say("plan-add-notes", { day: request.day });
  if (request.type === "revise" && request.platforms.length > 0)
    return words.say("plan-revise-for", { platforms: request.platforms.join(",") });
  if (request.type !== "publish") return words.say("plan-step", { kind: request.type });
  const { platforms, at } = request;
  const where = platforms
    ? words.say("plan-publish-to", { platforms: platforms.join(",") })
    : words.say("plan-publish");
  return at ? words.say("plan-at", { what: where, time: at }) : where;
}

function standingOf({ state, held, findings, requests }: PlanStep, words: Wording): string {
  if (held) return words.say("plan-held", { worker: held.worker, time: held.until });
  if (findings) return findingsSummary(findings, words);
  if (state === "waiting" && requests[0]?.type === "publish") return words.say("plan-will-ask");
  return words.say("plan-state", { state }).trim();
}

function stepLines(step: PlanStep, isAlone: boolean, words: Wording): Line[] {
  const { state, topic_id, requests, notes, findings } = step;
  const what = words.list(requests.map((request) => nameOf(request, words)));
  const name = `${marks[state]} ${isAlone || topic_id === null ? "" : `#${topic_id} `}${what}`;
  const found = findings ? [...foundLines(findings, words), placesLine(findings, words)] : [];
  return [
    [name, standingOf(step, words)].filter(Boolean).join(" · "),
    ...notes.map((note) => `      ${words.phrase(note)}`),
    ...(found.length > 0 ? [folded(view(found).spans)] : []),
    ...(findings ? shortfallLines(findings, words) : []),
  ];
}

export function planView({ run_id, steps }: MessageOf<"plan">, words: Wording): View {
  const topics = new Set(steps.flatMap(({ topic_id }) => topic_id ?? []));
  const [only] = topics.size === 1 ? topics : [];
  return view(
    [
      bold(only ? words.say("plan-heading-of", { id: String(only) }) : words.say("plan-heading-untitled")),
      ...inTheirTurn(steps).flatMap((step) => stepLines(step, topics.size <= 1, words)),
    ],
    [words.buttons(waysOnFrom(run_id, steps))],
  );
}

export function heldPlanView({ step, choices }: MessageOf<"plan-held">, words: Wording): View {
  return view([words.say("plan-waits"), ...stepLines(step, false, words)], [words.buttons(choices)]);
}
