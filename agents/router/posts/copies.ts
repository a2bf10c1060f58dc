import type { Copy, Publication } from "../../../src/domain/publication.js";
import type { Request } from "../../../src/domain/requests/index.js";
import type { Instant } from "../../../src/domain/time.js";
import type { Turn } from "../turn.js";
import { assignPublisher } from "./send.js";

/** After "Send again", the first call may yet turn out to have made a post. */
export function lookForCopies(turn: Turn, publication: Publication, not_before: Instant): void {
  const { topic_id, platform, resent, state } = publication;
  if (!resent || state !== "success" || !turn.platform(platform)) return;
  turn.cancel(turn.unsettled({ topic_id, platform }).filter(({ task }) => task === "inspect"));
  assignPublisher(turn, publication, "inspect", not_before);
}

export function nameCopies(
  turn: Turn,
  { topic_id, platform }: Pick<Publication, "topic_id" | "platform">,
): void {
  for (const copy of turn.publication({ topic_id, platform })?.copies ?? []) {
    if (copy.is !== "unnamed") continue;
    turn.move({ topic_id, platform }, "noteCopy", { ...copy, is: "named" });
    const request: Request = { type: "take-down", topic_id, platform, copy: copy.remote_id };
    const values = { id: String(topic_id), platform, where: copy.url ?? copy.remote_id };
    turn.say("second-copy", values, [{ label: "take-down-copy", values, request }]);
  }
}

export function noteCopies(turn: Turn, publication: Publication, found: readonly Omit<Copy, "is">[]): void {
  for (const copy of found) {
    const isKnown = publication.copies.some(({ remote_id }) => remote_id === copy.remote_id);
    if (!isKnown) turn.move(publication, "noteCopy", { ...copy, is: "unnamed" });
  }
  nameCopies(turn, publication);
}
