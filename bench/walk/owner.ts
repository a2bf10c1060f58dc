import { after } from "../../src/domain/time.js";
import { notionError } from "../../tests/doubles/notion.js";
import type { BotMessage } from "../../tests/doubles/telegram.js";
import type { Random } from "../random.js";
import type { Judge } from "./judge.js";
import type { Walk } from "./scene.js";
import { isWrite } from "./scene.js";

/** The owner keeps to the latest few topics. */
const TOPICS_IN_MIND = 4;
const APPROVES = /^✅ (Publish|Yes|Correct|Folder|Notion|Moltbook)|Send|\d\d:\d\d/;
const SUBJECTS = "apples bridges comets deserts engines forests glaciers harbours islands jungles".split(" ");

type Button = { message: BotMessage; seen: BotMessage; label: string; data: string };

/** An impatient owner, and a world that does not help. Each move gives a line for the story. */
export function movesOf(walk: Walk, judge: Judge, random: Random) {
  const { desk, trouble } = walk;
  const { owner } = desk;
  const oneOf = <T>(choices: readonly T[]): T => choices[Math.floor(random() * choices.length)];
  /** Every button that was ever on the screen, also those that have since been taken off it. */
  const buttons = new Map<string, Button>();
  let lastTopic = 1;
  let notes = 0;

  function look(): void {
    for (const message of owner.messages) {
      lastTopic = Math.max(lastTopic, Number(/#(\d+)/.exec(message.text)?.[1] ?? 0));
      for (const { text: label, data } of message.buttons) {
        if (data && !buttons.has(`${message.id} ${data}`))
          buttons.set(`${message.id} ${data}`, { message, seen: { ...message }, label, data });
      }
    }
  }

  const topic = () => Math.max(1, lastTopic - Math.floor(random() ** 2 * TOPICS_IN_MIND));
  const platform = () => oneOf(["notion", "notion", "folder", "moltbook"]);
  const newText = (mark = walk.newMark()) => `# On ${mark}\n\nThe owner wrote ${mark} by hand.`;

  async function type(line: string): Promise<string> {
    await walk.settle(owner.send(line));
    return line.replaceAll("\n", " ");
  }

  async function press(choices: Button[]): Promise<string> {
    const button = oneOf(choices);
    if (!button) return "finds no button";
    const { message, seen, label, data } = button;
    if (APPROVES.test(label))
      judge.approve(
        Array.from(seen.text.matchAll(/#(\d+)/g), ([, id]) => Number(id)),
        seen,
        label,
      );
    await walk.settle(owner.press(message, data));
    return `taps “${label}” on message ${message.id}`;
  }

  const onScreen = () =>
    [...buttons.values()].filter(({ message, data }) => message.buttons.some((one) => one.data === data));

  function publish(): Promise<string> {
    const id = topic();
    judge.approve([id]);
    return type(`/publish ${id} ${oneOf(["", "", platform(), "now", "in 2 hours"])}`);
  }

  async function takeDown(): Promise<string> {
    const line = await type(`/withdraw ${topic()} ${platform()}`);
    look();
    return `${line}, ${await press(
      onScreen()
        .filter(({ label }) => label === "✅ Take it down")
        .slice(-1),
    )}`;
  }

  async function review(): Promise<string> {
    const subject = `${SUBJECTS[notes % SUBJECTS.length]}${notes++}`;
    await type(`/note My ${subject} broke down twice, and ${subject} taught me to look before I retry.`);
    return type("/review");
  }

  function talk(): Promise<string> {
    const wish = () => ({
      do: oneOf([
        "publish",
        "revise",
        "revise",
        "undo",
        "shelve",
        "retry",
        "cancel",
        "targets",
        "take-down",
        "unschedule",
        "write",
      ]),
      topic: random() < 0.9 ? [topic()] : [],
      platforms: random() < 0.5 ? [platform()] : [],
    });
    trouble.wishes = random() < 0.7 ? [wish()] : [wish(), wish()];
    // An open Edit takes these words as its text, so they bear a mark too.
    return type(`Do it. The owner wrote ${walk.newMark()} by hand.`).then(
      (line) => `${line}: ${JSON.stringify(trouble.wishes)}`,
    );
  }

  async function fail(): Promise<string> {
    const [when, status, times] = [oneOf(["before", "after"] as const), oneOf([502, 504]), oneOf([1, 1, 3])];
    const name = oneOf(["notion", "notion", "moltbook"] as const);
    const isRefusal = name === "notion" && when === "before" && random() < 0.3;
    desk[name].fail({
      match: isWrite,
      when,
      times,
      do: isRefusal ? notionError(400, "validation_error") : { status, body: "No" },
    });
    return `${name} will ${isRefusal ? "refuse" : `fail ${when}`} ${times} writes`;
  }

  async function hold(): Promise<string> {
    const [name, when] = [
      oneOf(["notion", "notion", "moltbook"] as const),
      oneOf(["before", "after"] as const),
    ];
    walk.hold(desk[name], when);
    return `${name} will hold a write open ${when} it takes effect`;
  }

  async function release(): Promise<string> {
    walk.release();
    await walk.settle();
    return "what was held goes on";
  }

  async function jump(): Promise<string> {
    const seconds = oneOf([240, 240, 3600, 3 * 3600, 86_400, 4 * 86_400]);
    desk.setClock(after(desk.clock(), seconds));
    desk.router().tick();
    await walk.settle();
    await release();
    return `${seconds} s pass`;
  }

  async function restart(): Promise<string> {
    await desk.stop();
    walk.release();
    await desk.start();
    await walk.settle();
    return "the desk restarts";
  }

  async function toggleModel(): Promise<string> {
    trouble.isModelDown = !trouble.isModelDown && random() < 0.5;
    return `the model is ${trouble.isModelDown ? "down" : "up"}`;
  }

  const weighted: [number, () => Promise<string>][] = [
    [22, () => press(onScreen().slice(-12))],
    [8, () => press([...buttons.values()].slice(-80))],
    [12, publish],
    [4, () => type(`/post ${newText()}`)],
    [7, () => type(`/edit ${topic()} ${platform()} ${newText()}`)],
    [2, () => type(`/draft ${topic()} ${newText()}`)],
    [
      2,
      () => {
        trouble.wishes = [{ do: "chat" }];
        return type(newText());
      },
    ],
    [5, takeDown],
    [5, () => type(`/drop ${topic()} ${platform()}`)],
    [5, () => type(`/also ${topic()} ${platform()}`)],
    [4, () => type(oneOf([`/cancel ${topic()}`, "/cancel", `/reject ${topic()}`]))],
    [4, () => type(oneOf([`/retry ${topic()}`, `/topics ${topic()}`, `/approve ${topic()}`]))],
    [3, () => type(oneOf(["/pause", "/resume", "/resume", "/resume"]))],
    [2, review],
    [4, talk],
    [4, fail],
    [4, hold],
    [3, jump],
    [1, restart],
    [2, toggleModel],
  ];
  const deck = weighted.flatMap(([weight, move]) => Array(weight).fill(move));

  return (): Promise<string> => {
    look();
    return walk.isHolding() && random() < 0.3 ? release() : oneOf(deck)();
  };
}
