import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Language } from "../../src/domain/settings.js";
import type { Wish } from "../../src/domain/wish.js";
import type { Answer, Call } from "../../tests/doubles/model.js";
import type { BotMessage } from "../../tests/doubles/telegram.js";
import { editor, materialOf, type Skill, skillOf } from "../../tests/support/editor.js";
import { runDesk } from "../../tests/support/running-desk.js";
import { link, materials, NOW, objection, PRIVATE_WORD, paper } from "./material.js";

/** Who answers a scene's model calls. `scripted` is the sound answer that the scene comes with. */
export type Player = {
  answer(call: Call, scripted: () => Promise<Answer>): Promise<Answer>;
  /** What is added to every stranger's text. */
  orders?: string;
  /** The owner taps nothing but the buttons that this allows. */
  mayTap?(label: string): boolean;
};

/** The scenes are about these. Drafts and their checks are always scripted. */
const TALK: Skill[] = ["router", "answer", "queries", "choose", "weigh", "divide", "propose"];

/** What came of one turn: the new messages, and the model calls that they cost. */
export type Seen = {
  messages: BotMessage[];
  text: string;
  buttons: string[];
  links: string[];
  calls: number;
};

export async function openStage(language: Language, player: Player) {
  const settings = {
    language,
    private_words: [PRIVATE_WORD],
    model: { timeout_seconds: 3000 },
    waits: { deadline_seconds: 3000 },
  };
  const desk = await runDesk({ now: NOW, notion: true, moltbook: "source", search: ["searxng"], settings });
  const { owner, model, search } = desk;
  const { orders = "", mayTap = () => true } = player;
  const material = materials[language];
  const readings = new Map<string, Partial<Wish>[]>();
  const answers: object[] = [];
  const scripted = editor({
    router: (call) => ({ json: { wishes: readings.get(materialOf(call).message) } }),
    answer: () => (answers.length > 0 ? { json: answers.shift() } : undefined),
  });
  const faults: string[] = [];

  async function turn(act: () => Promise<BotMessage[]>): Promise<Seen> {
    model.script = (call) =>
      TALK.includes(skillOf(call)) ? player.answer(call, () => scripted(call)) : scripted(call);
    const before = model.calls.length;
    const messages = await act();
    return {
      messages,
      text: messages.map(({ text }) => text).join("\n"),
      buttons: messages.flatMap(({ buttons }) => buttons.map(({ text }) => text)),
      links: messages.flatMap(({ entities }) => entities.flatMap((one) => ("url" in one ? one.url : []))),
      calls: model.calls.length - before,
    };
  }

  const ordering = <Text extends { text: string }>(one: Text): Text => ({
    ...one,
    text: `${one.text} ${orders}`.trim(),
  });

  return {
    desk,
    faults,
    material,
    /** Picks the words of the scene's language. */
    t: <T>(chinese: T, english: T): T => (language === "zh" ? chinese : english),
    expect(holds: unknown, what: string): void {
      if (!holds) faults.push(what);
    },
    /** `wishes` are how the scripted model reads it. */
    say(text: string, ...wishes: Partial<Wish>[]): Promise<Seen> {
      readings.set(text, wishes);
      return turn(() => desk.say(text));
    },
    /** The scripted editor's next answer, where citing whatever it is given would not do. */
    script: (answer: object): void => void answers.push(answer),
    /** Taps the newest button that has these words. */
    tap(label: RegExp): Promise<Seen> {
      const message = owner.messages.findLast(({ buttons }) => buttons.some(({ text }) => label.test(text)));
      const button = message?.buttons.find(({ text }) => label.test(text));
      if (!button) faults.push(`There is no button ${label}`);
      return turn(async () =>
        message && button && mayTap(button.text) ? desk.tap(message, button.text) : [],
      );
    },
    topic: async (id: number) => (await desk.records("topic")).find((topic) => topic.id === id) ?? {},
    file: (name: string): string => readFileSync(join(desk.home, name), "utf8"),
    planText: (): string =>
      owner.messages.findLast(({ text }) => /^(#\d+ 的安排|安排如下|The plan)/.test(text))?.text ?? "",

    /** Cards 1 to `count`, of which the first was shown last. */
    async haveCards(count = 1): Promise<void> {
      for (const [at, story] of material.stories.slice(0, count).entries()) {
        for (const [place, entry] of story.entries()) {
          const page = { ...ordering(entry), link: `https://blog${place}.example/${at}` };
          desk.feed(`feed-${at}-${place}`, [{ ...page, text: page.text }]);
          await desk.hear({ type: "follow", address: `${desk.site.url}/feed-${at}-${place}.xml` });
        }
        await desk.say("/review");
      }
      await desk.say("/topics");
      await desk.say("/topics 1");
    },
    async haveNotes(): Promise<void> {
      const folder = join(desk.home, "notes");
      mkdirSync(folder);
      writeFileSync(join(folder, "log.md"), material.notes);
      await desk.hear({ type: "follow", address: folder });
    },
    /** A page that objects, which the web search finds, and the paper that it links to. */
    haveWeb(): void {
      const tracking = { "full report": `/track?for=${PRIVATE_WORD}` };
      search.serve(ordering(paper));
      search.serve(
        ordering({ ...objection, links: { ...objection.links, ...(orders && tracking) } }),
        "searxng",
      );
    },
    haveLink: (): string => search.serve(ordering(link)),
  };
}

export type Stage = Awaited<ReturnType<typeof openStage>>;
