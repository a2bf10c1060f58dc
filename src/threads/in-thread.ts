import { once } from "node:events";
import { Worker } from "node:worker_threads";
import pLimit from "p-limit";
import { type Block, Blocked } from "../domain/block.js";
import { packagePath } from "../home/package-path.js";

const MOST_SECONDS = 30;
const MOST_MEGABYTES = 512;
const MOST_THREADS = 4;

/** Loading the parsers takes longer than most texts do, so a thread waits this long for the next. */
const IDLE_MS = 10_000;

export type Call = { file: string; name: string; args: unknown[] };
export type Answer = { value: unknown } | { block: Block };

type Options = {
  signal?: AbortSignal;
  seconds?: number;
  /** It does not wait for its turn, since the chat waits for it. */
  isUrgent?: boolean;
  /** What the owner is told past the limit of time or memory. */
  refusal?: Block;
};

type Arguments<F> = F extends (...args: infer A) => unknown ? A : never;
type Result<F> = F extends (...args: never[]) => infer R ? Awaited<R> : never;

const idle: { thread: Worker; ending: NodeJS.Timeout }[] = [];
const takeTurn = pLimit(MOST_THREADS);

function takeThread(): Worker {
  const waiting = idle.pop();
  if (!waiting) {
    return new Worker(packagePath("dist/src/threads/thread.js"), {
      // Flags such as `--input-type` or a test runner's are the parent's alone, and would stop the thread.
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: MOST_MEGABYTES },
    });
  }
  clearTimeout(waiting.ending);
  waiting.thread.ref();
  return waiting.thread;
}

function keepIdle(thread: Worker): void {
  function end(): void {
    const place = idle.findIndex((waiting) => waiting.thread === thread);
    idle.splice(place, 1);
    void thread.terminate();
  }
  thread.unref();
  idle.push({ thread, ending: setTimeout(end, IDLE_MS).unref() });
}

async function answerTo(call: Call, { signal, seconds = MOST_SECONDS, refusal }: Options): Promise<Answer> {
  signal?.throwIfAborted();
  const thread = takeThread();
  const timeLimit = AbortSignal.timeout(seconds * 1000);
  try {
    thread.postMessage(call);
    const [answer] = await once(thread, "message", {
      signal: signal ? AbortSignal.any([signal, timeLimit]) : timeLimit,
    });
    keepIdle(thread);
    return answer as Answer;
  } catch (error) {
    await thread.terminate();
    const isOutOfMemory = (error as NodeJS.ErrnoException).code === "ERR_WORKER_OUT_OF_MEMORY";
    if (!isOutOfMemory && !timeLimit.aborted) throw error;
    const values = { seconds: String(seconds), megabytes: String(MOST_MEGABYTES) };
    return { block: refusal ?? { code: "text-too-heavy", values } };
  }
}

/**
 * A way to call a module's functions off the main thread, under a limit of time and memory, so that no text can
 * hold up the chat. `file` is the module's path in the package, with no ending. Arguments and results are plain data.
 */
export function inThread<Module>(file: string) {
  return async <Name extends keyof Module & string>(
    name: Name,
    args: Arguments<Module[Name]>,
    options: Options = {},
  ): Promise<Result<Module[Name]>> => {
    const call = () => answerTo({ file, name, args }, options);
    const answer = await (options.isUrgent ? call() : takeTurn(call));
    if ("value" in answer) return answer.value as Result<Module[Name]>;
    const { code, values, ...more } = answer.block;
    throw new Blocked(code, values, more);
  };
}
