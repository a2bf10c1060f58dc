import pLimit from "p-limit";
import type { Ticket } from "../../src/domain/assignment.js";
import { startProgram } from "../../tests/support/program.js";
import type { World } from "../../tests/support/world.js";
import type { Desk } from "./desk.js";
import { openGates } from "./gates.js";

const WORKERS = 3;

export type Worker = ReturnType<typeof startProgram> & { runner?: string };

export type Workers = Awaited<ReturnType<typeof startWorkers>>;

/** By its own log: it has come to the end of this attempt, and will make no further request for it. */
export function hasFinished({ output }: Worker, { id, attempt }: Ticket): boolean {
  return new RegExp(`"assignment":${id},"attempt":${attempt},.*"msg":"(done|blocked)"`).test(output.stderr);
}

/** Three `copydesk worker` processes in the desk's home, which do all the publishing. */
export async function startWorkers(world: World, desk: Desk) {
  const gates = await openGates(desk.store);
  const running = new Set<Worker>();
  const known = new Set<string>();
  // Started one at a time, each is the one runner that the database did not know before.
  const inTurn = pLimit(1);
  let stopped = false;

  async function launch(): Promise<void> {
    if (stopped) return;
    const args = ["worker", "--only", "publisher-*", "--home", world.home];
    const worker: Worker = startProgram(args, world.env);
    running.add(worker);
    worker.runner = await desk.until("a worker to start", async () => {
      const runners = await desk.db.selectFrom("runners").select("id").execute();
      return runners.find(({ id }) => !known.has(id))?.id;
    });
    known.add(worker.runner);
  }

  await Promise.all(Array.from({ length: WORKERS }, () => inTurn(launch)));
  return {
    gates,
    ready: () => inTurn(() => [...running]),
    async named(runner: string | undefined): Promise<Worker | undefined> {
      const find = () => [...running].find((worker) => runner && worker.runner === runner);
      return find() ?? inTurn(find);
    },
    /** kill -9, and a new process in its place. */
    async kill(worker: Worker): Promise<void> {
      if (!running.delete(worker)) return;
      await worker.stop("SIGKILL");
      void inTurn(launch);
    },
    assertAlive(): void {
      const ended = [...running].find(({ child }) => (child.exitCode ?? child.signalCode) !== null);
      if (ended) throw new Error(`A worker ended by itself: ${ended.output.stderr.slice(-1000)}`);
    },
    async stop(): Promise<void> {
      stopped = true;
      await inTurn(() => Promise.all([...running].map((worker) => worker.stop("SIGKILL"))));
      await gates.close();
    },
  };
}
