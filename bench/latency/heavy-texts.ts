import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { LONGEST_ARTICLE } from "../../src/domain/article.js";
import type { BotMessage } from "../../tests/doubles/telegram.js";
import { startProgram } from "../../tests/support/program.js";
import { startWorld } from "../../tests/support/world.js";
import { patiently, tapSteadily, targetToggle } from "./rounds.js";

/** Room is left for a title. */
const SIZE = LONGEST_ARTICLE - 100;

function filled(line: (number: number) => string): string {
  let text = "";
  for (let number = 0; text.length < SIZE; number += 1) text += line(number);
  return text.slice(0, SIZE);
}

/** What a Markdown parser, the number check and the search for secrets are slowest on. */
export const heavyTexts: Record<string, () => string> = {
  "closing brackets": () => "]".repeat(SIZE),
  "log lines": () =>
    filled(
      (number) =>
        `2026-03-01T09:00:00Z [worker_${number % 7}] INFO job ${randomBytes(16).toString("hex")} took ${number} ms\n`,
    ),
  "a table": () =>
    `| id | host | ms |\n|---|---|---|\n${filled((number) => `| ${number} | web-${number % 9} | ${number % 500} |\n`)}`,
  base64: () => randomBytes(SIZE).toString("base64").slice(0, SIZE),
};

const isReport = ({ buttons }: BotMessage) => buttons.some(({ text }) => /Publish|Check again/i.test(text));
const isEnd = ({ text }: BotMessage) => /previews? of #2|stopped on #2/i.test(text);

/**
 * Uploads the text, has it checked, and then has it made a draft for the folder and Notion, as far as the desk goes.
 * Gives the milliseconds of every tap meanwhile, and how it ended.
 */
export async function tapDuringText(text: string): Promise<{ times: number[]; ending: string }> {
  const world = await startWorld({ notion: true });
  const { owner } = world;
  const program = startProgram(["--home", world.home], world.env);
  try {
    const toggle = await targetToggle(world);
    let ending: string | undefined;

    async function handOver(): Promise<string> {
      const after = owner.messages.at(-1);
      owner.sendDocument("heavy.md", `# Heavy\n\n${text}`, { caption: "/check" });
      const report = await owner.waitFor(isReport, { after, ...patiently });
      if (!report.buttons.some(({ text }) => /Publish/i.test(text))) return "its check was refused";
      await owner.tap(report, /Publish/i);
      const end = await owner.waitFor(isEnd, { after: report, ...patiently });
      await sleep(2000);
      return /preview/i.test(end.text) ? "previewed" : "checked; its draft was refused";
    }

    const died = program.closed.then((code) => {
      throw new Error(
        `The desk ended with ${code ?? program.child.signalCode}:\n${program.output.stderr.slice(-3000)}`,
      );
    });
    const handedOver = Promise.race([handOver(), died])
      .then((how) => (ending = how))
      .finally(() => (ending ??= ""));
    const answers = await tapSteadily(toggle, () => ending === undefined);
    return { times: answers.map(({ ms }) => ms), ending: await handedOver };
  } finally {
    await program.stop("SIGKILL");
    await world.stop();
  }
}
