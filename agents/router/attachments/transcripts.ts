// The owner's own speech is heard as a plain message. What was heard is shown first, so that it can be corrected.
import type { Attached } from "../../../src/domain/attachment.js";
import type { Choice, Phrase } from "../../../src/domain/message.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import type { TalkEntryOf } from "../../../src/domain/talk.js";
import { after, MINUTE } from "../../../src/domain/time.js";
import { keyOfMessage } from "../core/items.js";
import { startRun } from "../core/runs.js";
import { noteTalk, recentTalk } from "../core/talk.js";
import type { Turn } from "../turn.js";

export type Transcript = TalkEntryOf<"transcript">;

/** After this long, "write the second one" may mean another topic than it did. */
const STILL_MEANT = 15 * MINUTE;

export function transcriptAt(turn: Turn, id: number | undefined): Transcript | undefined {
  return recentTalk(turn, "transcript").find((entry) => entry.id === id);
}

export function showTranscript(
  turn: Turn,
  { id, text, about, is_unused }: Transcript,
  heading: Phrase,
  lines: Phrase[],
  mode?: "update",
): void {
  const uses: Choice[] = [
    { label: "act-on-it", request: { type: "use-transcript", transcript_id: id } },
    { label: "keep-as-note", request: { type: "use-transcript", transcript_id: id, as_note: true } },
  ];
  const choices: Choice[] = [
    ...(is_unused ? uses : []),
    { label: "correct-transcript", request: { type: "correct-transcript", transcript_id: id } },
  ];
  turn.post(
    { kind: "reading", heading, text, is_spoken: true, lines, choices },
    {
      card: `transcript:${id}`,
      mode,
      silent: !is_unused,
      about: { topic_id: about?.topic_id, transcript_id: id },
    },
  );
}

/**
 * Treats a transcript as a message. It counts as the desk's request, so whatever needs consent is confirmed
 * first.
 */
export function hear(turn: Turn, { text, about }: Transcript): void {
  startRun(turn, [{ request: { type: "message", text, links: [], about, spoken: true }, by: "desk" }]);
}

export function takeSpeech(turn: Turn, { sent_at, about }: Attached, text: string, remarks: Phrase[]): void {
  const is_unused = after(sent_at, STILL_MEANT) < turn.now;
  const transcript = noteTalk(turn, {
    kind: "transcript",
    text,
    about,
    keys: [keyOfMessage(text)],
    is_unused,
    has_remarks: remarks.length > 0,
  }) as Transcript;
  showTranscript(
    turn,
    transcript,
    is_unused ? { key: "heard-late", values: { time: sent_at } } : { key: "heard" },
    remarks,
  );
  if (!is_unused) hear(turn, transcript);
}

export function useTranscript(turn: Turn, { transcript_id, as_note }: RequestOf<"use-transcript">): void {
  const unused = transcriptAt(turn, transcript_id);
  if (!unused?.is_unused) {
    turn.answer("out-of-date");
    return;
  }
  const transcript = { ...unused, is_unused: false };
  turn.talk.put(transcript);
  showTranscript(turn, transcript, { key: "heard" }, [], "update");
  if (as_note) startRun(turn, [{ request: { type: "note", text: transcript.text, links: [] }, by: "desk" }]);
  else hear(turn, transcript);
}
