import type { Answer, Citation } from "./answer.js";
import type { Verdict } from "./article.js";
import type { Assignment, Usage } from "./assignment.js";
import type { Block } from "./block.js";
import type { Booking } from "./calendar.js";
import type { Row } from "./check.js";
import type { Objection, PlacedComment, Reception } from "./comment.js";
import type { DailyBriefing } from "./daily-briefing.js";
import type { Diagnosis } from "./diagnosis.js";
import type { Draft } from "./draft.js";
import type { Drawing } from "./drawing.js";
import type { Item } from "./item.js";
import type { Halt, Outline } from "./piece.js";
import { isOpenStep, type StepState } from "./plan.js";
import type { ByHand, Publication, PublishRecord } from "./publication.js";
import type { Request } from "./requests/index.js";
import type { Findings } from "./research.js";
import type { Figures, Proposal } from "./retrospective.js";
import type { Language, Memory } from "./settings.js";
import type { Source } from "./source.js";
import type { About } from "./talk.js";
import type { Instant } from "./time.js";
import { type Point, type Reshaping, rejectKinds, type Topic } from "./topic.js";
import type { Key, Label } from "./words.js";

/** Values named `platform` or `platforms` are shown by their names, and one named `time` in the owner's zone. */
export type Values = Record<string, string | number>;

/** A line from `locales/`, still in no language. */
export type Phrase = { key: Key; values?: Values };

export type Choice = { label: Label; values?: Values; request: Request };

export function reasonChoices(topic_id: number): Choice[] {
  return rejectKinds.map((kind) => ({
    label: "reason",
    values: { kind },
    request: { type: "give-reason", topic_id, kind },
  }));
}

export type SourceLine = Pick<Item, "id" | "source" | "url" | "title" | "author" | "own"> & {
  /** Set for the owner's own material that the desk came upon, as opposed to their take. */
  happened_at?: Instant;
  pinned?: boolean;
};

export type TopicLine = Pick<Topic, "id" | "title" | "status" | "returns_at" | "kept"> & {
  planned_at?: Instant | null;
  /** The time that it was planned for, if that has passed. */
  missed?: Instant;
  /** The platforms whose texts wait for a tap. */
  awaiting?: string[];
  /** The platforms on which the owner has yet to post it themselves. */
  handed?: string[];
  /** The owner has corrected the piece since it was handed to them. */
  is_corrected?: boolean;
  awaits?: Halt;
};

/** A topic whose draft or posts hold what was searched for. */
export type FoundText = {
  topic_id: number;
  title: string;
  posts: { platform: string; url: string | null }[];
};

export type Cost = Usage & { money: string | null };

/** What the model is paid for, as the owner would divide it. */
export type KindOfWork = "talking" | "topics" | "research" | "writing" | "adapting" | "checking" | "other";

/** One line of a plan. Requests that need consent share a step, so that they are asked about together. */
export type PlanStep = {
  requests: Request[];
  /** Null for the topic that an earlier step will open, or for none. */
  topic_id: number | null;
  state: StepState;
  /** What it would have said in messages of its own. */
  notes: Phrase[];
  findings?: Findings;
  /** Who has it, and by when. */
  held?: { worker: string; until: Instant };
  /** For a step that publishes: its topic has been given its platforms. */
  is_prepared?: boolean;
  /** For such a step: when each text was to go out before it began. */
  was_due?: Record<string, Instant | null>;
};

export type Size = { length: number; language: Language };

export type Preview = {
  publication: Publication;
  long_form: boolean;
  keeps_front_matter: boolean;
  /** The owner posts it, so their tap only hands it over. */
  by_hand?: ByHand["gets"];
  can_have_cover?: boolean;
  /** For a reply: the comment that it answers. */
  answers?: PlacedComment;
  /** For a correction: the topic's other posts, which may have the same mistake. */
  also_wrong?: { platform: string; way: "in-place" | "follow-up" | "by-hand"; words: string }[];
  /** The desk's remarks on what the text goes without. */
  lacks?: Phrase[];
  evidence: Phrase | null;
  /** The owner's notes that it draws on. */
  notes?: string[];
  warnings: Block[];
  /**
   * A long piece's preview does not repeat its words. This is the number of the draft that has them, or `file` if they
   * come as a file.
   */
  words_in?: number | "file";
};

export type Stuck = { worker: string; topic_id: number | null; block: Block };

/** What the desk has to say, as data. Handlers put it into words on delivery. */
export type Message =
  | { kind: "notice"; lines: Phrase[]; blocks?: Block[]; choices?: Choice[]; copy?: string }
  | {
      kind: "topic";
      topic: Topic;
      sources: SourceLine[];
      platforms: string[];
      needs_take?: boolean;
      no_model?: boolean;
      reshapings?: Reshaping[];
      /** Its texts were written from other material, and are not rewritten unasked. */
      offers_rewrite?: boolean;
      /** The owner is choosing platforms. Only then does a card show all of them, if there are many. */
      is_choosing?: boolean;
      /** The note among its sources that the card names as the owner's experience. */
      experience_id?: string;
      /** Its place in its series. */
      part?: { number: number; count: number };
    }
  /** `kept_for` is the topic that has kept the owner's words as their take. */
  | { kind: "answer"; answer_id: number; answer: Answer; kept_for?: number; choices: Choice[] }
  /** What was read in a file. `lines` follow it. */
  | {
      kind: "reading";
      heading: Phrase;
      text: string;
      is_spoken?: boolean;
      lines: Phrase[];
      choices: Choice[];
    }
  | ({ kind: "briefing"; briefing_id: number; can_ask: boolean; earlier_at?: Instant } & DailyBriefing)
  /** `answered` has the numbers of the comments that the owner has replied to through the desk. */
  | { kind: "comments"; comments_id: number; posts: Reception[]; answered: number[]; objections: Objection[] }
  | { kind: "citation"; citation: Citation }
  | { kind: "findings"; findings: Findings; choices: Choice[] }
  | { kind: "plan"; run_id: number; steps: PlanStep[] }
  | { kind: "plan-held"; step: PlanStep; choices: Choice[] }
  | {
      kind: "evidence";
      topic: Topic;
      points: Point[];
      not_found: Point[];
      /** The page of each passage from a PDF, by its source's id and its words. */
      pages?: Record<string, number>;
      sources: SourceLine[];
      can_ask_model?: boolean;
    }
  | {
      kind: "interview";
      topic_id: number;
      step: number;
      questions: string[];
      /** The titles of the owner's notes that it has taken in. */
      notes: string[];
      size: Size;
      /** What takes its buttons' place, once the work has gone on. */
      closed?: Phrase;
    }
  | {
      kind: "outline";
      topic_id: number;
      step: number;
      outline: Outline;
      /** A take has no title but its own first words, so it is named as the owner's word. */
      sources: (SourceLine & { is_take?: boolean })[];
      language: Language;
      closed?: Phrase;
    }
  | {
      kind: "draft";
      draft: Draft;
      sources: SourceLine[];
      /** For a long piece, which comes as a file unless the owner wants to read it `in_chat`. */
      long?: { size: Size; asked?: number; added: string[]; removed: string[]; in_chat?: boolean };
    }
  /** A topic's texts in full, for an outside agent. */
  | { kind: "piece"; draft?: Draft; publications: Publication[]; is_at_work: boolean }
  | { kind: "titles"; topic_id: number; titles: string[] }
  | { kind: "voice"; description: string; by_owner: boolean; can_learn: boolean; is_news: boolean }
  | ({ kind: "preview" } & Preview & { ready_beside?: Record<string, number>; are_all_planned?: boolean })
  /** Several texts of a topic. `replaced` names the platforms whose text has had a newer version since. */
  | {
      kind: "previews";
      topic_id: number;
      previews: Preview[];
      replaced: string[];
      platforms: string[];
      is_correction?: boolean;
    }
  /** With `as_files` the pictures are sent as documents, so that the chat does not recompress them. */
  | { kind: "drawings"; drawings: Drawing[]; line: Phrase; choices?: Choice[]; as_files?: boolean }
  | { kind: "hand-over"; publication: Publication; by_hand: ByHand; is_restored: boolean }
  /** Buttons that their own message had no room for. */
  | { kind: "menu"; line: Phrase; rows: Choice[][] }
  | { kind: "proof"; topic_id: number; publications: Publication[] }
  | { kind: "changes"; topic_id: number; before: string; after: string }
  | {
      kind: "progress";
      topic: TopicLine;
      publications: Publication[];
      stuck: string[];
      /** The platforms on which only the owner can change a post. */
      by_hand?: string[];
      offer: boolean;
      paused: boolean;
      platforms: string[];
    }
  | {
      kind: "block";
      stuck: Stuck;
      also?: Omit<Stuck, "block">[];
      details: Block[];
      choices: Choice[];
      copy?: string;
    }
  | {
      kind: "story";
      topic: Topic;
      assignments: Pick<Assignment, "worker" | "task" | "state" | "created_at" | "attempt" | "block">[];
      records: Pick<PublishRecord, "platform" | "result" | "error" | "at">[];
      publications: Publication[];
      stuck: Stuck[];
      paused: boolean;
      cost: Cost;
    }
  | {
      kind: "hits";
      heading: Phrase;
      hits: { title: string; url: string | null; source: string; note: Phrase | null }[];
      texts?: FoundText[];
      choices: Choice[];
    }
  | { kind: "retrospective"; figures: Figures; cost: Cost; why_no_lessons?: Phrase }
  | { kind: "diagnosis"; rows: Diagnosis[] }
  | { kind: "proposal"; proposal: Proposal }
  | { kind: "cost"; days: number; total: Cost; parts?: (Cost & { work: KindOfWork })[] }
  /** `shown` is how many rows the message holds; with null, it is the whole table as a file. */
  | {
      kind: "report";
      /** A plan asked for the check, and has its own way on from it. */
      is_planned?: boolean;
      article_id: number;
      name: string;
      verdict: Verdict;
      rows: Row[];
      stopped: string[];
      mendable: boolean;
      /** The fields of a note that publishing would leave out. */
      left_out?: string[];
      /** `copydesk check` prints it, with its counts and the checks that found nothing. */
      is_printed?: boolean;
      shown: number | null;
    }
  | { kind: "diff"; name: string; diff: string }
  /** Stands for messages that could not be delivered in time. */
  | { kind: "missed"; count: number; since: Instant }
  | { kind: "login-code"; platform: string; png_base64: string }
  | { kind: "file"; name: string; content: string; caption: Phrase; choices?: Choice[] }
  | {
      kind: "calendar";
      bookings: Booking[];
      /** The usual hours that nothing has taken. */
      free: { platform: string; at: Instant }[];
      has_hours: boolean;
      /** Kept ideas that have no time yet. */
      kept: TopicLine[];
    }
  | { kind: "commands" }
  | { kind: "sources"; sources: Source[] }
  | { kind: "topics"; topics: TopicLine[]; heading?: Key }
  | { kind: "memory"; memory: Memory; left_out?: string[] }
  | {
      kind: "status";
      working: Assignment[];
      waiting: TopicLine[];
      stuck: Stuck[];
      scheduled: Publication[];
      raw_items: number;
      /** Recordings and pictures that wait for speech or sight to be set up. */
      unread?: number;
      /** Workers that run in processes of their own, with the machines on which each is alive. */
      elsewhere?: { worker: string; hosts: string[] }[];
      paused: boolean;
    }
  | {
      kind: "digest";
      waiting: TopicLine[];
      published: { topic: TopicLine; publications: Publication[] }[];
      scheduled?: Publication[];
      stuck: Stuck[];
      sources: { active: number; failing: Source[] };
      cost: Cost;
      /** The share of today's budget that is used, if there is a budget. */
      budget_used?: number;
    };

/** How a message reaches the chat. */
export type Placing = {
  /** Names a message that is edited in place as its subject moves. */
  card?: string;
  /**
   * `new` always sends. `update` edits the card, or sends it if it is not there yet.
   * `refresh` only keeps an existing card true, and is no news by itself.
   */
  mode?: "new" | "update" | "refresh";
  silent?: boolean;
  about?: About;
};

export type Envelope = Placing & {
  id: number;
  message: Message;
  /** When the message was made. Messages stored in format 003 lack it. */
  at?: Instant;
  /** Held through the quiet hours. */
  not_before?: Instant;
};

export type MessageOf<Kind extends Message["kind"]> = Extract<Message, { kind: Kind }>;

export function waysOnFrom(run_id: number, steps: readonly PlanStep[]): Choice[] {
  const open = steps.filter(isOpenStep);
  const canGoOn = open.some(({ state }) => state === "failed") && open.length > 1;
  return [
    ...(canGoOn ? [{ label: "go-on", request: { type: "skip-step", run_id } } as const] : []),
    ...(open.length > 0 ? [{ label: "stop", request: { type: "stop-plan", run_id } } as const] : []),
  ];
}
