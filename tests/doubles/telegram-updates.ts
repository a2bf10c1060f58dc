import type { Update } from "grammy/types";
import { Refusal } from "./telegram-rules.js";

export type Poll = { offset?: number; limit?: number; timeout?: number; allowed_updates?: string[] };

/** The bot's queue: an update stays until a poll with a higher offset confirms it. */
export class Updates {
  #nextId = 700_001;
  #waiting: { update: Update; delivered: boolean }[] = [];
  /** As last named. Telegram remembers them from poll to poll, and takes none for all. */
  #allowed: string[] = [];
  #wakePoller: ((conflict?: Refusal) => void) | undefined;

  add(content: Omit<Update, "update_id">): Update {
    const update = { update_id: this.#nextId++, ...content };
    if (this.#allowed.length === 0 || this.#allowed.some((kind) => kind in content)) this.enqueue(update);
    return update;
  }

  enqueue(update: Update): void {
    this.#waiting.push({ update, delivered: false });
    this.#waiting.sort((a, b) => a.update.update_id - b.update.update_id);
    this.#wakePoller?.();
  }

  clear(): void {
    this.#waiting = [];
  }

  async poll(
    { offset = 0, limit = 100, timeout = 0, allowed_updates }: Poll,
    hangUp: AbortSignal,
  ): Promise<Update[]> {
    if (hangUp.aborted) return [];
    this.#allowed = allowed_updates ?? this.#allowed;
    this.#wakePoller?.(
      new Refusal(
        409,
        "Conflict: terminated by other getUpdates request; make sure that only one bot instance is running",
      ),
    );
    // A repeated update lies below the offset from the start, and must still go out once.
    this.#waiting = this.#waiting.filter(({ update, delivered }) => update.update_id >= offset || !delivered);
    if (this.#waiting.length === 0 && timeout > 0) await this.#wait(timeout, hangUp);
    if (hangUp.aborted) return [];

    const batch = this.#waiting.slice(0, limit);
    for (const entry of batch) entry.delivered = true;
    return batch.map(({ update }) => update);
  }

  #wait(seconds: number, hangUp: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const giveUp = () => wake();
      const timer = setTimeout(giveUp, seconds * 1000);
      const wake = (conflict?: Refusal) => {
        clearTimeout(timer);
        hangUp.removeEventListener("abort", giveUp);
        this.#wakePoller = undefined;
        if (conflict) reject(conflict);
        else resolve();
      };
      hangUp.addEventListener("abort", giveUp);
      this.#wakePoller = wake;
    });
  }
}
