import type { Message } from "../../src/domain/message.js";
import type { Read } from "../../src/domain/records.js";
import type { Request } from "../../src/domain/requests/index.js";
import { isOwnersWord } from "../../src/domain/requests/index.js";
import type { RunStep } from "../../src/domain/run.js";
import { actions } from "./actions.js";
import { recoverRunning, takeReport } from "./core/assignments.js";
import { keepCardsTrue } from "./core/cards.js";
import type { Action } from "./core/consent.js";
import { askForConsent, carryOut } from "./core/consent.js";
import { endQuestionsOvertaken } from "./core/questions.js";
import { beginRun, continueRun, storeRun } from "./core/runs.js";
import { noteWhatWasTold } from "./core/talk.js";
import { noteIncidents } from "./desk/incidents.js";
import { holdForQuietHours } from "./desk/quiet-hours.js";
import { wakeRestored } from "./desk/restoring.js";
import { noteStalls } from "./desk/stalls.js";
import { noteDecision } from "./desk/story.js";
import type { Event } from "./event.js";
import { serveAgent } from "./outside/gate.js";
import { reportToPlan } from "./plans/reporting.js";
import { holdOverdueSends } from "./posts/send.js";
import { refusesForReply } from "./readers/replying.js";
import { clearRemovedSources } from "./sources/following.js";
import { stages } from "./stages.js";
import { spareMessages } from "./talk/brevity.js";
import { noteWhatWasDone } from "./talk/corrections.js";
import { tickSteps } from "./tick.js";
import { clearWhatWasTakenBack } from "./topics/erasing.js";
import type { Decision, Situation } from "./turn.js";
import { Turn } from "./turn.js";

function takeStep(turn: Turn, step: RunStep): void {
  const { request } = step;
  if (refusesForReply(turn, request)) return;
  if (!carryOut(turn, step, actions[request.type] as Action<Request>)) return;
  noteDecision(turn, request);
  if (step.by !== "desk") endQuestionsOvertaken(turn, request);
}

function act(turn: Turn, event: Exclude<Event, { kind: "agent" }>): void {
  switch (event.kind) {
    case "requests": {
      const { by, speaker = null } = event.origin;
      const step = beginRun(
        turn,
        event.requests.map((request) => ({ request, by })),
        speaker,
      );
      turn.position = event.origin.position;
      if (by === "tap") turn.answering = "on-button";
      if (isOwnersWord(by)) noteWhatWasDone(turn, event.requests, event.origin);
      if (event.remarks.length > 0) turn.post({ kind: "notice", lines: event.remarks }, { silent: true });
      takeStep(turn, step);
      break;
    }
    case "step": {
      const step = continueRun(turn, event.run_id);
      if (event.failed) turn.refuse("update-failed");
      else if (step) takeStep(turn, step);
      break;
    }
    case "report":
      takeReport(turn, event.report);
      break;
    case "tick":
      for (const step of event.step ? [tickSteps[event.step]] : Object.values(tickSteps)) step(turn);
      break;
    case "stalled":
      noteStalls(turn, event.stalls);
      break;
    case "start":
      wakeRestored(turn);
      recoverRunning(turn);
      holdOverdueSends(turn);
      clearRemovedSources(turn);
  }
}

function finish(turn: Turn): Decision {
  askForConsent(turn);
  storeRun(turn);
  reportToPlan(turn);
  clearWhatWasTakenBack(turn);
  noteIncidents(turn);
  keepCardsTrue(turn);
  spareMessages(turn);
  noteWhatWasTold(turn);
  holdForQuietHours(turn);
  return turn.decision();
}

/** When an outside agent only looks, or is refused, the reply goes to it alone and nothing is stored. */
function decideForAgent(turn: Turn, agent: string, request: Request): Decision {
  const is_kept = serveAgent(turn, agent, request, actions[request.type] as Action<Request>);
  const decision = is_kept ? finish(turn) : turn.decision();
  const { changes, answer } = decision;
  const messages: Message[] = [
    ...(is_kept
      ? []
      : changes.messages.filter(({ mode }) => mode !== "refresh").map(({ message }) => message)),
    ...(answer ? [{ kind: "notice" as const, lines: [answer] }] : []),
  ];
  return { ...decision, reply: { messages, is_kept, is_refused: turn.hasFailed, next: turn.askAgain } };
}

/** Works out the changes, assignments and messages that follow from one event. It only reads the store. */
export function decide(read: Read, event: Event, situation: Situation): Decision {
  const turn = new Turn(read, situation, stages);
  if (event.kind === "agent") return decideForAgent(turn, event.agent, event.request);
  act(turn, event);
  return finish(turn);
}
