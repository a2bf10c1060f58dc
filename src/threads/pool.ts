import type { Worker } from "node:worker_threads";
import { startThread } from "./start.js";

export const MOST_MEGABYTES = 512;
const MOST_THREADS = 3;

/**
 * A call waits this long for a busy thread before it starts a new one. Loading the parsers takes about a second, and
 * most texts take far less.
 */
const PATIENCE_MS = 2000;
/** An idle thread is kept this long, so that the next call need not load the parsers again. */
const IDLE_MS = 30_000;

type Waiting = { take(thread: Worker): void; isUrgent: boolean; isImpatient: boolean };

const idle: { thread: Worker; ending: NodeJS.Timeout }[] = [];
const waiting: Waiting[] = [];
let busy = 0;

function forget(thread: Worker): void {
  const place = idle.findIndex((rested) => rested.thread === thread);
  if (place !== -1) clearTimeout(idle.splice(place, 1)[0]?.ending);
}

function newThread(): Worker {
  const thread = startThread("dist/threads/src/threads/thread.js", {
    resourceLimits: { maxOldGenerationSizeMb: MOST_MEGABYTES },
  });
  // A thread can run out of memory while it is being ended, when no call listens. An unheard error would end the desk.
  return thread.on("error", () => forget(thread));
}

function handOut(): void {
  for (const call of [...waiting]) {
    const rested = idle.pop();
    const mayStart = busy === 0 || (call.isImpatient && (call.isUrgent || busy < MOST_THREADS));
    if (!rested && !mayStart) continue;
    clearTimeout(rested?.ending);
    rested?.thread.ref();
    waiting.splice(waiting.indexOf(call), 1);
    busy += 1;
    call.take(rested?.thread ?? newThread());
  }
}

/** An urgent call goes first, and gets a thread of its own if all the others are taken. */
export function takeThread(isUrgent: boolean): Promise<Worker> {
  return new Promise((resolve) => {
    const patience = setTimeout(() => {
      call.isImpatient = true;
      handOut();
    }, PATIENCE_MS);
    function take(thread: Worker): void {
      clearTimeout(patience);
      resolve(thread);
    }
    const call = { take, isUrgent, isImpatient: false };
    if (isUrgent) waiting.unshift(call);
    else waiting.push(call);
    handOut();
  });
}

export function giveBack(thread: Worker): void {
  function end(): void {
    forget(thread);
    void thread.terminate();
  }
  thread.unref();
  idle.push({ thread, ending: setTimeout(end, IDLE_MS).unref() });
  busy -= 1;
  handOut();
}

export async function endThread(thread: Worker): Promise<void> {
  await thread.terminate();
  busy -= 1;
  handOut();
}

/** Ends the idle threads, to free their memory for other heavy work. */
export async function endIdleThreads(): Promise<void> {
  const resting = idle.map(({ thread }) => thread);
  for (const thread of resting) forget(thread);
  await Promise.all(resting.map((thread) => thread.terminate()));
}
