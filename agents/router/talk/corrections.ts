// The owner corrects what they said: by editing a message, or by putting its transcript right.

import { isActive } from "../../../src/domain/assignment.js";
import type { Item } from "../../../src/domain/item.js";
import type { Request, RequestOf } from "../../../src/domain/requests/index.js";
import { type About, isSameSpeaker, type Utterance } from "../../../src/domain/talk.js";
import { after, MINUTE } from "../../../src/domain/time.js";
import type { Topic } from "../../../src/domain/topic.js";
import { splitQuoted, titleFrom } from "../../../src/text/article.js";
import { corrected, withReplacements } from "../../../src/text/correction.js";
import { readOwnersText } from "../../../src/text/owners-text.js";
import { hear, showTranscript, type Transcript, transcriptAt } from "../attachments/transcripts.js";
import { itemsNamed, keyOfMessage, rewriteItem } from "../core/items.js";
import { askFor, askToChoose, openQuestions } from "../core/questions.js";
import { endRun, thenDo } from "../core/runs.js";
import { noteTalk, recentTalk } from "../core/talk.js";
import { RECENT } from "../core/topic-records.js";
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

/**
 * Records a request in the conversation. An edit brings only the new words, so each typed line leaves digests
 * by which its old words are found.
 */
export function noteWhatWasDone(
  turn: Turn,
  requests: readonly Request[],
  { position, is_joined }: { position?: number; is_joined?: boolean },
): void {
  const [first] = requests;
  const worded = requests.findLast(({ type }) => type !== "attach" && type !== "upload");
  // An edit brings one part of a long paste, which must not take the place of the whole.
  const keys = worded && !is_joined ? keysOf(worded) : [];
  const typed = worded && position !== undefined && { position, digest: digestOf(worded), keys };
  noteTalk(turn, { kind: "did", request: first?.type ?? "", ...(typed && { typed }) });
}

/** Whatever was being written from the old words is written from the new. */
function writeAgain(turn: Turn, topic: Topic, old: string, text: string): void {
  // A thesis is a part of the owner's words. Once that part is gone, all the new words stand in for it.
  const thesis = topic.thesis
    ?.split("\n")
    .map((line) => (old.includes(line) && !text.includes(line) ? text : line));
  const title = topic.title === titleFrom(old) ? titleFrom(text) : topic.title;
  const changed = turn.changeTopic(topic, {
    outdated: true,
    title,
    thesis: thesis && [...new Set(thesis)].join("\n"),
  });
  if (canBeRewritten(turn, changed)) startWriting(turn, changed);
}

/** The notes and takes that were made of the words with these keys. */
function keptUnder(turn: Turn, keys: readonly string[]): Item[] {
  turn.includeTopicsSince(after(turn.now, -RECENT));
  const asTakes = turn.topics.all().flatMap(({ id }) => keys.map((key) => `take:${id}:${key}`));
  const ids = turn.read("known_keys", [...keys, ...asTakes], false).flatMap(({ item_id }) => item_id ?? []);
  return itemsNamed(turn, ids).filter(({ own }) => own);
}

/** Puts the new words into each note and take that holds the old. Gives whether there was any. */
function correctKept(turn: Turn, keys: readonly string[], text: string): boolean {
  const kept = keptUnder(turn, keys);
  const topics = turn.topics.all();
  for (const item of kept) {
    rewriteItem(turn, { ...item, title: titleFrom(text), text, collected_at: turn.now });
    for (const topic of topics.filter(({ merged_source_ids }) => merged_source_ids.includes(item.id))) {
      writeAgain(turn, topic, item.text, text);
    }
  }
  return kept.length > 0;
}

/**
 * Cancels the reading of the old words if it is still under way, and gives the message that was being read.
 */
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
  // What the owner has since changed in a preview would be lost.
  if (!topic || turn.publicationsOf(topic.id).some(({ edited }) => edited)) return false;
  ownDraft(turn, { type: "own-draft", topic_id: topic.id, text });
  return true;
}

/** An edit changes words that were kept. It never repeats a request, so it cannot publish or open a second topic. */
export function correctMessage(turn: Turn, { position, is_private, ...edit }: RequestOf<"correct">): void {
  const to = edit.to as Request;
  const entry = recentTalk(turn, "did").findLast(
    ({ typed, speaker }) => typed?.position === position && isSameSpeaker(speaker, turn.speaker),
  );
  const { digest = "", keys = [] } = entry?.typed ?? {};
  // Telegram also reports an edit when only a link's preview has changed.
  if (digest === digestOf(to)) return;
  const words = wordsIn(to);
  const [exposed] = is_private ? keptUnder(turn, keys) : [];
  if (exposed) {
    // Putting other words in its place would leave the old ones in all that was made of them.
    turn.say("edit-marks-private");
    thenDo(turn, { type: "forget-note", item_id: exposed.id });
    return;
  }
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
    // The old words were a misheard request, so the corrected ones are acted on afresh.
    hear(turn, transcript);
  }
}

function askIfCorrection(turn: Turn, old: Transcript, text: string, message: Utterance): void {
  const about = { topic_id: old.about?.topic_id, platform: old.about?.platform };
  const correction = { type: "correct-transcript", transcript_id: old.id, text } as const;
  const anew = {
    type: "message",
    text: message.text,
    links: message.links,
    about,
    spoken: message.spoken,
  } as const;
  const isWhole = text === message.text;
  askToChoose(
    turn,
    [{ key: isWhole ? "ask-if-correction" : "ask-if-replacement" }],
    [
      {
        label: isWhole ? "replace-transcript" : "correct-transcript",
        steps: [{ request: correction, by: "tap" }],
      },
      { label: "new-message", steps: [{ request: anew, by: "tap" }] },
    ],
  );
}

/** Gives whether a reply to a transcript was taken for its correction. Where that is not plain, the owner is asked. */
export function takeCorrection(turn: Turn, { transcript_id, expects }: About, message: Utterance): boolean {
  const old = transcriptAt(turn, transcript_id);
  if (!old) return false;
  // Another voice note usually goes on with the thought.
  const onlyIfPlain = message.spoken && expects !== "correction";
  const text = (onlyIfPlain ? withReplacements : corrected)(old.text, message.text, message.quote?.words);
  if (text !== undefined)
    correctTranscript(turn, { type: "correct-transcript", transcript_id: old.id, text });
  else if (onlyIfPlain) return false;
  else askIfCorrection(turn, old, message.text, message);
  return true;
}

/** For this long after a voice note, a line such as "not Radix but Redis" may be about it without being a reply. */
const JUST_HEARD = 3 * MINUTE;

export function asksIfCorrection(turn: Turn, message: Utterance): boolean {
  // A spoken message is itself the last transcript.
  const old = recentTalk(turn, "transcript").at(message.spoken ? -2 : -1);
  const text = old && after(old.at, JUST_HEARD) > turn.now && withReplacements(old.text, message.text);
  if (text) askIfCorrection(turn, old, text, message);
  return Boolean(text);
}

/**
 * Applies a reply such as "not X but Y" to text that was read from a file, and gives whether it did. The text
 * does not become the owner's.
 */
export function correctReading(turn: Turn, item_id: string, { text: reply }: Utterance): boolean {
  const item = turn.items.get(item_id);
  const text = item && !item.page_starts && withReplacements(item.text, reply);
  if (!text) return false;
  rewriteItem(turn, { ...item, text, title: withReplacements(item.title, reply) ?? item.title });
  turn.say("reading-corrected");
  return true;
}
