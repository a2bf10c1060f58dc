import type { Fault, Request } from "../../tests/doubles/server.js";
import type { World } from "../../tests/support/world.js";
import type { Desk } from "./desk.js";
import type { Post, Target, Text } from "./target.js";
import type { Workers } from "./workers.js";

/** Only a desk on PostgreSQL has worker processes. */
export type Stage = { world: World; target: Target; desk: Desk; workers?: Workers };

/** What really happens in one run, as seen from the platform's side. The desk has no say in it. */
export class Scene {
  readonly text: Text;
  /** What happened, in order. */
  readonly story: string[] = [];
  readonly struck = new Set<string>();
  readonly ending = new AbortController();
  readonly blows: Blow[] = [];
  topic = 0;
  creations = 0;
  throughChromium = false;
  isLoggedOut = false;
  isNeverListed = false;
  /** A post existed while nobody could have listed it without a new login. */
  neededLogin = false;
  /** A creating request has left the desk, and will still be stored. */
  isOnItsWay = false;
  /** A frozen worker may still post, until it has been thawed and has reported. */
  isSenderFrozen = false;
  /** The owner tapped Send again meanwhile, on a button that warns of a second copy. */
  wasResentBesideSender = false;
  /** The campaign itself could not go on as planned. */
  hasBrokenDown = false;
  /** Ends a delay that lasts until the desk has turned to the owner. */
  onAsked: (() => void) | undefined;
  onThaw: (() => void) | undefined;
  #repeats = 0;
  readonly #lasting: Promise<void>[] = [];

  constructor(
    readonly plan: { run: number; faults: string[]; moment: number; isHasty: boolean },
    readonly stage: Stage,
  ) {
    const mark = `note ${plan.run}x`;
    // Notion takes a hundred blocks in one request, so a longer page can be left half written.
    const length = plan.faults.some((name) => name.startsWith("half a page")) ? 130 : 1;
    const paragraphs = Array.from({ length }, (_, index) => `This is line ${index + 1}.`);
    this.text = { mark, title: `Field ${mark}`, body: [`Here is ${mark}.`, ...paragraphs].join("\n\n") };

    // This outlasts the run, so a repeat that comes with a later restart is counted too.
    stage.target.service?.server.fail({
      match: this.isCreation,
      when: "before",
      times: Number.POSITIVE_INFINITY,
      do: () => {
        const isRepeat = this.isOnItsWay || this.posts().length > 0;
        this.creations += 1;
        this.#repeats += Number(isRepeat);
        this.story.push(isRepeat ? "REPEATED creating request" : "creating request");
      },
    });
    this.on({
      match: ({ headers }) => /Chrome\//.test(headers["user-agent"] ?? ""),
      when: "before",
      do: () => {
        this.throughChromium = true;
      },
    });
  }

  /** A form, JSON and a query each spell the space in their own way. */
  readonly isCreation = (request: Request): boolean =>
    Boolean(this.stage.target.service?.isCreation(request)) &&
    request.bytes
      .toString()
      .replaceAll(/\+|%20/g, " ")
      .includes(this.text.mark);

  posts(): Post[] {
    return this.stage.target.posts(this.text);
  }

  canBeListed(): boolean {
    return !this.isNeverListed && this.posts().some(({ listable }) => listable);
  }

  /** Extra posts after that tap. It allows one, and any more are duplicates too. */
  secondCopies(): number {
    return this.wasResentBesideSender ? Math.max(0, this.posts().length - 1) : 0;
  }

  duplicates(): number {
    const extra = Math.max(this.#repeats, this.posts().length - 1);
    return Math.max(0, extra - Number(this.wasResentBesideSender));
  }

  isCopyNamed(): boolean {
    const naming = new RegExp(`second copy of #${this.topic}\\b`);
    return this.stage.world.owner.messages.some(
      ({ text, buttons }) => naming.test(text) && buttons.length > 0,
    );
  }

  /** Part of a fault that takes its own time, and that the run's end must wait for. */
  lasting(work: Promise<void>): void {
    this.#lasting.push(work.catch((error: unknown) => this.breakDown(error)));
  }

  breakDown(error: unknown): void {
    this.hasBrokenDown = true;
    this.story.push(String(error));
  }

  async end(): Promise<void> {
    this.ending.abort();
    for (const work of this.#lasting) await work;
  }

  /** Sets a fault that is void once this run is over. */
  on(fault: Fault, server = this.stage.target.service?.server): void {
    server?.fail({ ...fault, match: (request) => !this.ending.signal.aborted && fault.match(request) });
  }
}

export const landings = [
  "sending, before begin had committed",
  "sending, after begin, no request yet",
  "sending, the request had left",
  "searching",
  "nothing",
] as const;

/** A signal to a worker process, and what that worker turned out to have in hand. */
export type Blow = { kind: "kill" | "freeze"; landing: (typeof landings)[number] };
