import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { POLL_MS } from "./desk.js";

const STATEMENT_MS = 100;

const BEGINS = "old.state = 'queued' and new.state = 'sending'";
const NOTES_ID = "old.remote_id is null and new.remote_id is not null";

/** A deferred trigger runs when the worker has already sent its `commit`, which then goes through without it. */
const gates = {
  "inside begin": { lock: 1, when: BEGINS, timing: "immediate" },
  "after begin": { lock: 2, when: BEGINS, timing: "deferred" },
  "inside note": { lock: 3, when: NOTES_ID, timing: "immediate" },
};

export type Gate = keyof typeof gates;

/**
 * These moments are too short to hit by chance, and no double sees them. So a trigger in the throwaway database
 * waits for a lock there, which leaves the program itself as it is.
 */
export async function openGates(url: string) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(`
    create function wait_at_gate() returns trigger language plpgsql as
    'begin perform pg_advisory_xact_lock_shared(tg_argv[0]::bigint); return null; end'`);
  for (const { lock, when, timing } of Object.values(gates)) {
    await client.query(`
      create constraint trigger gate_${lock} after update on publications deferrable initially ${timing}
      for each row when (${when}) execute function wait_at_gate(${lock})`);
  }

  async function isAwaited(): Promise<boolean> {
    const { rowCount } = await client.query(
      "select from pg_locks where not granted and pg_backend_pid() = any(pg_blocking_pids(pid))",
    );
    return Boolean(rowCount);
  }

  /** Returns once the worker's statement has gone through. */
  async function open(): Promise<void> {
    await client.query("select pg_advisory_unlock_all()");
    await sleep(STATEMENT_MS);
  }

  return {
    /** Gives the way to wait for a worker, and to hold it at the gate until `act` opens it. */
    async shut(gate: Gate) {
      await client.query("select pg_advisory_lock($1)", [gates[gate].lock]);
      return async (
        signal: AbortSignal,
        act: (open: () => Promise<void>) => Promise<void>,
      ): Promise<void> => {
        while (!signal.aborted && !(await isAwaited())) await sleep(POLL_MS);
        if (!signal.aborted) await act(open);
        await open();
      };
    },
    close: () => client.end(),
  };
}
