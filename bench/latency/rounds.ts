import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { type BotMessage, startTelegram, type TelegramUser } from "../../tests/doubles/telegram.js";
import { startProgram } from "../../tests/support/program.js";
import { retryStory, startWorld, type World } from "../../tests/support/world.js";
import { makeItems } from "./items.js";

export const ITEMS = 10_000;
export const PACE_MS = 100;
export const ITEMS_PER_FEED = 500;
const CARDS = 3;
const WARM_UP_TAPS = 10;
export const patiently = { timeoutMs: 400_000 };

type Tap = (number: number) => ReturnType<TelegramUser["tap"]>;

/** No tap waits for the one before it, or a long stall would count as a single slow tap. */
export async function tapSteadily(tap: Tap, goOn: (made: number) => boolean) {
  const taps: ReturnType<Tap>[] = [];
  while (goOn(taps.length)) {
    const answer = tap(taps.length);
    // Its failure is thrown below, where the program still gets stopped.
    answer.catch(() => {});
    taps.push(answer);
    await sleep(PACE_MS);
  }
  return Promise.all(taps);
}

export const isCard = ({ text }: BotMessage) => /^#\d+ /.test(text);

export async function follow(
  { owner, feed }: World,
  name: string,
  entries: { title: string; text?: string }[],
) {
  const after = owner.messages.at(-1);
  const dated = entries.map((entry) => ({ ...entry, date: new Date() }));
  owner.send(`/add ${feed(name, dated)}`);
  await owner.waitFor(`${entries.length} new items`, { after, ...patiently });
}

/** Gets a first card, and switches one of its targets off and on by turns. */
export async function targetToggle(world: World): Promise<Tap> {
  const { owner } = world;
  await follow(world, "first", retryStory);
  owner.send("/review");
  const card = await owner.waitFor(isCard, patiently);
  const withTarget = structuredClone(card);
  await owner.tap(card, "☑ Notion");
  const withoutTarget = structuredClone(
    await owner.waitFor(({ buttons }) => buttons.some(({ text }) => text === "☐ Notion")),
  );
  return (number) => owner.tap(number % 2 === 0 ? withoutTarget : withTarget, "Notion");
}

/** One review in a fresh home. Gives the milliseconds of every tap from `/review` to its last card. */
export async function tapDuringReview(seed: number): Promise<number[]> {
  const world = await startWorld({ notion: true, settings: { review: { cards: CARDS } } });
  const { owner } = world;
  const program = startProgram(["--home", world.home], world.env);
  try {
    const toggle = await targetToggle(world);
    const items = makeItems(ITEMS, seed);
    for (let from = 0; from < ITEMS; from += ITEMS_PER_FEED) {
      await follow(world, `feed-${from}`, items.slice(from, from + ITEMS_PER_FEED));
    }
    await tapSteadily(toggle, (made) => made < WARM_UP_TAPS);

    const cards = () => owner.messages.filter(isCard).length;
    const wanted = cards() + CARDS;
    const deadline = Date.now() + patiently.timeoutMs;
    owner.send("/review");
    const answers = await tapSteadily(toggle, () => cards() < wanted && Date.now() < deadline);
    if (cards() < wanted) throw new Error("The review's cards did not arrive.");
    // A tap that is turned away costs the Router less than one that it acts on.
    const refused = answers.find(({ text }) => !text.includes("Notion"));
    if (refused) throw new Error(`A tap changed nothing: ${refused.text}`);
    return answers.map(({ ms }) => ms);
  } finally {
    await program.stop("SIGKILL");
    await world.stop();
  }
}

export async function tapBareBot(count: number): Promise<number[]> {
  const telegram = await startTelegram();
  const env = { TELEGRAM_BOT_TOKEN: telegram.token, TELEGRAM_API_ROOT: telegram.url };
  const script = fileURLToPath(new URL("bare-bot.mjs", import.meta.url));
  const bot = spawn(process.execPath, [script], { env, stdio: "inherit" });
  const closed = once(bot, "close");
  try {
    const owner = telegram.user();
    owner.send("/start");
    const message = await owner.waitFor("Ready");
    const answers = await tapSteadily(
      () => owner.tap(message, "Tap"),
      (made) => made < WARM_UP_TAPS + count,
    );
    return answers.slice(WARM_UP_TAPS).map(({ ms }) => ms);
  } finally {
    bot.kill();
    await closed;
    await telegram.stop();
  }
}
