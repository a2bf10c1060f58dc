import { blockOf } from "../../src/dispatch/runner.js";
import type { Workplace } from "../../src/dispatch/worker.js";
import type { Brief } from "../../src/domain/assignment.js";
import { Blocked } from "../../src/domain/block.js";
import type { Output } from "../../src/domain/jobs.js";
import type { Adaptation, Delivery } from "../../src/domain/publication.js";
import { after, type Instant, MINUTE } from "../../src/domain/time.js";
import { type Connection, type Platform, Refused, type Sending } from "../../src/platforms/platform.js";

type PostBrief = Brief<"send" | "look" | "inspect" | "read-post" | "withdraw">;

const CLOCK_DOUBT = 10 * MINUTE;

/** One assignment's dealings with its platform. */
export type Visit = {
  platform: Platform;
  brief: PostBrief;
  workplace: Workplace;
  sending: Sending;
  connection: Connection;
};

/** Connects for one piece of work, and lets go whatever comes of it. */
export async function visiting<T>(
  platform: Platform,
  brief: PostBrief,
  workplace: Workplace,
  work: (visit: Visit) => Promise<T>,
): Promise<T> {
  const { text, photo_ids, photo_places, replaces, date, notes, others, insisted, model_is_ready } =
    brief.material;
  const { journal, env, home, signal } = workplace;
  const sending: Sending = {
    text,
    photos: (await workplace.readPhotos(photo_ids)).map((photo) => ({
      ...photo,
      place: photo_places?.[photo.id],
    })),
    replaces,
    date,
    notes,
    async note(more) {
      await journal.note(more);
      sending.notes = { ...sending.notes, ...more };
    },
    others,
    insisted,
    model_is_ready,
    solve: async (problem) => (await import("./challenge.js")).solve(problem, brief, workplace),
    settings: brief.settings,
    env,
    home,
    signal,
  };
  const connection = await platform.connect(sending);
  try {
    return await work({ platform, brief, workplace, sending, connection });
  } finally {
    await connection
      .close?.()
      .catch((error: unknown) => workplace.log.warn({ err: error }, "could not close"));
  }
}

/** The post that an earlier attempt made: ours, newer than `since`, and held by no other publication. */
async function findEarlier(
  { platform, brief, connection, sending }: Visit,
  since: Instant | null,
): Promise<string | undefined> {
  if (sending.notes.remote_id || since === null) return sending.notes.remote_id;
  const taken = sending.others.map(({ remote_id }) => remote_id);
  const earliest = after(since, -CLOCK_DOUBT);
  const free = (await connection.find(earliest)).filter(({ id }) => !taken.includes(id));
  const ours = free.find(({ created_by, differs }) => !differs && created_by >= since);
  // If our clock runs fast, our own post looks a little too old. That is for the owner to say, not for us to guess.
  const doubtful = free.find(({ created_by }) => created_by >= earliest);
  if (!ours && doubtful && brief.material.first_attempt_at) {
    const code = doubtful.differs ? "post-namesake" : "post-lookalike";
    throw new Blocked(code, { platform: platform.name, remote_id: doubtful.id });
  }
  return ours?.id;
}

/** From a post that exists to one that reads back right. What differs is repaired in place, once. */
async function finish({ connection, sending }: Visit, remote_id: string): Promise<Delivery> {
  await sending.note({ remote_id });
  await connection.complete(remote_id);
  let readBack = await connection.verify(remote_id);
  if (readBack.fault) {
    await connection.complete(remote_id);
    readBack = await connection.verify(remote_id);
  }
  const { fault, ...seen } = readBack;
  return fault
    ? { result: "mismatch", remote_id, ...seen, error: fault }
    : { result: "success", remote_id, ...seen };
}

/** Until `begin`, any trouble is a plain block, since nothing has left. After it, only a listed refusal is not `unknown`. */
export async function send(visit: Visit): Promise<Delivery> {
  const { platform, brief, workplace, sending, connection } = visit;
  const { first_attempt_at, offered_at, blind } = brief.material;

  // While the sending was blocked, the owner had its text to post by hand, and may have done so without a word.
  const earlier = await findEarlier(visit, first_attempt_at ?? offered_at).catch((error: unknown) => {
    if (!blind) throw error;
  });
  // Finishing a post, correcting it or putting it up again makes something public too.
  if (earlier)
    return (await workplace.journal.begin("changes")) ? finish(visit, earlier) : { result: "not-sent" };

  const [fault] = platform.faults(sending.text, brief.settings);
  if (fault) throw new Blocked(fault.code, fault.values);
  await connection.prepare();
  workplace.signal.throwIfAborted();
  if (!(await workplace.journal.begin("creates"))) return { result: "not-sent" };

  let id: string | undefined;
  try {
    id = await connection.create();
    return await finish(visit, id);
  } catch (error) {
    const refused = error instanceof Refused && id === undefined;
    return { result: refused ? "failed" : "unknown", error: blockOf(error, workplace.env) };
  }
}

/** Finds, finishes and reads back. It has no way to create. */
export async function look(visit: Visit): Promise<Delivery> {
  const id = await findEarlier(visit, visit.brief.material.first_attempt_at);
  return id ? finish(visit, id) : { result: "absent" };
}

/** Says what is on the platform, and changes nothing there. */
export async function inspect(visit: Visit): Promise<Output<"inspect">> {
  const { brief, connection, sending } = visit;
  const since = brief.material.first_attempt_at;
  const remote_id = await findEarlier(visit, since);
  if (!remote_id) return { post: null, copies: [] };
  const { url, verified, fault } = await connection.verify(remote_id);
  const taken = [remote_id, ...sending.others.map((notes) => notes.remote_id)];
  const alike = brief.material.may_have_copies && since ? await connection.find(since) : [];
  const copies = [];
  for (const { id, created_by, differs } of alike) {
    if (taken.includes(id) || differs || created_by < (since ?? "")) continue;
    copies.push({ remote_id: id, url: (await connection.verify(id)).url });
  }
  return { post: { remote_id, url, verified, is_whole: fault === null }, copies };
}

/** Where a platform cannot say, the post is taken to be as it was sent. */
export async function readPost({ connection, sending }: Visit): Promise<Adaptation> {
  return (await connection.read?.(sending.notes.remote_id ?? "")) ?? sending.text;
}

export async function withdraw({ connection, sending }: Visit): Promise<{ gone: true }> {
  await connection.withdraw(sending.notes.remote_id ?? "");
  return { gone: true };
}
