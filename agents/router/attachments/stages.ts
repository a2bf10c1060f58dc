import type { Assignment } from "../../../src/domain/assignment.js";
import { type Attached, senseFor } from "../../../src/domain/attachment.js";
import type { Block } from "../../../src/domain/block.js";
import type { Output } from "../../../src/domain/jobs.js";
import type { Phrase } from "../../../src/domain/message.js";
import type { BlockCode } from "../../../src/domain/words.js";
import { itemOfMessage } from "../core/items.js";
import { give } from "../sources/handed-over.js";
import type { Stage, Turn } from "../turn.js";
import { takeDocument } from "./documents.js";
import { keepAsMaterial } from "./material.js";
import { disclosure, holdUntilSetUp } from "./senses.js";
import { takeSpeech } from "./transcripts.js";
import { deleteFiles, goOnWithCaption } from "./unread.js";

const NOT_SET_UP: BlockCode[] = ["speech-none", "sight-none", "sight-blind"];
/** The fault is the file's, so trying it again would change nothing. */
const FAULTS_OF_THE_FILE: BlockCode[] = [
  "audio-damaged",
  "audio-silent",
  "audio-too-long",
  "picture-damaged",
  "source-too-big",
];

function attachedTo(turn: Turn, { subject: { attached } }: Assignment): Attached {
  if (!attached) throw new Error("No files came with the assignment");
  turn.speaker = attached.speaker;
  return attached;
}

function takeText(turn: Turn, attached: Attached, { text, remarks }: Output<"transcribe">): void {
  // The provider has received the whole file, so the usual remark, that no model has seen the private part,
  // would be untrue.
  const leftOut = remarks.map(
    (key): Phrase => ({ key: key === "private-left-out" ? "private-left-out-of-file" : key }),
  );
  const told = [...leftOut, ...disclosure(turn, senseFor[attached.kind])];
  if (text === "") {
    goOnWithCaption(turn, attached);
    const isOwnAside = attached.is_spoken && told.some(({ key }) => key === "private-left-out-of-file");
    turn.post({
      kind: "notice",
      lines: isOwnAside ? [{ key: "speech-all-private" }] : [...told, { key: "nothing-kept" }],
    });
  } else if (attached.is_spoken) {
    takeSpeech(turn, attached, text, told);
  } else {
    const { lines, choices, item_id } = keepAsMaterial(turn, itemOfMessage(text, attached.key), attached);
    const heading: Phrase = {
      key: attached.kind === "audio" ? "read-in-audio" : "read-in-picture",
      values: { count: attached.files.length },
    };
    turn.post(
      { kind: "reading", heading, text, lines: [...lines, ...told], choices },
      { about: { topic_id: attached.about?.topic_id, item_id }, silent: lines.length === 0 },
    );
  }
}

/**
 * Handles a missing sense and a faulty file. Any other block is put to the owner as usual, and the file is
 * kept for their Retry.
 */
function stopped(turn: Turn, assignment: Assignment, block: Block): boolean {
  const attached = attachedTo(turn, assignment);
  const sense = senseFor[attached.kind];
  if (sense && NOT_SET_UP.includes(block.code)) {
    holdUntilSetUp(turn, attached, sense, block);
    return true;
  }
  const { receipt } = goOnWithCaption(turn, attached);
  if (!sense || FAULTS_OF_THE_FILE.includes(block.code)) {
    deleteFiles(turn, attached);
    turn.post({ kind: "notice", lines: receipt.lines, blocks: [block], choices: receipt.choices });
    return true;
  }
  give(turn, receipt);
  return false;
}

export const transcriptStage: Stage<"transcribe" | "read-pictures"> = {
  done(turn, assignment, output) {
    const attached = attachedTo(turn, assignment);
    deleteFiles(turn, attached);
    takeText(turn, attached, output);
  },
  stopped,
};

export const documentStage: Stage<"read-document"> = {
  done(turn, assignment, output) {
    const attached = attachedTo(turn, assignment);
    deleteFiles(turn, attached);
    takeDocument(turn, attached, output);
  },
  stopped,
};
