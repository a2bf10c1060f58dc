import type { Diagnosis } from "../../../src/domain/diagnosis.js";
import { lanesAway } from "../core/absent-workers.js";
import { activeSources } from "../sources/collecting.js";
import type { Stage, Turn } from "../turn.js";

/** A platform is tried by its own publisher, on whichever machine that runs. */
export function examineDesk(turn: Turn): void {
  if (turn.unsettled({}).some(({ task, worker }) => task === "examine" && worker === "keeper")) {
    turn.answer("doctor-at-work");
    return;
  }
  turn.cancel(turn.unsettled({}).filter(({ task }) => task === "examine"));
  const sources = activeSources(turn).map(({ kind, address, title, handed_over, cursor }) => ({
    cursor: { ...(cursor.moved_to && { moved_to: cursor.moved_to }) },
    kind,
    address,
    title,
    handed_over,
  }));
  const parts = [
    "settings",
    "telegram",
    "model",
    "speech",
    "sight",
    "sources",
    "search",
    "disk",
    "database",
    "cache",
  ];
  turn.assign("keeper", "examine", { parts, sources });
  for (const { name } of turn.situation.platforms) {
    turn.assign(`publisher-${name}`, "examine", { parts: [name], sources: [] });
  }
  turn.facts.diagnosis = [];
  turn.post({ kind: "notice", lines: [{ key: "doctor-at-work" }] }, { card: "doctor" });
}

function partOf(worker: string): string {
  return worker.replace("publisher-", "");
}

function report(turn: Turn, rows: readonly Diagnosis[]): void {
  const all = [...turn.facts.diagnosis, ...rows];
  const pending = turn.unsettled({}).filter(({ task }) => task === "examine");
  turn.facts.diagnosis = pending.length > 0 ? all : [];
  // What is known is shown without waiting for a worker that is away.
  const away = lanesAway(turn);
  if (pending.some(({ worker }) => !away.includes(worker))) return;
  const untried = pending.map(
    ({ worker }): Diagnosis => ({
      part: partOf(worker),
      status: "warn",
      finding: { code: "worker-away", values: { worker } },
    }),
  );
  turn.post({ kind: "diagnosis", rows: [...all, ...untried] }, { card: "doctor", mode: "update" });
}

export const examineStage: Stage<"examine"> = {
  done: (turn, _assignment, { rows }) => report(turn, rows),
  stopped(turn, { worker }, finding) {
    report(turn, [{ part: partOf(worker), status: "fail", finding }]);
    return true;
  },
};
