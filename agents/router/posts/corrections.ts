import type { Block } from "../../../src/domain/block.js";
import type { Choice } from "../../../src/domain/message.js";
import type { Publication } from "../../../src/domain/publication.js";
import { asEditable } from "../../../src/text/as-article.js";
import type { Turn } from "../turn.js";
import { isWaiting } from "./approve.js";

/** A correction that is not yet on its way. */
export function isOpenCorrection(turn: Turn, publication: Publication): boolean {
  return (
    publication.live !== null &&
    (["pending", "ready"].includes(publication.state) || isWaiting(turn, publication))
  );
}

/** Gives a correction up. */
export function restoreLive(turn: Turn, publication: Publication): void {
  const { topic_id, platform, live, version } = publication;
  turn.cancel(turn.unsettled({ topic_id, platform }));
  turn.changePublication(publication, {
    state: "success",
    text: live,
    live: null,
    version: version + 1,
    problem: null,
  });
}

/** The platform cannot take this correction. The post stays published, and the owner gets their words back. */
export function returnCorrection(turn: Turn, publication: Publication, block: Block): void {
  const { topic_id, platform, text, notes, url } = publication;
  restoreLive(turn, publication);
  const values = { id: String(topic_id), platform, url: url ?? "" };
  const key = notes.half_written ? "correction-half-made" : "correction-not-made";
  const again: Choice = { label: "correct", values, request: { type: "edit", topic_id, platform } };
  turn.post(
    { kind: "notice", lines: [{ key, values }], blocks: [block], copy: asEditable(text), choices: [again] },
    { about: { topic_id, platform } },
  );
}
