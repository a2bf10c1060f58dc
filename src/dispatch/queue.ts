import PgBoss from "pg-boss";
import type { Logger } from "pino";
import type { Ticket } from "../domain/assignment.js";

export type Queue = {
  /** Offering a ticket that is waiting already changes nothing. */
  offer(lane: string, tickets: readonly (Ticket & { requested: number })[]): Promise<void>;
  take(lane: string, most: number): Promise<Ticket[]>;
  close(): Promise<void>;
};

/** The channels on which the desk and its workers wake each other. Each side also polls, so a lost notice only delays. */
export const ASSIGNED = "copydesk_assigned";
export const REPORTED = "copydesk_reported";

/** pg-boss only carries tickets. It never retries, and a job is gone once taken: what follows is the Router's to decide. */
export async function openQueue(
  url: string,
  log: Logger,
  { supervise }: { supervise: boolean },
): Promise<Queue> {
  const boss = new PgBoss({ connectionString: url, max: 2, schedule: false, supervise, retryLimit: 0 });
  boss.on("error", (error) => log.warn({ err: error }, "the queue failed"));
  await boss.start();
  const created = new Set<string>();

  return {
    async offer(name, tickets) {
      // pg-boss drops what is sent to a queue that does not exist.
      if (!created.has(name)) await boss.createQueue(name, { name, policy: "short", retryLimit: 0 });
      created.add(name);
      await boss.insert(
        tickets.map(({ id, attempt, requested }) => ({
          name,
          data: { id, attempt },
          singletonKey: `${id}:${attempt}`,
          priority: requested,
        })),
      );
    },
    async take(name, batchSize) {
      const jobs = await boss.fetch<Ticket>(name, { batchSize });
      if (jobs.length > 0) {
        await boss.deleteJob(
          name,
          jobs.map(({ id }) => id),
        );
      }
      return jobs.map(({ data }) => data);
    },
    close: () => boss.stop({ graceful: false, wait: true }),
  };
}
