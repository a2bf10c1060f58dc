import type { Assignment } from "../domain/assignment.js";
import { initialFacts } from "../domain/facts.js";
import type { Journal, Publication } from "../domain/publication.js";
import type { Clock } from "../domain/time.js";
import { isCurrentAttempt } from "./assignments.js";
import { exclusively } from "./database.js";
import { readFact, writeFact } from "./facts.js";
import { postMessage } from "./outbox.js";
import { readPublications, writePublication } from "./publications.js";
import { acrossBreaks } from "./reconnect.js";
import type { Db } from "./tables.js";

/** The journal of one attempt at one publication. */
export function openJournal(db: Db, assignment: Assignment, clock: Clock, onTell: () => void): Journal {
  const { topic_id, platform, version } = assignment.subject;
  let begun = false;

  async function readOwn(transaction: Db): Promise<Publication | undefined> {
    const publications = await readPublications(transaction, topic_id === undefined ? [] : [topic_id]);
    return publications.find((publication) => publication.platform === platform);
  }

  return {
    async begin() {
      const won = await exclusively(db, async (transaction) => {
        const publication = await readOwn(transaction);
        if (assignment.task !== "send" || publication?.state !== "queued") return false;
        if (publication.version !== version || !(await isCurrentAttempt(transaction, assignment))) {
          return false;
        }
        if ((await readFact(transaction, "desk", initialFacts)).pause) return false;
        const now = clock();
        await writePublication(transaction, {
          ...publication,
          state: "sending",
          attempts: publication.attempts + 1,
          first_attempt_at: publication.first_attempt_at ?? now,
          last_attempt_at: now,
          insisted: false,
          looks: 0,
          updated_at: now,
        });
        return true;
      });
      begun ||= won;
      return won;
    },

    note: (notes) =>
      acrossBreaks(() =>
        exclusively(db, async (transaction) => {
          const publication = await readOwn(transaction);
          const isCurrent = await isCurrentAttempt(transaction, assignment);
          // An attempt that was given up may still hold proof of a post, but only if it ever began one.
          if (!publication || !(begun || isCurrent)) throw new Error("This attempt was given up");
          if (!isCurrent && ["success", "withdrawn"].includes(publication.state)) {
            // Another attempt has finished the post, so what this one knows is out of date. A second post is still reported.
            if (notes.remote_id && notes.remote_id !== publication.notes.remote_id) return;
            throw new Error("Another attempt has finished this post");
          }
          await writePublication(transaction, { ...publication, notes: { ...publication.notes, ...notes } });
        }),
      ),

    async tell(png) {
      await exclusively(db, async (transaction) => {
        if (!platform || !(await isCurrentAttempt(transaction, assignment))) return;
        const facts = await readFact(transaction, "desk", initialFacts);
        facts.last_ids.message += 1;
        const message = {
          kind: "login-code",
          platform,
          png_base64: Buffer.from(png).toString("base64"),
        } as const;
        await postMessage(transaction, { id: facts.last_ids.message, message });
        await writeFact(transaction, "desk", facts);
      });
      onTell();
    },
  };
}
