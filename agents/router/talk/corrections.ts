// The owner corrects what they said: by editing a message, or by putting its transcript right.
import { isActive } from "../../../src/domain/assignment.js";
import type { Request, RequestOf } from "../../../src/domain/requests/index.js";
import type { Utterance } from "../../../src/domain/talk.js";
import { isSameSpeaker } from "../../../src/domain/talk.js";
import type { Topic } from "../../../src/domain/topic.js";
import { splitQuoted, titleFrom } from "../../../src/text/article.js";
import { corrected } from "../../../src/text/correction.js";
import { readOwnersText } from "../../../src/text/owners-text.js";
import { hear, showTranscript, transcriptAt } from "../attachments/transcripts.js";
import { itemsNamed, keyOfMessage, rewriteItem } from "../core/items.js";
import { askFor, askToChoose, openQuestions } from "../core/questions.js";
import { endRun, thenDo } from "../core/runs.js";
import { noteTalk, recentTalk } from "../core/talk.js";
import { ownDraft } from "../drafts/own-text.js";
import type { Turn } from "../turn.js";
import { canBeRewritten, startWriting } from "../writing/revising.js";

/** The owner's words in a request, as the desk would have kept them. */
function wordsIn(request: Request): string | undefined {
  if (request.type === "message" && request.forward) return undefined;
  if (request.type === "message" || request.type === "note") return splitQuoted(request.text).text;
  if (request.type === "own-post" || request.type === "own-draft") return readOwnersText(request.text).body;
  return request.type === "write" ? request.take : undefined;
}

function digestOf(request: Request): string {
  return keyOfMessage("text" in request ? `${request.type} ${request.text}` : JSON.stringify(request));
}

function keysOf(request: Request): string[] {
  const words = wordsIn(request);
  return words ? [keyOfMessage(words)] : [];
}

/** An edit brings only the new words, so each typed line leaves digests by which its old ones are found. */
export function noteWhatWasDone(
  turn: Turn,
  requests: readonly Request[],
  position: number | undefined,
): void {
  const [first] = requests;
  const worded = requests.findLast(({ type }) => type !== "attach" && type !== "upload");
  const typed = worded &&
    position !== undefined && { position, digest: digestOf(worded), keys: keysOf(worded) };
  noteTalk(turn, { kind: "did", request: first?.type ?? "", ...(typed && { typed }) });
}

/** Whatever was being written from the old words is written from the new. */
function writeAgain(turn: Turn, topic: Topic, old: string, text: string): void {
  const changed = turn.changeTopic(topic, { outdated: true, ...(topic.thesis === old && { thesis: text }) });
  if (canBeRewritten(turn, changed)) startWriting(turn, changed);
}

/** Puts the new words into each note and take that holds the old. Gives whether there was any. */
function correctKept(turn: Turn, keys: readonly string[], text: string): boolean {
  const topics = turn.topics.all();
  const asTakes = topics.flatMap(({ id }) => keys.map((key) => `take:${id}:${key}`));
  const ids = turn.read("known_keys", [...keys, ...asTakes], false).flatMap(({ item_id }) => item_id ?? []);
  const kept = itemsNamed(turn, ids).filter(({ own }) => own);
  for (const item of kept) {
    rewriteItem(turn, { ...item, title: titleFrom(text), text, collected_at: turn.now });
    for (const topic of topics.filter(({ merged_source_ids }) => merged_source_ids.includes(item.id))) {
      writeAgain(turn, topic, item.text, text);
    }
  }
  return kept.length > 0;
}

/** Nothing has come of the old words yet if they are still being read. Gives what was being read. */
function stopUnderstanding(turn: Turn, keys: readonly string[]) {
  const work = turn
    .unsettled({})
    .filter(isActive)
    .find(({ subject: { heard } }) => heard && keys.includes(keyOfMessage(heard.text)));
  if (work) turn.cancel([work]);
  return work?.subject.heard;
}

function correctOwnText(turn: Turn, keys: readonly string[], text: string): boolean {
  const isOfOldWords = ({ id }: Topic): boolean =>
    keys.includes(keyOfMessage(turn.drafts.get(id)?.own_text ?? ""));
  const topic = turn.topics.all().findLast(isOfOldWords);
  if (topic) ownDraft(turn, { type: "own-draft", topic_id: topic.id, text });
  return topic !== undefined;
}

/** An edit changes words that were kept. It never repeats a request, so it cannot publish or open a second topic. */
export function correctMessage(turn: Turn, { position, ...edit }: RequestOf<"correct">): void {
  const to = edit.to as Request;
  const entry = recentTalk(turn, "did").findLast(
    ({ typed, speaker }) => typed?.position === position && isSameSpeaker(speaker, turn.speaker),
  );
  const { digest = "", keys = [] } = entry?.typed ?? {};
  // Telegram also reports an edit when only a link's preview has changed.
  if (digest === digestOf(to)) return;
  const words = wordsIn(to);
  if (to.type === "message" && words && stopUnderstanding(turn, keys)) {
    thenDo(turn, { ...to, when: undefined });
  } else if ((to.type === "own-post" || to.type === "own-draft") && correctOwnText(turn, keys, to.text)) {
    // Its new previews are the answer.
  } else if (words && correctKept(turn, keys, words)) {
    turn.say("words-corrected");
  } else {
    turn.say("edit-changed-nothing");
    return;
  }
  if (entry)
    turn.talk.put({ ...entry, typed: { position, digest: digestOf(to), keys: [...keys, ...keysOf(to)] } });
}

export function correctTranscript(
  turn: Turn,
  { transcript_id, text }: RequestOf<"correct-transcript">,
): void {
  const old = transcriptAt(turn, transcript_id);
  if (!old) {
    turn.answer("transcript-gone");
    return;
  }
  if (text === undefined) {
    askFor(turn, { transcript_id, expects: "correction" }, "ask-correction", old.text);
    return;
  }
  for (const run of openQuestions(turn)) {
    if (run.waits.question.typed?.about.transcript_id === transcript_id) endRun(turn, run);
  }
  const transcript = { ...old, text, keys: [...old.keys, keyOfMessage(text)] };
  turn.talk.put(transcript);
  showTranscript(turn, transcript, { key: "heard-corrected" }, [], "update");
  if (text === old.text || old.is_unused) {
    turn.answer("transcript-corrected");
  } else if (!stopUnderstanding(turn, old.keys) && correctKept(turn, old.keys, text)) {
    turn.answer("words-corrected");
  } else {
    // It was a request, and what was misheard is not what the owner asked for.
    hear(turn, transcript);
  }
}

/** A typed reply to a transcript. One that does not plainly correct it may be a new message, so the owner is asked. */
export function takeCorrection(turn: Turn, transcript_id: number, { text, links, quote }: Utterance): void {
  const old = transcriptAt(turn, transcript_id);
  const whole = old ? corrected(old.text, text, quote?.words) : text;
  if (whole !== undefined) {
    correctTranscript(turn, { type: "correct-transcript", transcript_id, text: whole });
    return;
  }
  const about = { topic_id: old?.about?.topic_id, platform: old?.about?.platform };
  askToChoose(
    turn,
    [{ key: "ask-if-correction" }],
    [
      {
        label: "replace-transcript",
        steps: [{ request: { type: "correct-transcript", transcript_id, text }, by: "tap" }],
      },
      { label: "new-message", steps: [{ request: { type: "message", text, links, about }, by: "tap" }] },
    ],
  );
}
