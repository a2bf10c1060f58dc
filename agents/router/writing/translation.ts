import type { CoreDraft, Draft } from "../../../src/domain/draft.js";
import { draftBody } from "../../../src/domain/draft.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import { candidateSchema, openStatuses } from "../../../src/domain/topic.js";
import { languageOf } from "../../../src/text/language.js";
import { addTake } from "../core/items.js";
import { thenDo } from "../core/runs.js";
import { createTopic, platformsFor, topicIn } from "../core/topic-records.js";
import { assignWriter, coreOf, stopWriting, takesNewText } from "../drafts/core-draft.js";
import type { Turn } from "../turn.js";

/** The owner's own text is translated whole, as a long piece is. */
function originalOf(draft: Draft): CoreDraft {
  if (draft.own_text === null) return coreOf(draft);
  const { summary = "", slug = "", category = "", tags = [] } = draft.fields ?? {};
  return { ...coreOf(draft), article: { body: draft.own_text, summary, slug, category, tags, missing: "" } };
}

/** The other language's version is a topic of its own, so that each has its own texts, approvals and posts. */
export function translate(turn: Turn, { topic_id, language: named }: RequestOf<"translate">): void {
  const topic = topicIn(turn, topic_id);
  const draft = turn.drafts.get(topic_id);
  if (!topic) return;
  const id = String(topic_id);
  const written = draft && languageOf(draftBody(draft));
  const language = named ?? (written === "zh" ? "en" : "zh");
  if (!draft || draft.is_unseen) {
    turn.refuse("not-written-yet", { id });
    return;
  }
  if (language === written || !turn.hasModel("writer")) {
    turn.refuse(language === written ? "in-that-language" : "needs-model", { id, language });
    return;
  }
  const earlier = turn.topics.get(topic.twin?.topic_id);
  const open = earlier && openStatuses.includes(earlier.status) ? earlier : undefined;
  if (earlier && topic.twin?.of_version === draft.version && (open || earlier.status === "published")) {
    thenDo(turn, { type: "show", topic_id: earlier.id });
    return;
  }
  if (open && !takesNewText(turn, open)) return;
  const articles = platformsFor(turn, topic).filter((name) => turn.platform(name)?.long_form);
  const chosen = articles.filter((name) => topic.distribution_targets.includes(name));
  const distribution_targets =
    [chosen, articles, topic.distribution_targets].find(({ length }) => length > 0) ?? [];
  const opened =
    open ??
    createTopic(turn, candidateSchema.parse(topic), {
      reviewed: topic.reviewed,
      distribution_targets,
    });
  const { merged_source_ids, thesis, added, pinned, takes, cited, post_ids, refers_to, photos } = topic;
  const brief = { ...topic.brief, title: undefined, length: undefined, language };
  turn.changeTopic(topic, { twin: { topic_id: opened.id, of_version: draft.version } });
  stopWriting(turn, opened.id);
  const copy = turn.changeTopic(opened, {
    merged_source_ids,
    thesis,
    added,
    pinned,
    takes,
    cited,
    post_ids,
    refers_to,
    photos,
    agent: topic.agent,
    brief,
    status: open?.status ?? "approved",
  });
  const twin = draft.own_text === null ? copy : addTake(turn, copy, `${draft.title}\n\n${draft.own_text}`);
  const { deadline: time } = assignWriter(turn, twin, { original: originalOf(draft) });
  const values = { id, twin: String(twin.id), language, time };
  turn.post(
    { kind: "notice", lines: [{ key: "translating", values }] },
    { silent: true, about: { topic_id: twin.id } },
  );
}
