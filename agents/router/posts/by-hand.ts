import type { Publication } from "../../../src/domain/publication.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import { record } from "../core/publish-records.js";
import { askFor } from "../core/questions.js";
import type { Turn } from "../turn.js";
import { isWaiting } from "./approve.js";
import { isTroubled } from "./recover.js";
import { otherPosts } from "./send.js";

function mayBeByHand(turn: Turn, publication: Publication | undefined): publication is Publication {
  const open =
    publication &&
    !publication.live &&
    (isTroubled(publication) ||
      isWaiting(turn, publication) ||
      ["pending", "ready"].includes(publication.state));
  if (!open) turn.answer("out-of-date");
  return open === true;
}

export function askForPostLink(turn: Turn, { topic_id, platform }: RequestOf<"posted-myself">): void {
  const publication = turn.publication({ topic_id, platform });
  if (!mayBeByHand(turn, publication)) return;
  // From this tap on, a new login must not send what the owner has already posted.
  if (publication.state === "queued" || publication.state === "failed") {
    turn.cancelWorkOn({ topic_id, platform });
    turn.move(publication, "holdForOwnersPost");
  }
  askFor(turn, { topic_id, platform, expects: "post-link" }, "ask-post-link");
}

export function takePostLink(turn: Turn, topic_id: number, platform: string, links: readonly string[]): void {
  const publication = turn.publication({ topic_id, platform });
  if (!mayBeByHand(turn, publication)) return;
  const pattern = new RegExp(turn.platform(platform)?.link_pattern ?? "$^");
  const url = links.find((link) => pattern.test(link));
  const remote_id = url && pattern.exec(url)?.[1];
  const taken = otherPosts(turn, publication).some(
    (post) => post.notes.remote_id === remote_id || pattern.exec(post.url ?? "")?.[1] === remote_id,
  );
  if (!url || !remote_id || taken) {
    askFor(turn, { topic_id, platform, expects: "post-link" }, "not-a-post-link");
    return;
  }
  record(turn, publication, { result: "by-hand", remote_id, url });
  turn.cancelWorkOn(publication);
  turn.move(publication, "postByHand", remote_id, url);
  turn.answer("post-link-taken", { id: String(topic_id), platform });
}
