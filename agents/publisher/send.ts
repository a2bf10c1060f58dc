import { blockOf } from "../../src/dispatch/runner.js";
import type { Workplace } from "../../src/dispatch/worker.js";
import type { Brief } from "../../src/domain/assignment.js";
import { Blocked } from "../../src/domain/block.js";
import type { PostMaterial } from "../../src/domain/jobs.js";
import type { Delivery } from "../../src/domain/publication.js";
import { type Connection, type Platform, Refused, type Sending } from "../../src/platforms/platform.js";
import { firstFreeSlug } from "../../src/text/article.js";

type PostBrief = Brief<"send" | "look">;

function sendingOf({ material, settings }: PostBrief, { journal, env, home, signal }: Workplace): Sending {
  const { text, date, notes, taken_slugs } = material;
  const sending: Sending = {
    text: {
      ...text,
      slug: firstFreeSlug(text.slug || date.slice(0, 10), (slug) => taken_slugs.includes(slug)),
    },
    takenSlugs: taken_slugs,
    date,
    notes,
    async note(more) {
      await journal.note(more);
      sending.notes = { ...sending.notes, ...more };
    },
    settings,
    env,
    home,
    signal,
  };
  return sending;
}

/** The post that an earlier attempt made: ours, newer than the first attempt, and held by no other publication. */
async function findEarlier(connection: Connection, material: PostMaterial): Promise<string | undefined> {
  const { notes, first_attempt_at, taken_ids } = material;
  if (notes.remote_id || first_attempt_at === null) return notes.remote_id;
  const lookalikes = await connection.find();
  return lookalikes.find(({ id, created_by }) => created_by >= first_attempt_at && !taken_ids.includes(id))
    ?.id;
}

/** From a post that exists to one that reads back right. What differs is repaired in place, once. */
async function finish(connection: Connection, sending: Sending, remote_id: string): Promise<Delivery> {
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
export async function send(platform: Platform, brief: PostBrief, workplace: Workplace): Promise<Delivery> {
  const sending = sendingOf(brief, workplace);
  const connection = platform.connect(sending);

  const earlier = await findEarlier(connection, brief.material).catch((error: unknown) => {
    if (!brief.material.blind) throw error;
  });
  if (earlier) return finish(connection, sending, earlier);

  const [fault] = platform.faults(sending.text, brief.settings);
  if (fault) throw new Blocked(fault.code, fault.values);
  await connection.prepare();
  workplace.signal.throwIfAborted();
  if (!(await workplace.journal.begin())) return { result: "not-sent" };

  let id: string | undefined;
  try {
    id = await connection.create();
    return await finish(connection, sending, id);
  } catch (error) {
    const refused = error instanceof Refused && id === undefined;
    return { result: refused ? "failed" : "unknown", error: blockOf(error, workplace.env) };
  }
}

/** Finds, finishes and reads back. It has no way to create. */
export async function look(platform: Platform, brief: PostBrief, workplace: Workplace): Promise<Delivery> {
  const sending = sendingOf(brief, workplace);
  const connection = platform.connect(sending);
  const id = await findEarlier(connection, brief.material);
  return id ? finish(connection, sending, id) : { result: "absent" };
}
