import type { Publication } from "../../../src/domain/publication.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import type { Offer } from "../../../src/domain/run.js";
import { withoutTarget } from "../../../src/domain/topic.js";
import type { Stage, Turn } from "../turn.js";
import { assignPublisher } from "./send.js";
import { record } from "./settle.js";

/** The post that the request means, if it can be taken down. Otherwise the owner is told. */
function postIn(turn: Turn, request: RequestOf<"take-down">): Publication | undefined {
  const { topic_id, platform, version } = request;
  const publication = turn.publication(request);
  const isOut = publication?.state === "success" || publication?.state === "mismatch";
  const underWay = turn.unsettled({ topic_id, platform }).some(({ task }) => task === "withdraw");
  if (isOut && publication.version === (version ?? publication.version) && !underWay) return publication;
  turn.answer(version === undefined ? "nothing-to-withdraw" : "out-of-date", {
    id: String(topic_id),
    platform,
  });
  return undefined;
}

export function offerToTakeDown(turn: Turn, request: RequestOf<"take-down">): Offer | undefined {
  const publication = postIn(turn, request);
  if (!publication) return undefined;
  const { topic_id, platform, version } = publication;
  const values = { id: String(topic_id), platform, title: turn.topics.get(topic_id)?.title ?? "" };
  return {
    lines: [
      { key: "confirm-withdraw", values },
      { key: turn.platform(platform)?.take_down ?? "take-down-deletes" },
    ],
    label: "confirm-withdraw",
    request: { ...request, version },
  };
}

export function takeDown(turn: Turn, request: RequestOf<"take-down">): void {
  const publication = postIn(turn, request);
  if (!publication) return;
  const { topic_id, platform } = publication;
  turn.cancel(turn.unsettled({ topic_id, platform }));
  assignPublisher(turn, publication, "withdraw");
}

/** Taking down is safe to repeat, so it is retried like any other work. */
export const withdrawStage: Stage<"withdraw"> = {
  done(turn, { subject }) {
    const publication = turn.publication(subject);
    const topic = turn.topics.get(subject.topic_id);
    if (!publication || !topic) return;
    record(turn, publication, { result: "withdrawn", url: publication.url });
    turn.changePublication(publication, { state: "withdrawn", live: null, problem: null, verified: [] });
    turn.changeTopic(topic, {
      status: "drafted",
      distribution_targets: withoutTarget(topic, publication.platform),
    });
    turn.say("withdrawn", { id: String(topic.id), platform: publication.platform });
  },
};
