export type Pump = {
  /** Runs the work, or runs it once more if it is already under way. */
  wake(): void;
  isBusy(): boolean;
  /** Waits for the current run, and starts no other. */
  stop(): Promise<void>;
};

/** Work that drains a stored queue: it must never overlap itself, and never miss a wake-up. */
export function createPump(work: () => Promise<void>, onError: (error: unknown) => void): Pump {
  let running: Promise<void> | undefined;
  let wanted = false;
  let stopped = false;

  async function run(): Promise<void> {
    while (wanted && !stopped) {
      // SQLite answers without ever yielding, so a long drain would otherwise starve the chat.
      await new Promise(setImmediate);
      wanted = false;
      await work().catch(onError);
    }
    running = undefined;
  }

  return {
    wake() {
      if (stopped) return;
      wanted = true;
      running ??= run();
    },
    isBusy: () => running !== undefined,
    async stop() {
      stopped = true;
      await running;
    },
  };
}
