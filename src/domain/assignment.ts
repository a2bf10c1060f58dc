import type { Destination } from "./article.js";
import type { Attached } from "./attachment.js";
import type { Block } from "./block.js";
import type { OtherStory } from "./daily-briefing.js";
import { jobs, type Materials, type Task } from "./jobs.js";
import type { StepRef } from "./plan.js";
import type { Inquiry } from "./research.js";
import type { Proposal } from "./retrospective.js";
import type { Memory, Settings } from "./settings.js";
import type { OwnSkills } from "./skill.js";
import type { Aim, Heard, Speaker } from "./talk.js";
import type { Instant } from "./time.js";
import type { Reshaping, Topic } from "./topic.js";

/** What an assignment is about, so that its result finds its way back. */
export type Subject = {
  topic_id?: number;
  platform?: string;
  /** The version of the draft, or with `platform`, of that platform's text. */
  version?: number;
  source_id?: number;
  /** The source has just been added, and this message waits for the result of its first reading. */
  source_card?: string;
  item_id?: string;
  review_id?: number;
  article_id?: number;
  /** The name of the owner's checker skill that is being applied. */
  checker?: string;
  /** How often the draft has come back from its check. */
  returns?: number;
  /** The change that the owner asked for. */
  instruction?: string;
  /** The draft that comes of it is adapted without the owner's word, as a plan's is. */
  goes_on?: boolean;
  /** An earlier creating call for this publication may have taken effect. */
  resend?: boolean;
  /** The id of a second copy, which is what is being taken down. */
  copy?: string;
  /** The message that is being understood. */
  heard?: Heard;
  /** The stories of which a briefing is being written. */
  stories?: OtherStory[];
  /** The owner has asked for a card on a line of the briefing, or on a comment. */
  wants_card?: true;
  /** All that the owner has said of the series that is being outlined. */
  series_words?: string;
  /** The row of the talk whose comments are being weighed. */
  comments_id?: number;
  /** The files that are being read. */
  attached?: Attached;
  /** The owner asked for a piece on this material. */
  commission?: Aim;
  /** The run that waits for it. */
  run_id?: number;
  /** Whose link it reads. */
  speaker?: Speaker;
  /** Another worker doubted the first result. */
  second_look?: boolean;
  address?: string;
  /** The platform whose likes and replies are being read. */
  responses_on?: string;
  /** It follows from one of the questions that a new owner is asked. */
  first_step?: boolean;
  /** It stores a line of a new owner's introduction. */
  introduces?: boolean;
  /** The setting that is being changed, as it will stand. */
  changed?: { key: string; to: string };
  /** The owner has confirmed the change, and need not be told that it was made. */
  quiet?: boolean;
  /** What the reviewer's new card is for. */
  reshaping?: Reshaping;
  /** In a split: the sources that the first part gives up, and what the second takes along. */
  split_off?: string[];
  inherits?: Pick<Topic, "added" | "pinned" | "takes" | "thesis">;
  destination?: Destination;
  /** Model calls that reading the owner's message cost, beyond the first. */
  extra_calls?: number;
  /** It is research for a writer that lacks material, which asks the owner nothing. */
  for_writer?: boolean;
  /** The question that the editor is answering. It is no work on its topic, which goes on as it would have. */
  asked?: { question: string; topic_id?: number; take?: boolean; cannot?: boolean; speaker: Speaker };
  /** For research: what has been asked. */
  inquiry?: Inquiry;
  proposal?: Pick<Proposal, "id" | "state">;
};

export type Usage = { calls: number; prompt_tokens: number; completion_tokens: number };

export const noUsage: Usage = { calls: 0, prompt_tokens: 0, completion_tokens: 0 };

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    calls: a.calls + b.calls,
    prompt_tokens: a.prompt_tokens + b.prompt_tokens,
    completion_tokens: a.completion_tokens + b.completion_tokens,
  };
}

export type Spending = Usage & {
  assignment_id: number;
  topic_id: number | null;
  worker: string;
  at: Instant;
};

export type Assignment = {
  id: number;
  worker: string;
  task: Task;
  format: string;
  deadline: Instant;
  subject: Subject;
  part_of?: StepRef;
  /** The outside agent that it is done for, and the most model calls that it may make. */
  agent?: { name: string; calls: number };
  state: "queued" | "running" | "done" | "blocked" | "timed_out" | "cancelled";
  /** Rises with every return to the queue, so that a late result can be told from the current one. */
  attempt: number;
  /** Rises when a block is resumed. Paid answers are reused within a round only. */
  round: number;
  /** The owner asked for it, so it goes ahead of scheduled work. */
  requested: boolean;
  /** Nothing more will happen to it. A block that waits for the owner is not settled. */
  settled: boolean;
  /** How long one attempt may take, counted from when a worker takes it. */
  seconds: number;
  not_before: Instant;
  created_at: Instant;
  started_at: Instant | null;
  /** The worker process that took its last attempt, unless the desk did. */
  runner?: string;
  retries: number;
  interruptions: number;
  /** What was wrong with the format of its last result. */
  format_errors: string[];
  block: Block | null;
  /** The model that it was given to, in place of its role's usual one. */
  model: string | null;
  /** Calls made before its current model or round, which do not count against that one's allowance. */
  calls_before: number;
  told_late: boolean;
  /**
   * Set while it is blocked and the Router is having more pages collected for it. The number is how much source text it
   * had before.
   */
  awaits_pages: number | null;
  /** A researcher has looked for what it lacks. */
  was_researched?: boolean;
  usage: Usage;
};

/** Read afresh each time an assignment is queued, so that a change counts at the next attempt. */
export type Briefing = {
  skill: string;
  /** For a job whose steps have skills of their own. They travel, since a worker may be on another machine. */
  own_skills?: OwnSkills["replacing"];
  settings: Settings;
  memory: Memory;
};

/** An assignment as its worker receives it. */
export type Brief<T extends Task = Task> = Assignment & Briefing & { material: Materials[T] };

/** All that dispatch carries. */
export type Ticket = { id: number; attempt: number };

export type Outcome<Output = unknown> =
  { kind: "done"; output: Output; doubts?: string[] } | { kind: "blocked"; block: Block };

export type Report = Ticket & { outcome: Outcome; usage: Usage };

export function isActive({ state }: Assignment): boolean {
  return state === "queued" || state === "running";
}

export function isStuck(assignment: Assignment): assignment is Assignment & { block: Block } {
  return !assignment.settled && !isActive(assignment) && assignment.block !== null;
}

/**
 * Limits hold for each lane. A publisher adapts in a lane of its own, so that no send waits for a model.
 * Responses are read in the publisher's lane, since they need its login and share its pace.
 */
export function laneOf({ worker, task, subject }: Assignment): string {
  if (subject.responses_on) return `publisher-${subject.responses_on}`;
  return jobs[task].lane ?? worker;
}

export function isWriting({ task }: Assignment): boolean {
  return jobs[task].writes === true;
}
