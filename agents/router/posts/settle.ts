import type { Assignment } from "../../../src/domain/assignment.js";
import type { Block } from "../../../src/domain/block.js";
import type { Phrase } from "../../../src/domain/message.js";
import {
  type Delivery,
  type Publication,
  type PublishRecord,
  sentText,
} from "../../../src/domain/publication.js";
import { after, MINUTE } from "../../../src/domain/time.js";
import { isAboutFate, isDoubtfulFind } from "../core/problem-cards.js";
import { lastHeardAt } from "../core/talk.js";
import type { Stage, Turn } from "../turn.js";
import { returnCorrection } from "./corrections.js";

/** After this the progress card is far up the chat, and an edit to it tells the owner nothing. */
const WATCHING = 10 * MINUTE;

const MOST_TERMS = 500;

type Proof = Extract<Delivery, { result: "success" | "mismatch" }>;

function isProof(delivery: Delivery | undefined): delivery is Proof {
  return delivery?.result === "success" || delivery?.result === "mismatch";
}

export function record(
  turn: Turn,
  publication: Publication,
  what: Pick<PublishRecord, "result"> & Partial<PublishRecord>,
): void {
  const { topic_id, platform, version, attempts, notes } = publication;
  const { result, remote_id = notes.remote_id ?? null, url = null, verified = [], error = null } = what;
  const text = sentText(publication);
  turn.out.publish_records.push({
    topic_id,
    platform,
    version,
    attempt: attempts,
    result,
    text,
    remote_id,
    url,
    verified,
    error,
    at: turn.now,
  });
}

function offerNextSetting(turn: Turn, { topic_id, platform }: Publication): void {
  const offer = turn.platform(platform)?.after_posting;
  if (!offer) return;
  const { line, label, setting, value } = offer;
  turn.post(
    {
      kind: "notice",
      lines: [{ key: line, values: { id: String(topic_id) } }],
      choices: [{ label, request: { type: "set", key: setting, value } }],
    },
    { silent: true, card: `after-posting:${platform}` },
  );
}

function takeProof(turn: Turn, publication: Publication, proof: Proof): void {
  const { topic_id, platform, notes } = publication;
  const { result, url, verified, remote_id } = proof;
  record(turn, publication, proof);
  turn.cancel(turn.unsettled({ topic_id, platform }));
  const settled =
    proof.result === "success"
      ? {
          problem: null,
          live: null,
          last_seen: undefined,
          original: publication.original && publication.text,
        }
      : { problem: proof.error };
  const last_attempt_at = publication.last_attempt_at ?? turn.now;
  const first_attempt_at = publication.first_attempt_at ?? turn.now;
  turn.changePublication(publication, {
    state: result,
    url,
    verified,
    notes: { ...notes, remote_id },
    first_attempt_at,
    last_attempt_at,
    insisted: false,
    ...settled,
  });
  if (proof.result === "success" && publication.text) {
    const { categories, tags } = turn.facts.vocabulary;
    const adding = (known: string[], more: string[]): string[] =>
      [...new Set([...known, ...more])].filter(Boolean).slice(-MOST_TERMS);
    turn.facts.vocabulary = {
      categories: adding(categories, [publication.text.category]),
      tags: adding(tags, publication.text.tags),
    };
  }
  if (proof.result === "success") offerNextSetting(turn, publication);
  if (proof.result === "success" && proof.file) {
    const caption: Phrase = { key: "file-published", values: { id: String(topic_id), path: url } };
    turn.post({ kind: "file", ...proof.file, caption }, { silent: true });
  } else if (proof.result === "success" && after(lastHeardAt(turn) ?? turn.now, WATCHING) < turn.now) {
    turn.post(
      { kind: "notice", lines: [{ key: "went-out", values: { id: String(topic_id), platform, url } }] },
      { about: { topic_id } },
    );
  }
}

/** Where a block offers the text to post by hand, the next sending must first look for such a post. */
function offeredAt(turn: Turn, { platform, offered_at }: Publication): Publication["offered_at"] {
  return turn.platform(platform)?.link_pattern ? (offered_at ?? turn.now) : null;
}

function takeRefusal(turn: Turn, publication: Publication, { subject }: Assignment, error: Block): void {
  // This call made no post. Whether an earlier one did is as open as it was.
  const attempts = subject.resend ? {} : { first_attempt_at: null, last_attempt_at: null };
  const wait = error.transient ? turn.settings.waits.retry_seconds[publication.refusals] : undefined;
  if (wait === undefined) {
    turn.changePublication(publication, {
      state: "failed",
      ...attempts,
      offered_at: offeredAt(turn, publication),
      problem: error,
    });
    return;
  }
  const due_at = after(turn.now, Math.max(wait, error.retry_after_seconds ?? 0));
  turn.changePublication(publication, {
    state: "queued",
    ...attempts,
    due_at,
    refusals: publication.refusals + 1,
  });
}

/** Readers can see such a post, so the owner hears of it at once. */
function halfWritten({ platform, url, live, notes }: Publication): Block | null {
  return live && notes.half_written
    ? { code: "post-half-written", values: { platform, url: url ?? "" } }
    : null;
}

function becomeUnknown(turn: Turn, publication: Publication, error: Block, runner?: string): void {
  record(turn, publication, { result: "unknown", error });
  const sender_unheard = error.code === "timed-out" || error.code === "worker-lost";
  turn.changePublication(publication, {
    state: "unknown",
    looks: 0,
    absences: 0,
    // A challenge cannot wait for the searches to run out.
    problem: error.asks ? error : halfWritten(publication),
    last_error: error,
    sender_unheard,
    sender_elsewhere: runner !== undefined,
    send_blind: false,
  });
}

/** `error` is why the search itself, or the finishing of a post that exists, did not work. */
function takeFruitlessLook(turn: Turn, publication: Publication, error: Block | null): void {
  const looks = publication.looks + 1;
  const absences = error || publication.sender_unheard ? 0 : publication.absences + 1;
  const proved =
    publication.state === "unknown" && absences >= 2 && turn.platform(publication.platform)?.absence_is_proof;
  const { look_seconds, retry_seconds } = turn.settings.waits;

  if (proved && !publication.restored && publication.attempts <= retry_seconds.length) {
    turn.changePublication(publication, { state: "queued", due_at: turn.now, problem: null });
    return;
  }
  // Once a post is known to exist, or only the owner can open the way, the trouble itself is what they need to hear.
  const needsOwner = error !== null && (error.login || error.asks) !== undefined;
  const unfound: Block = {
    code: error ? "post-unsearchable" : "post-not-found",
    values: { platform: publication.platform },
  };
  const isTelling = needsOwner || publication.notes.remote_id || isDoubtfulFind(error);
  const unfinished = halfWritten(publication);
  const problem = unfinished ?? (error && isTelling ? error : unfound);
  const wait = error?.retry_after_seconds ?? 0;
  const look_after = wait > 0 ? after(turn.now, wait) : undefined;
  // The owner is not kept in the dark for as long as a platform may keep us waiting.
  const isTime = looks >= look_seconds.length || wait > WATCHING;
  const tell = (needsOwner || isTime || unfinished !== null) && problem.code !== publication.problem?.code;
  // A search that merely fails now and then is no news to an owner who has been asked already.
  const wavering = problem === unfound && isAboutFate(publication.problem);
  turn.changePublication(publication, {
    looks,
    absences,
    look_after,
    ...(unfinished && { last_error: error }),
    ...(tell && !wavering && { problem }),
  });
}

/** Proof of a post is recorded whenever it comes. Any other late word only shows that its sender is done. */
function late(turn: Turn, { task, subject }: Assignment, delivery: Delivery | undefined): void {
  const publication = turn.publication(subject);
  if (!publication) return;
  const settled =
    publication.state === "success" ||
    publication.state === "withdrawn" ||
    publication.version !== subject.version;
  if (isProof(delivery) && settled) record(turn, publication, delivery);
  else if (isProof(delivery)) takeProof(turn, publication, delivery);
  else if (task === "send") turn.changePublication(publication, { sender_unheard: false });
}

export const sendStage: Stage<"send"> = {
  done(turn, assignment, delivery) {
    const publication = turn.publication(assignment.subject);
    if (!publication || delivery.result === "not-sent" || delivery.result === "absent") return;
    if (isProof(delivery)) {
      takeProof(turn, publication, delivery);
    } else if (delivery.result === "unknown") {
      becomeUnknown(turn, publication, delivery.error);
    } else {
      record(turn, publication, delivery);
      takeRefusal(turn, publication, assignment, delivery.error);
    }
  },

  // Once `begin` has committed, nothing may run the creating call again.
  mayRerun(turn, { subject }) {
    const publication = turn.publication(subject);
    return publication?.state === "queued" && !publication.notes.remote_id;
  },

  stopped(turn, { subject, runner }, block) {
    const publication = turn.publication(subject);
    if (!publication) return false;
    if (publication.state === "queued" && !publication.notes.remote_id && !isDoubtfulFind(block)) {
      turn.changePublication(publication, { offered_at: offeredAt(turn, publication) });
      return false;
    }
    if (publication.state === "queued" && block.final) {
      // The post was there before, and the platform was left untouched, so nothing is in doubt.
      if (publication.live) returnCorrection(turn, publication, block);
      else turn.changePublication(publication, { state: "failed", problem: block });
    } else if (publication.state === "sending" || publication.state === "queued") {
      becomeUnknown(turn, publication, block, runner);
    }
    return true;
  },

  late,
};

export const lookStage: Stage<"look"> = {
  done(turn, { subject }, delivery) {
    const publication = turn.publication(subject);
    if (!publication) return;
    if (isProof(delivery)) takeProof(turn, publication, delivery);
    else takeFruitlessLook(turn, publication, "error" in delivery ? delivery.error : null);
  },

  stopped(turn, { subject }, block) {
    const publication = turn.publication(subject);
    if (publication?.live && block.final) returnCorrection(turn, publication, block);
    else if (publication) takeFruitlessLook(turn, publication, block);
    return true;
  },

  late,
};
