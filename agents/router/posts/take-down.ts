import type { IntentOf } from "../../../src/domain/intent.js";
import type { Choice } from "../../../src/domain/message.js";
import { withoutTarget } from "../../../src/domain/topic.js";
import type { Stage, Turn } from "../turn.js";
import { assignPublisher } from "./send.js";
import { record } from "./settle.js";

export function withdraw(turn: Turn, intent: IntentOf<"withdraw">): void {
  const { topic_id, platform, version, confirmed } = intent;
  const publication = turn.publication(intent);
  const isOut = publication?.state === "success" || publication?.state === "mismatch";
  const underWay = turn.unsettled({ topic_id, platform }).some(({ task }) => task === "withdraw");
  const values = {
    id: String(topic_id),
    platform,
    title: turn.topics.get(topic_id)?.title ?? "",
  };

  if (!publication || !isOut || publication.version !== (version ?? publication.version) || underWay) {
    turn.answer(version === undefined ? "nothing-to-withdraw" : "out-of-date", values);
  } else if (confirmed) {
    turn.cancel(turn.unsettled({ topic_id, platform }));
    assignPublisher(turn, publication, "withdraw");
    turn.post(
      { kind: "notice", lines: [{ key: "withdrawing", values }] },
      { card: "question", mode: "update" },
    );
  } else {
    const choices: Choice[] = [
      { label: "confirm-withdraw", intent: { ...intent, version: publication.version, confirmed: true } },
      { label: "never-mind", intent: { type: "never-mind" } } as const,
    ];
    turn.post(
      {
        kind: "notice",
        lines: [
          { key: "confirm-withdraw", values },
          { key: turn.platform(platform)?.take_down ?? "take-down-deletes" },
        ],
        choices,
      },
      { card: "question" },
    );
  }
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
