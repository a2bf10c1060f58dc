import { type Choice, type MessageOf, reasonChoices, type SourceLine } from "../../src/domain/message.js";
import { openStatuses, type Point, type Topic } from "../../src/domain/topic.js";
import type { Key } from "../../src/domain/words.js";
import { clip } from "../../src/text/clip.js";
import { inert } from "../../src/text/inert.js";
import { MOST_UNFOLDED } from "./folding.js";
import {
  type Button,
  bold,
  folded,
  inRows,
  type Line,
  link,
  type Span,
  titled,
  type View,
  view,
} from "./view.js";
import type { Wording } from "./wording.js";

const TITLES_SHOWN = 5;

export function citation({ source_id }: Pick<Point, "source_id">, sources: readonly SourceLine[]): Span {
  const index = sources.findIndex(({ id }) => id === source_id);
  return index === -1 ? { text: "" } : link(`[${index + 1}]`, sources[index]?.url ?? null);
}

function sourceLine(
  { title, source, url, author, own, pinned }: SourceLine,
  index: number,
  words: Wording,
): Line {
  const origin = own
    ? [words.say("your-own"), clip(source, 40)].filter(Boolean).join(", ")
    : clip([...new Set([author, source])].filter(Boolean).join(", "), 40);
  return [
    `${pinned ? "📌 " : ""}[${index + 1}] `,
    link(titled(title || url || "…", 90), url),
    origin && ` · ${origin}`,
  ];
}

function judgementLines(topic: Topic, sources: readonly SourceLine[], words: Wording): Line[] {
  const labelled = (key: Key, ...rest: (string | Span)[]): Line => [bold(words.say(key)), "  ", ...rest];
  const whoSays = ({ source_id }: Point): Key => {
    if (sources.some(({ id, own }) => own && id === source_id)) return "card-you-say";
    return topic.voices > 1 ? "card-agreed" : "card-says";
  };
  return [
    ...topic.consensus.map((point) => labelled(whoSays(point), `${point.text} `, citation(point, sources))),
    ...topic.differences.map((point) =>
      labelled("card-disputed", `${point.text} `, citation(point, sources)),
    ),
    labelled("card-unsaid", topic.unsaid_angle),
    ...(topic.new_value ? [labelled("card-edge", topic.new_value)] : []),
    labelled("card-angle", inert(topic.recommended_angle)),
  ];
}

function lacksReason({ status, reject_reason, reject_kind }: Topic): boolean {
  return status === "rejected" && !reject_reason && !reject_kind;
}

/** What the topic has to do with the owner's earlier posts and their own work. */
function ownLines({ topic, sources, experience_id }: MessageOf<"topic">, words: Wording): Line[] {
  const { follows, whats_new } = topic;
  const lines: Line[] = [];
  if (follows) {
    const name = `${follows.topic_id === null ? "" : `#${follows.topic_id} `}${titled(follows.title, 60)}`;
    const earlier = Object.values(follows.urls)
      .map((url) => link(name, url))
      .find(({ url }) => url);
    lines.push([
      bold(words.say(follows.rejected ? "card-rejected-before" : "card-follows")),
      "  ",
      earlier ?? name,
    ]);
    // If no model has said what is new, the first source's title is shown instead.
    const news = whats_new ?? { text: titled(sources[0]?.title ?? "", 90), source_id: sources[0]?.id ?? "" };
    lines.push([bold(words.say("card-new")), `  ${news.text} `, citation(news, sources)]);
  }
  const experience = sources.find(({ id }) => id === experience_id);
  if (experience?.happened_at && sources.some(({ own }) => !own)) {
    const day = words.day(experience.happened_at);
    lines.push([
      bold(words.say("card-experience", { day })),
      ` ${titled(experience.title, 70)} `,
      citation({ source_id: experience.id }, sources),
    ]);
  }
  return lines;
}

function topicButtons(
  { topic, sources, platforms, no_model, offers_rewrite, is_choosing }: MessageOf<"topic">,
  words: Wording,
): Button[][] {
  const topic_id = topic.id;
  const evidence = words.button({ label: "sources", request: { type: "evidence", topic_id } });
  if (lacksReason(topic)) {
    return inRows(words.buttons(reasonChoices(topic_id)), 2);
  }
  const rewrite = words.button({ label: "rewrite", request: { type: "write", topic_id } });
  if (topic.status !== "candidate") return [offers_rewrite ? [rewrite, evidence] : [evidence]];

  const writing = no_model ? "write-myself" : "write";
  // A news story goes stale, so it is first offered "later". An idea of the owner's, or a story that was put off once,
  // is offered "keep".
  const waiting = topic.put_off || topic.thesis ? "keep" : "later";
  const isIdea = topic.thesis !== undefined || (topic.series !== undefined && !topic.reviewed);
  const decisions = [
    words.button({ label: writing, request: { type: writing, topic_id } }),
    isIdea && !no_model
      ? words.button({ label: "find-material", request: { type: "research", topic_id } })
      : words.button({ label: "reject", request: { type: "reject", topic_id } }),
    ...(topic.kept || topic.planned_at
      ? []
      : [words.button({ label: waiting, request: { type: waiting, topic_id } })]),
  ];
  const toggles = platforms.map((platform): Button => {
    const on = topic.distribution_targets.includes(platform);
    return {
      label: `${on ? "☑" : "☐"} ${words.platform(platform)}`,
      request: { type: on ? "drop-target" : "add-target", topic_id, platform },
    };
  });
  const long = words.button({ label: "write-long", request: { type: "write", topic_id, is_long: true } });
  // A long piece is offered only if there is material of the owner's own to fill it.
  const mayBeLong = !no_model && (topic.thesis !== undefined || sources.some(({ own }) => own));
  const others = [evidence, ...(mayBeLong ? [long] : [])];
  if (platforms.length <= MOST_UNFOLDED) return [decisions, ...inRows([...toggles, ...others], 3)];
  const choosing = words.button({
    label: is_choosing ? "targets-chosen" : "choose-targets",
    request: { type: "choose-targets", topic_id, is_done: is_choosing },
  });
  return is_choosing ? [...inRows(toggles, 3), [choosing]] : [decisions, [choosing, ...others]];
}

function standing({ topic, sources, needs_take, no_model }: MessageOf<"topic">, words: Wording): string {
  const { id, status, returns_at, reviewed, replaced_by, question } = topic;
  if (replaced_by && status === "expired") return words.say("card-replaced", { id: String(replaced_by) });
  if (replaced_by && status === "shelved") return words.say("card-merged", { id: String(replaced_by) });
  if (returns_at) return words.say("card-put-off", { time: returns_at });
  if (status === "candidate") {
    if ((topic.thesis || topic.series) && !reviewed && !no_model) return words.say("card-prompt-idea");
    const wouldRepost = topic.voices < 2 && !sources.some(({ own }) => own);
    const asking = needs_take ? "card-question-first" : wouldRepost ? "card-question-alone" : "card-question";
    return words.say(reviewed ? asking : "card-prompt-unreviewed", { id: String(id), question });
  }
  return words.say("card-status", { status, id: String(id) });
}

/** The outside agent that brought the topic, if one did, and its place in a series and in the calendar. */
function placeLines({ topic, part }: MessageOf<"topic">, words: Wording): (string | false)[] {
  const { series, status, planned_at, kept, agent } = topic;
  const waits = status === "candidate";
  return [
    agent !== undefined && words.say("card-agent", { agent }),
    series !== undefined && words.say("card-part", { ...part, title: inert(clip(series.title, 50)) }),
    waits && planned_at !== null && `📅 ${words.say("line-planned", { time: planned_at })}`,
    waits && !planned_at && kept === true && `📌 ${words.say("line-kept")}`,
  ];
}

function reshapingLines({ reshapings = [] }: MessageOf<"topic">, words: Wording): Line[] {
  const latest = reshapings.slice(-TITLES_SHOWN);
  return latest.map(({ did, of }) => words.say("card-reshaped", { did, of: inert(clip(of, 50)) }));
}

/**
 * A card that no model has judged only lists its sources. Any other card lists them only if the owner has added, pinned
 * or dropped one.
 */
function bodyLines({ topic, sources }: MessageOf<"topic">, words: Wording): (Line | false)[] {
  const { thesis, reviewed, added, pinned, dropped } = topic;
  const list = sources.map((source, index) => sourceLine(source, index, words));
  const isShaped = [added, pinned, dropped].some((ids) => ids?.length);
  if (!reviewed && !thesis && !isShaped && !topic.series)
    return [list.length > 0 && words.say("card-unreviewed"), ...list.slice(0, TITLES_SHOWN)];
  return [
    thesis !== undefined && [bold(words.say("card-thesis")), `  ${thesis}`],
    ...(reviewed ? judgementLines(topic, sources, words) : []),
    !reviewed && topic.series !== undefined && inert(topic.recommended_angle),
    isShaped && folded(view(list).spans),
  ];
}

export function topicView(message: MessageOf<"topic">, words: Wording): View {
  const { topic, sources } = message;
  const { length } = topic.merged_source_ids;
  const counts = { sources: length, voices: topic.voices, copies: length - topic.voices };
  const isOnlyIdea = (topic.thesis ?? topic.series) !== undefined && sources.length === 1;
  return view(
    [
      bold(`#${topic.id}  ${titled(topic.title, 120)}`),
      !isOnlyIdea && [
        words.say("card-counts", counts),
        sources.some(({ own }) => own) ? ` · ${words.say("card-own")}` : "",
        topic.hot_on ? ` · 🔥 ${words.list(topic.hot_on)}` : "",
      ],
      ...placeLines(message, words),
      ...reshapingLines(message, words),
      ...ownLines(message, words),
      "",
      ...bodyLines(message, words),
      "",
      topic.status === "candidate" &&
        message.platforms.length > MOST_UNFOLDED &&
        words.say("card-targets", { platforms: topic.distribution_targets.join(",") }),
      standing(message, words),
      lacksReason(topic) && words.say("ask-reason"),
      topic.status === "rejected" &&
        topic.reject_kind !== undefined &&
        words.say("reject-kind", { kind: topic.reject_kind }),
    ],
    topicButtons(message, words),
  );
}

function shapingChoices(
  { id: topic_id, merged_source_ids: { length } }: Topic,
  canAskModel = false,
): Choice[] {
  const ofSources: Choice[] = [
    { label: "drop-source", request: { type: "choose-source", topic_id, to: "drop" } },
    { label: "pin-source", request: { type: "choose-source", topic_id, to: "pin" } },
  ];
  const byModel: Choice[] = [
    { label: "another-angle", request: { type: "angle", topic_id } },
    { label: "find-objections", request: { type: "research", topic_id, objections: true } },
  ];
  return [
    ...(length > 1 ? ofSources : []),
    ...(canAskModel && length > 0 ? byModel : []),
    { label: "add-material", request: { type: "add-material", topic_id, ask: true } },
  ];
}

export function evidenceView(
  { topic, points: drafted, not_found, pages = {}, sources, can_ask_model }: MessageOf<"evidence">,
  words: Wording,
): View {
  const onPage = (page?: number): string => (page ? ` (${words.say("on-pages", { pages: page })})` : "");
  const points = drafted.length > 0 ? drafted : [...topic.consensus, ...topic.differences];
  const lines = sources.flatMap((source, index) => [
    sourceLine(source, index, words),
    ...points
      .filter(({ source_id }) => source_id === source.id)
      .map(({ source_id, passage }) =>
        not_found.some((point) => point.source_id === source_id && point.passage === passage)
          ? words.say("passage-missing", { passage: clip(passage, 300) })
          : folded([{ text: clip(passage, 300) + onPage(pages[`${source_id} ${passage}`]) }]),
      ),
  ]);
  const more = topic.merged_source_ids.length - sources.length;
  const verdicts = Object.entries(topic.reviewed ? topic.platforms : {}).map(
    ([platform, { publish, reason }]) =>
      `${publish ? "☑" : "☐"} ${words.say("verdict", { platform, reason: clip(reason, 200) })}`,
  );
  return view(
    [
      bold(words.say("evidence-heading", { id: String(topic.id) })),
      ...lines,
      more > 0 && words.say("and-more", { count: more }),
      verdicts.length > 0 && "",
      ...verdicts,
    ],
    openStatuses.includes(topic.status) ? inRows(words.buttons(shapingChoices(topic, can_ask_model)), 2) : [],
  );
}
