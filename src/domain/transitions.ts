import { isDeepStrictEqual } from "node:util";
import type { Block } from "./block.js";
import { type Check, newCheck } from "./check.js";
import {
  type Adaptation,
  type Copy,
  type Notes,
  type Publication,
  type PublicationState,
  tracesOf,
} from "./publication.js";
import { asNotesOfPart, notesOfPart } from "./thread.js";
import type { Instant } from "./time.js";

// Every way in which a publication can change. Each is written as: from these states, to that one, with this change.
//
//   pending → ready → queued → sending → success → withdrawn
//                       ▲         ├─► failed      a listed refusal
//                       │         ├─► handed      the owner publishes it, and says so
//                       │         ├─► mismatch    repaired in place, never created again
//                       └─ owner ─┴─► unknown     searched for, and adopted if found
//
// What is not a success can be `dropped`. A correction takes a success through `pending` again, and stays `live`.
// A thread that broke off is `queued` again once no part of it is in doubt.

type State = PublicationState;
type Change = Partial<Omit<Publication, "topic_id" | "platform" | "state" | "updated_at">>;

type Transition<Args extends unknown[]> = {
  from: readonly State[] | "any";
  to: State | "same";
  change(publication: Publication, now: Instant, ...args: Args): Change;
};

function from<Args extends unknown[] = []>(
  states: Transition<Args>["from"],
  to: Transition<Args>["to"],
  change: Transition<Args>["change"] = () => ({}),
): Transition<Args> {
  return { from: states, to, change };
}

const TEXTS_KEPT = 5;

const unsent: State[] = ["pending", "ready", "queued", "failed", "dropped"];

/** The fields that belong to one text, with the values that they have before there is one. */
const noText = {
  presence: "none",
  skipped: false,
  half_corrected: false,
  resent: false,
  edited: false,
  auto: false,
  live: null,
  photo_ids: [],
  photos_left_out: [],
  drawings: undefined,
  building_since: undefined,
  blog_link: null,
  remarks: [],
  due_at: null,
  waits_until: null,
  held: false,
  dated_at: null,
  first_attempt_at: null,
  last_attempt_at: null,
  sender_unheard: false,
  restored: false,
  send_blind: false,
  looks: 0,
  absences: 0,
  refusals: 0,
  insisted: false,
  offered_at: null,
  last_error: null,
  url: null,
  verified: [],
  responses: undefined,
  problem: null,
} satisfies Change;

export function newPublication(
  topic_id: number,
  platform: string,
  planned_at: Instant | null,
  now: Instant,
): Publication {
  const nothingYet = {
    version: 0,
    text: null,
    history: [],
    original: null,
    attempts: 0,
    notes: {},
    earlier: [],
    copies: [],
  };
  return {
    topic_id,
    platform,
    state: "pending",
    ...noText,
    ...nothingYet,
    check: newCheck(),
    planned_at,
    updated_at: now,
  };
}

function historyOf({ state, text, edited, history }: Publication): Publication["history"] {
  return text && state !== "pending" ? [{ text, edited }, ...history].slice(0, TEXTS_KEPT) : history;
}

/** The change after a call that made no post. If an earlier call was made, its fate stays as open as it was. */
function afterRefusal(wasFirstCall: boolean): Change {
  return wasFirstCall ? { presence: "none", first_attempt_at: null, last_attempt_at: null } : {};
}

type Proof = { remote_id: string; url: string; verified: string[] };

function proven(publication: Publication, now: Instant, { remote_id, url, verified }: Proof): Change {
  const { notes, first_attempt_at, last_attempt_at } = publication;
  const times = { first_attempt_at: first_attempt_at ?? now, last_attempt_at: last_attempt_at ?? now };
  return { url, verified, notes: { ...notes, remote_id }, ...times, insisted: false, skipped: false };
}

const writing = {
  /** Voids any approval of the old text. A page that was taken down `keepsAddress`, which other posts may link to. */
  awaitText: from(
    [...unsent, "withdrawn"],
    "pending",
    (old, _now, keepsAddress: boolean, planned_at: Instant | null) => {
      if (old.presence !== "none") throw new Error("A text that may be out cannot be replaced");
      return {
        ...noText,
        history: historyOf(old),
        check: newCheck(),
        planned_at: (old.state === "queued" ? old.due_at : old.planned_at) ?? planned_at,
        ...(!(old.notes.remote_id && keepsAddress) && { notes: {}, last_seen: undefined }),
        earlier: tracesOf(old),
      };
    },
  ),
  awaitCorrection: from(
    ["success", "pending", "ready", "queued"],
    "pending",
    ({ live, last_seen, text }) => ({
      live: live ?? last_seen ?? text,
      text: live ? text : (last_seen ?? text),
      last_seen: undefined,
      check: newCheck(),
      problem: null,
      held: false,
    }),
  ),
  /** Records whether the next text is the owner's, and which earlier texts can be gone back to. */
  attribute: from(["pending"], "same", (_, _now, whose: Pick<Change, "edited" | "history">) => whose),
  /** The text is a page that the owner wrote on the platform, so nothing is created for it. */
  pointAtOwnersPage: from(["pending"], "same", (_, _now, remote_id: string, original: Adaptation) => ({
    notes: { remote_id, owners_page: "yes" },
    original,
  })),
  takeText: from(
    ["pending"],
    "same",
    (old, now, text: Adaptation, check: Check, attachments: Attachments) => ({
      text,
      check,
      version: old.version + 1,
      history: old.history.filter((earlier) => !isDeepStrictEqual(earlier.text, text)),
      planned_at: old.planned_at && old.planned_at > now ? old.planned_at : null,
      // A correction keeps the photos. Its drawings are replaced, since they show the words.
      ...(old.live ? { drawings: attachments.drawings } : attachments),
    }),
  ),
  noteCheck: from(["pending"], "same", (_, _now, check: Check) => ({ check })),
  pass: from(["pending"], "ready", (_, _now, auto: boolean) => ({ auto, problem: null })),
  /** Erases the earlier texts that a model wrote, and the check's rows, since they may repeat a note that was taken back. */
  eraseModelsTexts: from("any", "same", ({ history, check }) => ({
    history: history.filter(({ edited }) => edited),
    check: { ...check, rows: [] },
  })),
  eraseModelsVersions: from("any", "same", ({ history }) => ({
    history: history.filter(({ edited }) => edited),
  })),
  eraseText: from(unsent, "dropped", () => ({
    text: null,
    drawings: undefined,
    problem: null,
    due_at: null,
    held: false,
    auto: false,
  })),
  /** The owner's own words take the place of a text that was erased. */
  restoreOwnersText: from(unsent, "ready", ({ history: [own, ...history], version }) => ({
    ...own,
    drawings: undefined,
    history,
    version: version + 1,
    problem: null,
    due_at: null,
    held: false,
    auto: false,
  })),
};

export type Attachments = Pick<
  Publication,
  | "photo_ids"
  | "photo_alts"
  | "drawings"
  | "photo_places"
  | "photo_numbers"
  | "photos_left_out"
  | "remarks"
  | "blog_link"
>;

function approved({ first_attempt_at, dated_at }: Publication, _now: Instant, due_at: Instant): Change {
  return {
    due_at,
    dated_at: first_attempt_at ? dated_at : due_at,
    refusals: 0,
    problem: null,
    held: false,
    waits_until: null,
  };
}

const approving = {
  plan: from("any", "same", (_, _now, planned_at: Instant | null) => ({ planned_at })),
  /** Automatic approval considers each text only once. */
  passOverRule: from("any", "same", () => ({ auto: false })),
  approve: from(["ready", "queued", "failed"], "queued", approved),
  /** The one way that a post of unknown fate is sent again. `send_blind`: it cannot be looked for first. */
  resend: from(["unknown"], "queued", (old, now, send_blind: boolean) => ({
    ...approved(old, now, now),
    send_blind,
    resent: true,
  })),
  unapprove: from(["queued"], "ready", (_, _now, planned_at: Instant | null) => ({
    due_at: null,
    planned_at,
    held: false,
    problem: null,
  })),
  /** Takes back the approval of a resend, after which the first call's fate is as open as before. */
  unapproveResend: from(["queued"], "unknown", () => ({
    due_at: null,
    planned_at: null,
    held: false,
    problem: null,
    looks: 0,
  })),
  hold: from(["queued"], "same", () => ({ held: true })),
  waitUntil: from(["queued"], "same", (_, _now, waits_until: Instant) => ({ waits_until })),
  insist: from("any", "same", (_, now) => ({ insisted: true, waits_until: now })),
  linkToBlog: from(["queued"], "same", (_, now, url: string) => ({
    blog_link: { url },
    waits_until: now,
    problem: null,
  })),
  goWithoutLink: from(["pending", "ready", "queued"], "same", () => ({ blog_link: null })),
  /** From now on the next sending must first look for a post that the owner made by hand. */
  offerByHand: from(["queued", "failed"], "same", ({ offered_at }, now) => ({
    offered_at: offered_at ?? now,
  })),
  holdForOwnersPost: from(["queued", "failed"], "queued", ({ offered_at }, now) => ({
    held: true,
    problem: null,
    offered_at: offered_at ?? now,
  })),
};

const sending = {
  /** Committed before any call that can make something public. */
  begin: from(["queued"], "sending", (old, now, call: "creates" | "changes") => ({
    attempts: old.attempts + Number(call === "creates"),
    ...(!old.live && {
      presence: "maybe",
      first_attempt_at: old.first_attempt_at ?? now,
      last_attempt_at: now,
    }),
    insisted: false,
    looks: 0,
    building_since: undefined,
  })),
  /** Committed before each later part of a thread. Only a part that leaves a second time counts as another attempt. */
  beginPart: from(["sending"], "same", ({ notes, attempts }, now, number: number) => ({
    attempts: attempts + Number(notesOfPart(notes, number).in_flight !== undefined),
    notes: { ...notes, ...asNotesOfPart({ in_flight: "yes" }, number) },
    last_attempt_at: now,
  })),
  resumeThread: from(["sending", "unknown", "mismatch"], "queued", (_, now) => ({
    due_at: now,
    problem: null,
  })),
  /** From here on the owner may post it at any moment without telling the desk. */
  handOver: from(["queued", "sending", "unknown", "mismatch"], "handed", () => ({
    presence: "maybe",
    problem: null,
  })),
  note: from("any", "same", ({ notes }, _now, more: Notes) => ({ notes: { ...notes, ...more } })),
  refuse: from(["sending"], "failed", (_, _now, problem: Block, wasFirstCall: boolean) => ({
    ...afterRefusal(wasFirstCall),
    problem,
  })),
  refuseForNow: from(["sending"], "queued", ({ refusals }, _now, due_at: Instant, wasFirstCall: boolean) => ({
    ...afterRefusal(wasFirstCall),
    due_at,
    refusals: refusals + 1,
  })),
  loseTrack: from(
    ["sending", "queued"],
    "unknown",
    (
      { live },
      _now,
      loss: Pick<Publication, "problem" | "last_error" | "sender_unheard" | "sender_elsewhere">,
    ) => ({
      ...loss,
      presence: live ? "live" : "maybe",
      looks: 0,
      absences: 0,
      send_blind: false,
    }),
  ),
  /** The text may have been sent after the backup was `taken_at`, so it is searched for. */
  doubtAfterRestore: from(
    ["ready", "queued", "sending", "failed", "unknown"],
    "unknown",
    (old, _now, taken_at: Instant) => ({
      presence: old.live ? "live" : "maybe",
      restored: true,
      auto: false,
      held: false,
      first_attempt_at: old.first_attempt_at ?? taken_at,
      looks: 0,
      absences: 0,
      problem: null,
      last_error: { code: "restored", values: {} },
    }),
  ),
};

const settling = {
  hearFromSender: from("any", "same", () => ({ sender_unheard: false })),
  /** Lowers the count of searches so that more follow. What was put to the owner stands. */
  countLooksBack: from(["unknown"], "same", ({ looks }, _now, most: number) => ({
    looks: Math.min(looks, most),
  })),
  /** Sets the blog's link with which the post may have left, so that the next search looks for that text. */
  assumeLink: from(["unknown", "mismatch"], "same", (_, _now, url: string) => ({ blog_link: { url } })),
  lookInVain: from(
    ["unknown", "mismatch"],
    "same",
    ({ looks }, _now, found: Pick<Change, "absences" | "look_after" | "last_error">) => ({
      looks: looks + 1,
      ...found,
    }),
  ),
  lookAgain: from(["unknown", "mismatch"], "same", ({ insisted, state }, _now, looks: number) => ({
    looks,
    insisted: insisted || state === "mismatch",
    problem: null,
  })),
  awaitBuild: from(["sending", "unknown", "mismatch"], "unknown", (old, now, url: string, looks: number) => ({
    url,
    looks,
    building_since: old.building_since ?? now,
    last_error: null,
  })),
  /** Queues the text again. This is only for a platform on which a search that finds nothing is proof. */
  proveAbsent: from(["unknown"], "queued", (_, now) => ({ due_at: now, problem: null })),
  putToOwner: from("any", "same", (_, _now, problem: Block | null) => ({ problem })),
  succeed: from([...unsent, "sending", "unknown", "mismatch"], "success", (old, now, proof: Proof) => ({
    ...proven(old, now, proof),
    presence: "live",
    half_corrected: false,
    problem: null,
    live: null,
    last_seen: undefined,
    original: old.original && old.text,
  })),
  mismatch: from(
    [...unsent, "sending", "unknown", "mismatch"],
    "mismatch",
    (old, now, proof: Proof, problem: Block) => ({
      ...proven(old, now, proof),
      presence: old.live ? "live" : "maybe",
      problem,
    }),
  ),
  /** The owner says that they posted it. That is only their word, so nothing counts as verified. */
  postByHand: from(
    [...unsent, "unknown", "mismatch", "handed", "success"],
    "success",
    (_, now, post: { remote_id: string; url: string } | null) => ({
      presence: "live",
      verified: [],
      problem: null,
      first_attempt_at: now,
      last_attempt_at: now,
      url: post?.url ?? null,
      notes: post ? { remote_id: post.remote_id } : ({} as Notes),
    }),
  ),
  noteCopy: from("any", "same", ({ copies }, _now, copy: Copy) => ({
    copies: [...copies.filter(({ remote_id }) => remote_id !== copy.remote_id), copy],
  })),
};

const stopping = {
  drop: from(unsent, "dropped", ({ presence }) => {
    if (presence !== "none") throw new Error("A text that may be out cannot be dropped as unsent");
    return { due_at: null, problem: null };
  }),
  /** The owner says that they will not post what they were handed. */
  leaveUnposted: from(["handed"], "dropped", () => afterRefusal(true)),
  takeBackHandOver: from(["handed"], "ready", () => ({ ...afterRefusal(true), due_at: null })),
  skipWhileLooking: from(["unknown"], "same", () => ({ skipped: true })),
  /** No more work is done on it, and a post may be live all the same. */
  leaveOpen: from(
    ["unknown", "mismatch", "failed", "queued", "handed"],
    "dropped",
    (old, _now, url?: string) => ({
      url: url ?? old.url,
      skipped: false,
      held: false,
      problem: null,
    }),
  ),
  dropAsAbsent: from(["unknown"], "dropped", () => ({
    ...afterRefusal(true),
    skipped: false,
    problem: null,
  })),
  /** The owner wants a skipped post after all. Its fate is as open as when it was skipped. */
  wantAgain: from(["dropped", "unknown"], "unknown", () => ({ skipped: false, looks: 0, problem: null })),
  /** Gives a correction up. `isInDoubt`: some of it may have been made. */
  keepLive: from(
    ["pending", "ready", "queued", "sending", "unknown", "mismatch"],
    "success",
    (old, _now, isInDoubt: boolean) => ({
      text: old.live,
      live: null,
      version: old.version + 1,
      half_corrected: isInDoubt || old.half_corrected,
      problem: null,
      held: false,
    }),
  ),
  /** If the post goes up again, only what differs from `last_seen` is changed, so the owner's edits to it stay. */
  beginTakeDown: from(["success", "dropped"], "same", (_, _now, last_seen: Adaptation | undefined) => ({
    presence: "maybe",
    last_seen,
  })),
  findStillUp: from(["success"], "same", ({ notes }) => ({
    presence: "live",
    last_seen: undefined,
    notes: { ...notes, taken_down: "" },
  })),
  takeDown: from(["success", "dropped"], "withdrawn", () => ({
    presence: "none",
    half_corrected: false,
    verified: [],
  })),
};

const afterwards = {
  /** What the post says now, read before a correction. */
  read: from("any", "same", (_, _now, last_seen: Adaptation) => ({ last_seen })),
  countResponses: from("any", "same", (_, at, likes: number, comments: number, seen: string[]) => ({
    responses: { likes, comments, at, seen },
  })),
};

const transitions = { ...writing, ...approving, ...sending, ...settling, ...stopping, ...afterwards };

export type Move = keyof typeof transitions;
export type MoveArgs<Name extends Move> =
  (typeof transitions)[Name] extends Transition<infer Args> ? Args : never;

/** These moves only record something about a post, so they leave `updated_at` as it is. */
const unmoving: Move[] = ["note", "noteCopy", "countResponses"];

/** Throws for a move that the diagram does not have. */
export function move<Name extends Move>(
  publication: Publication,
  now: Instant,
  name: Name,
  ...args: MoveArgs<Name>
): Publication {
  const { from: states, to, change } = transitions[name] as Transition<unknown[]>;
  if (states !== "any" && !states.includes(publication.state)) {
    throw new Error(`A publication that is ${publication.state} cannot ${name}`);
  }
  return {
    ...publication,
    ...change(publication, now, ...args),
    state: to === "same" ? publication.state : to,
    updated_at: unmoving.includes(name) ? publication.updated_at : now,
  };
}
