import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { talkingDesk } from "./talking-desk.js";

export const CODE = "```sh\nfind-post --since 10m\n\nresend --ask\n```";
export const TABLE = "| Outcome | Next |\n|---|---|\n| Refused | Retry |\n| Unknown | Look |";

const NOTES = `## 2026-02-20 Three copies

The report went out three times after a time-out. A coin that never landed.

${CODE}

## 2026-02-24 The rule

I wrote the outcomes of a time-out down.

${TABLE}
`;

/** A desk with notes and an idea, which is topic 1. */
export async function deskWithIdea({ notes = NOTES, ...options } = {}) {
  const desk = await talkingDesk(options);
  async function follow(name: string, files: Record<string, string>, kind = ""): Promise<void> {
    const folder = join(desk.home, name);
    mkdirSync(folder, { recursive: true });
    for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, file), text);
    await desk.hear({ type: "follow", address: kind + folder });
  }
  await follow("notes", { "log.md": notes });
  await desk.say("/idea A time-out is not a failure");

  const tapYes = async () =>
    desk.tap(
      desk.owner.messages.findLast(({ buttons }) => buttons[0]?.text.startsWith("✅")),
      "✅",
    );
  return {
    ...desk,
    follow,
    tapYes,
    /** From the idea to the message with its first draft. */
    async write(length = 1600) {
      await desk.ask("Make it long", { do: "write", topic: [1], number: length });
      await desk.say("1. I was in a hurry.");
      return (await tapYes()).at(-1);
    },
    async revise(words: string, more = {}) {
      return (await desk.ask(words, { do: "revise", topic: [1], ...more })).at(-1);
    },
  };
}

export function fileIn(message): string {
  return String(message.document?.bytes ?? "");
}
