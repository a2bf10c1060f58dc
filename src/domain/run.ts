import type { Choice, Phrase, PlanStep } from "./message.js";
import { isOpenStep, type StepRef } from "./plan.js";
import type { Maker, Request, RequestType } from "./requests/index.js";
import { type About, isSameSpeaker, type Speaker, type Utterance } from "./talk.js";
import type { Instant } from "./time.js";
import type { Wish } from "./wish.js";
import type { Label } from "./words.js";

/** `agreed`: the owner has seen exactly this request, and tapped. */
export type RunStep = { request: Request; by: Maker; agreed?: true };

/** What the owner is shown before a request runs, and that request, pinned to what they saw. */
export type Offer = {
  lines: Phrase[];
  request: Request;
  label?: Label;
  /** Other things to agree to instead. */
  others?: Choice[];
  /** What it is about, if not just its type and topic. */
  subjects?: string[];
  /** Its lines quote something that must leave the chat once it is answered. */
  quotes?: true;
};

export type Question = {
  id: number;
  /** What its message still says once it is closed. */
  lines: Phrase[];
  /** The steps that each of its buttons stands for. */
  options: RunStep[][];
  /** What each of its buttons is called, if the owner may also choose one in words. */
  names?: string[];
  /** A newer question on any of these replaces it. */
  subjects: string[];
  /** What a plain message would answer, and until when. After that, only a reply or a button does. */
  typed?: { about: About; until: Instant };
  /** For a confirmation: what it asks about. */
  offers?: Offer[];
  asked_at?: Instant;
  /** The wishes that a typed answer completes, as a button would. It is about the one at `asked`, or the first. */
  unfinished?: { wishes: Wish[]; asked?: number; message: Utterance };
};

export type Wait =
  { for: "work"; assignment_ids: number[]; until: Instant } | { for: "answer"; question: Question };

/** Something that the desk is in the middle of: a few requests in order, and what they wait for. Several can be open. */
export type Run = {
  id: number;
  /** The request that began it. */
  goal: RequestType;
  speaker: Speaker;
  steps: RunStep[];
  waits: Wait | null;
  /** What its steps need consent for. All of it is asked at once, after the last step. */
  offers: Offer[];
  /** The replies to agreed steps, which are sent together. */
  replies: Phrase[];
  /** A plan takes no step itself. Each of its steps gets a run of its own, which is `part_of` it. */
  plan?: {
    steps: PlanStep[];
    since: Instant;
    /** The topics that were closed when the plan began, and that it is to bring back. */
    reviving: number[];
  };
  part_of?: StepRef;
};

export type Plan = Run & Required<Pick<Run, "plan">>;

export type Asking = Run & { waits: { for: "answer"; question: Question } };

export function isAsking(run: Run): run is Asking {
  return run.waits?.for === "answer";
}

export function isReady({ steps, waits }: Run): boolean {
  return waits === null && steps.length > 0;
}

/** A run that is over is not kept. */
export function isOver({ steps, waits, plan }: Run): boolean {
  return waits === null && steps.length === 0 && !plan?.steps.some(isOpenStep);
}

/** The questions that a plain message from this speaker could answer now, newest first. */
export function awaitingWords(runs: readonly Run[], speaker: Speaker, now: Instant): Asking[] {
  return runs
    .filter(isAsking)
    .filter((run) => isSameSpeaker(run.speaker, speaker) && (run.waits.question.typed?.until ?? "") > now)
    .sort((a, b) => b.waits.question.id - a.waits.question.id);
}

export function aboutAsked({ waits }: Asking): About {
  return waits.question.typed?.about ?? {};
}
