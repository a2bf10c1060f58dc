import { setTimeout as sleep } from "node:timers/promises";
import { readNextMessage } from "../../src/store/outbox.js";
import type { Request } from "../../tests/doubles/server.js";
import { materialOf, soundAnswers } from "../../tests/support/editor.js";
import { runDesk } from "../../tests/support/running-desk.js";

export const platformLabels = { notion: "Notion", moltbook: "Moltbook", folder: "Folder" };
export type PlatformName = keyof typeof platformLabels;
export const platformNames = Object.keys(platformLabels) as PlatformName[];

/** Every text bears a mark of its own, by which it is known in the chat and on the platforms. */
export function markIn(text: string): string | undefined {
  return /\bmark[a-j]+\b/.exec(text)?.[0];
}

export const isWrite = ({ method, path }: Request) => method !== "GET" && !path.endsWith("/query");

/** A desk with three platforms, and the means to make things go wrong around it. */
export async function openWalk() {
  let marks = 0;
  const trouble = { isModelDown: false, wishes: [] as object[] };
  const newMark = () => `mark${String(++marks).replace(/\d/g, (digit) => "abcdefghij"[Number(digit)])}`;
  const unlessDown = (answer) => (call) =>
    trouble.isModelDown ? { status: 503, body: "Down" } : { json: answer(call) };
  const adapt = unlessDown(() => {
    const mark = newMark();
    return { title: `On ${mark}`, body: `The desk wrote ${mark} for its readers.`, slug: mark };
  });
  const desk = await runDesk({
    now: new Date().toISOString(),
    notion: true,
    moltbook: true,
    settings: {
      moltbook: { interval_seconds: 0 },
      schedule: { retrospective: "never" },
      waits: { retry_seconds: [0], look_seconds: [0, 200], late_look_seconds: [3600], paste_seconds: 0 },
    },
    model: {
      router: unlessDown(() => ({ wishes: trouble.wishes })),
      write: unlessDown(soundAnswers.write),
      // A long piece's preview shows its title and not its words, so both bear the mark.
      outline: unlessDown((call) => ({
        ...soundAnswers.outline(call),
        title: `The desk wrote ${newMark()}`,
      })),
      section: unlessDown((call) => {
        const section = soundAnswers.section(call);
        return { ...section, text: `On ${markIn(materialOf(call).title)}. ${section.text}` };
      }),
      grounding: unlessDown(soundAnswers.grounding),
      challenge: unlessDown(soundAnswers.challenge),
      ...Object.fromEntries(platformNames.map((name) => [name, adapt])),
    },
  });
  // Until the owner has written, nothing can be delivered, and a walk that opens with a jump in time would wait for ever.
  await desk.say("/help");
  let release: (() => void) | undefined;
  let onHeld = () => {};

  /** With a request held open the desk is never idle, so it gets a moment to answer instead. */
  async function settle(update?: { update_id: number }): Promise<void> {
    if (!release)
      await Promise.race([
        desk.settle(update),
        new Promise<void>((resolve) => {
          onHeld = resolve;
        }),
      ]);
    if (!release) return;
    await desk.polled(update);
    do await sleep(25);
    while (desk.router().isBusy() || (await readNextMessage(desk.db(), desk.clock())));
  }

  return {
    desk,
    trouble,
    newMark,
    settle,
    isHolding: () => release !== undefined,
    hold(server, when: "before" | "after") {
      const wait = () =>
        release
          ? undefined
          : new Promise<void>((resolve) => {
              release = resolve;
              onHeld();
            });
      server.fail({ match: isWrite, when, do: wait });
    },
    release() {
      release?.();
      release = undefined;
    },
    /** The marks of the posts that readers can see. */
    visible(): Record<PlatformName, string[]> {
      const pages = desk.notion.pages.filter(({ properties }) => properties.status === "Published");
      const posts = desk.moltbook.ownPosts.filter(({ deleted, status }) => !deleted && status === "verified");
      const files = desk.published().map((file) => file.split(/^---$/m)[2] ?? "");
      const marksOf = (texts: string[]) => texts.flatMap((text) => markIn(text) ?? []);
      return {
        notion: marksOf(pages.map((page) => page.text())),
        moltbook: marksOf(posts.map(({ content }) => content)),
        folder: marksOf(files),
      };
    },
  };
}

export type Walk = Awaited<ReturnType<typeof openWalk>>;
