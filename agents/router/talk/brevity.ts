// Every message costs the owner attention, so a turn's small remarks are put together before they leave.
import type { Envelope, Phrase } from "../../../src/domain/message.js";
import type { Key } from "../../../src/domain/words.js";
import { showTranscript } from "../attachments/transcripts.js";
import { recentTalk } from "../core/talk.js";
import type { Turn } from "../turn.js";

/** The lines that only say that work has begun. */
const ON_ITS_WAY: Key[] = ["handed-over", "plan-changed", "adapting"];

/** The lines of a message that is nothing but lines: it has no buttons, and no reply or edit can refer to it. */
function plainLines({ message, card, about }: Envelope): Phrase[] | undefined {
  if (message.kind !== "notice" || card || about) return undefined;
  const { lines, choices = [], blocks = [], copy } = message;
  return choices.length === 0 && blocks.length === 0 && !copy ? lines : undefined;
}

function isNews({ mode }: Envelope): boolean {
  return mode !== "refresh";
}

function joinPlainNotices(turn: Turn): void {
  const kept: Envelope[] = [];
  for (const envelope of turn.out.messages) {
    const last = kept.findLast(isNews);
    const [earlier, lines] = [last && plainLines(last), plainLines(envelope)];
    if (last && earlier && lines) {
      last.message = { kind: "notice", lines: [...earlier, ...lines] };
      last.silent &&= envelope.silent;
    } else {
      kept.push(envelope);
    }
  }
  turn.out.messages = kept;
}

/** Who has the work that a voice note asked for is written under its transcript, while that ends the chat. */
function addToTranscript(turn: Turn): void {
  const notice = turn.out.messages.find(isNews);
  const lines = notice && plainLines(notice);
  if (!lines?.some(({ key }) => ON_ITS_WAY.includes(key))) return;
  const transcript = recentTalk(turn, "transcript").at(-1);
  if (!transcript || transcript.has_remarks) return;
  const since = [...recentTalk(turn, "told"), ...recentTalk(turn, "did")].filter(
    ({ id }) => id > transcript.id,
  );
  // The one entry is the transcript's own message.
  if (since.length !== 1) return;
  turn.out.messages = turn.out.messages.filter((envelope) => envelope !== notice);
  showTranscript(turn, transcript, { key: "heard" }, lines, "update");
}

export function spareMessages(turn: Turn): void {
  joinPlainNotices(turn);
  addToTranscript(turn);
}
