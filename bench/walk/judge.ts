import { hasPassed } from "../../src/domain/check.js";
import { initialFacts } from "../../src/domain/facts.js";
import { isWanted } from "../../src/domain/publication.js";
import { after, latest } from "../../src/domain/time.js";
import { readUnsettledAssignments } from "../../src/store/assignments.js";
import { readFact } from "../../src/store/facts.js";
import { readPublications } from "../../src/store/publications.js";
import { readNewestDrafts, readOpenTopics } from "../../src/store/topics.js";
import type { BotMessage } from "../../tests/doubles/telegram.js";
import type { PlatformName, Walk } from "./scene.js";
import { markIn, platformLabels, platformNames } from "./scene.js";

type Shown = { topic: number; platform: PlatformName; mark: string };

function markShownIn(lines: string[]): string | undefined {
  return markIn(lines.findLast((line) => /wrote mark/.test(line) && !line.startsWith("summary")) ?? "");
}

const PLATFORMS_LINE = new RegExp(`^(?=(?:(?:${Object.values(platformLabels).join("|")})(?: · )?)+$)`, "m");

/** A message of several texts has each under a line that names its platforms. */
function previewsIn({ text }: BotMessage): Shown[] {
  const topic = /^.*(?:[Pp]review|[Cc]orrection).*#(\d+)/.exec(text)?.[1];
  const parts = /^(?:Previews of|Correction to) #\d+\n/.test(text)
    ? text.split(PLATFORMS_LINE).slice(1)
    : [text];
  return parts.flatMap((part) => {
    const [heading = "", ...rest] = part.split("\n");
    const mark = markShownIn(rest);
    const named = platformNames.filter((name) => heading.includes(platformLabels[name]));
    return topic && mark ? named.map((platform) => ({ topic: Number(topic), platform, mark })) : [];
  });
}

/** A progress card's words for a platform that has no post, and for one that has. */
const SAYS_NOT_OUT = /^\S+ \w+ {2}(skipped|taken down|being prepared|ready for your tap|goes out at .*)$/;
const SAYS_OUT = /^✅|correction/;

/** Holds what the doubles show against what the owner saw and did. It asks the desk only whether a topic is stranded. */
export class Judge {
  readonly violations: string[] = [];
  /** Every preview so far, in the order of the chat. */
  readonly #shown: Shown[] = [];
  readonly #approved = new Set<string>();
  readonly #wasVisible = new Set<string>();
  #messagesRead = 0;
  #logsRead = 0;
  posts = 0;

  constructor(private readonly walk: Walk) {}

  #readChat(): void {
    const { messages } = this.walk.desk.owner;
    this.#shown.push(...messages.slice(this.#messagesRead).flatMap(previewsIn));
    this.#messagesRead = messages.length;
  }

  #lastShown(topic: number, platform: PlatformName): string | undefined {
    return this.#shown.findLast((one) => one.topic === topic && one.platform === platform)?.mark;
  }

  #topicOf(platform: PlatformName, mark: string): number | undefined {
    return this.#shown.find((one) => one.platform === platform && one.mark === mark)?.topic;
  }

  /** Call it before the desk hears the approval. A preview's button approves that text, and anything else the last one shown. */
  approve(topics: number[], on?: BotMessage, label = ""): void {
    this.#readChat();
    const shown = on ? previewsIn(on) : [];
    const named = shown.filter(({ platform }) => label.includes(platformLabels[platform]));
    const own = named.length > 0 || label.includes("all") ? named : shown;
    const texts =
      own.length > 0
        ? own
        : topics.flatMap((topic) =>
            platformNames.map((platform) => ({ platform, mark: this.#lastShown(topic, platform) })),
          );
    for (const { platform, mark } of texts) this.#approved.add(`${platform} ${mark}`);
  }

  #checkWhatWentLive(visible: Record<PlatformName, string[]>): void {
    const now = platformNames.flatMap((platform) =>
      visible[platform].map((mark) => ({ platform, mark, key: `${platform} ${mark}` })),
    );
    for (const { platform, mark, key } of now.filter((post) => !this.#wasVisible.has(post.key))) {
      const topic = this.#topicOf(platform, mark);
      this.posts += 1;
      if (topic === undefined) this.violations.push(`${key} is live, and was never shown`);
      else if (!this.#approved.has(key))
        this.violations.push(`${key} of #${topic} is live, and was never approved`);
      else if (this.#lastShown(topic, platform) !== mark && !this.#hasSaid(topic, "may say either text")) {
        this.violations.push(`${key} of #${topic} went live after a newer text was shown`);
      }
    }
    this.#wasVisible.clear();
    for (const { key } of now) this.#wasVisible.add(key);
  }

  #hasSaid(topic: number, words: string): boolean {
    return this.walk.desk.owner.messages.some(
      ({ text }) => text.includes(words) && new RegExp(`#${topic}\\b`).test(text),
    );
  }

  #checkChat(visible: Record<PlatformName, string[]>): void {
    for (const topic of new Set(this.#shown.map((one) => one.topic))) {
      const card = this.walk.desk.owner.messages.findLast(({ text }) =>
        new RegExp(`^#${topic} {2}(\\d+ of|no platform)`).test(text),
      );
      for (const platform of platformNames) {
        const { length } = visible[platform].filter((mark) => this.#topicOf(platform, mark) === topic);
        const line =
          card?.text.split("\n").find((one) => one.includes(` ${platformLabels[platform]}  `)) ?? "";
        const where = `#${topic} has ${length} live on ${platform}`;
        if (length > 1) this.violations.push(where);
        if (length === 0 ? SAYS_OUT.test(line) : line === "" || SAYS_NOT_OUT.test(line))
          this.violations.push(`${where}, and the chat says “${line}”`);
      }
    }
  }

  async #checkNothingIsStranded(): Promise<void> {
    const db = this.walk.desk.db();
    const topics = (await readOpenTopics(db)).filter(({ status }) => status !== "candidate");
    const ids = topics.map(({ id }) => id);
    const work = await readUnsettledAssignments(db);
    const publications = await readPublications(db, ids);
    const drafts = await readNewestDrafts(db, ids);
    const { pause } = await readFact(db, "desk", initialFacts);
    for (const { id, preparation } of topics) {
      // An interview or an outline is a question to the owner.
      if (preparation?.awaits) continue;
      const hasWork = (platform?: string) =>
        work.some(({ subject }) => subject.topic_id === id && (subject.platform ?? platform) === platform);
      const draft = drafts.find(({ topic_id }) => topic_id === id);
      const isDraftWithOwner =
        draft?.check.awaited.length === 0 && (draft.awaits_owner || !hasPassed(draft.check));
      const open = publications.filter(
        (one) => one.topic_id === id && isWanted(one) && one.state !== "success",
      );
      if (open.length === 0 && !hasWork()) this.violations.push(`#${id} is open with nothing to do`);
      for (const { platform, state, problem, held, due_at, waits_until } of open) {
        const isTimed =
          state === "queued" && latest("", due_at, waits_until) > after(this.walk.desk.clock(), -1);
        const waits =
          state === "ready" || problem || held || isTimed || (state === "pending" ? isDraftWithOwner : pause);
        if (!waits && !hasWork(platform))
          this.violations.push(`#${id} is ${state} on ${platform}, with no work and no question`);
      }
    }
  }

  /** While a request is held open, only what has gone live can be judged. */
  async check(): Promise<void> {
    this.#readChat();
    const { logs } = this.walk.desk;
    const errors = logs
      .slice(this.#logsRead)
      .filter((line) => /"level":50/.test(line) && !line.includes("worker threw"));
    this.violations.push(...errors.map((line) => `the desk logged ${line.slice(0, 700)}`));
    this.#logsRead = logs.length;
    const visible = this.walk.visible();
    this.#checkWhatWentLive(visible);
    if (this.walk.isHolding()) return;
    this.#checkChat(visible);
    await this.#checkNothingIsStranded();
  }
}
