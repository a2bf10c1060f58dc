import type { About } from "../../../src/domain/intent.js";
import { after, MINUTE } from "../../../src/domain/time.js";
import type { Turn } from "../turn.js";

/** For this long the owner's next plain message is the answer. After it, only a reply to the question is. */
const ANSWER_TIME = 15 * MINUTE;

export function expectAnswer(turn: Turn, about: About): void {
  turn.facts.asked = { about, until: after(turn.now, ANSWER_TIME) };
}

/** Asks for a text or a link. `copy` is offered for copying, to edit rather than retype. */
export function askFor(turn: Turn, about: About, key: string, copy?: string): void {
  expectAnswer(turn, about);
  const values = { id: String(about.topic_id), platform: about.platform ?? "" };
  turn.post(
    {
      kind: "notice",
      lines: [{ key, values }],
      copy,
      choices: [{ label: "never-mind", intent: { type: "never-mind" } }],
    },
    { about, card: "question" },
  );
}

/** What the owner was last asked, if a message now would still be its answer. */
export function openQuestion(turn: Turn): About | undefined {
  const { asked } = turn.records.facts;
  return asked && asked.until > turn.now ? asked.about : undefined;
}
