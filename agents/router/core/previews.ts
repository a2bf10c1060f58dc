import type { MessageOf, Placing } from "../../../src/domain/message.js";
import type { Publication } from "../../../src/domain/publication.js";
import type { Instant } from "../../../src/domain/time.js";
import { clip } from "../../../src/text/clip.js";
import type { Turn } from "../turn.js";
import { itemsOf, useOfTake } from "./items.js";

/** The one line of evidence under a preview, and what the checks left for the owner to judge. */
function evidenceFor(
  turn: Turn,
  { topic_id, check, text, edited }: Publication,
): Pick<MessageOf<"preview">, "evidence" | "warnings"> {
  const topic = turn.topics.get(topic_id);
  const draft = turn.drafts.get(topic_id);
  const isOwnersText = edited && !text?.by_model;
  // What was found in the draft says nothing about words that have replaced it.
  const rows = [...(isOwnersText ? [] : (draft?.check.rows ?? [])), ...check.rows];
  const toJudge = rows.filter(
    ({ checker, status }) => status === "fail" || (status !== "pass" && checker === "checker-grounding"),
  );
  const warnings = [...new Map(toJudge.map(({ finding }) => [JSON.stringify(finding), finding])).values()];
  if (topic?.restored_from) warnings.unshift({ code: "restored", values: {} });
  if (draft?.own_text && text?.by_model) return { evidence: { key: "adapted-from-yours" }, warnings };
  if (!topic || !draft || draft.own_text !== null || isOwnersText) {
    return { evidence: null, warnings };
  }

  const values = {
    points: draft.points.length,
    sourced:
      draft.points.length -
      draft.check.rows.filter(({ finding }) =>
        ["passage-not-found", "point-unsupported"].includes(finding.code),
      ).length,
    overlap: Number(
      check.rows.find(({ finding }) => finding.code === "overlap-measured")?.finding.values.percent ?? 0,
    ),
    take: useOfTake(turn, topic, draft),
  };
  return { evidence: { key: "evidence-line", values }, warnings };
}

/** The owner's notes and logs that a model had before it when it wrote the text. */
function notesBehind(turn: Turn, { topic_id, text }: Publication): string[] {
  const isWritten = text?.by_model || turn.drafts.get(topic_id)?.own_text === null;
  const topic = turn.topics.get(topic_id);
  const sources = isWritten && topic ? itemsOf(turn, topic) : [];
  return sources
    .filter(({ own, posted }) => own && !posted)
    .map(({ title, text, source }) =>
      [clip(title || text, 40), source && `(${clip(source, 40)})`].filter(Boolean).join(" "),
    );
}

export function postPreview(turn: Turn, publication: Publication, placing: Placing): void {
  const { topic_id, platform, version } = publication;
  const { long_form = true, keeps_front_matter = false } = turn.platform(platform) ?? {};
  const card = `preview:${topic_id}:${platform}:${version}`;
  turn.post(
    {
      kind: "preview",
      publication,
      long_form,
      keeps_front_matter,
      notes: notesBehind(turn, publication),
      ...evidenceFor(turn, publication),
    },
    { card, about: { topic_id, platform }, ...placing },
  );
}

/** When this version's preview reached the chat, if it did so before the line that the owner has just typed. */
export function shownAt(turn: Turn, { topic_id, platform, version }: Publication): Instant | undefined {
  const shown = turn
    .read("previews_shown", topic_id)
    .find((one) => one.platform === platform && one.version === version);
  const cameLater = shown?.position != null && turn.position !== undefined && shown.position > turn.position;
  return cameLater ? undefined : shown?.at;
}
