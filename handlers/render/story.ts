import type { Cost, MessageOf } from "../../src/domain/message.js";
import { clip } from "../../src/text/clip.js";
import { openButtons, section } from "./lists.js";
import { progressLine } from "./progress.js";
import { bold, folded, inRows, type Line, link, titled, type View, view } from "./view.js";
import type { Wording } from "./wording.js";

const tokensOf = ({ prompt_tokens, completion_tokens }: Cost): number => prompt_tokens + completion_tokens;

function costText(cost: Cost, words: Wording): string {
  return [cost.money, words.say("cost", { calls: cost.calls, tokens: tokensOf(cost) })]
    .filter(Boolean)
    .join(" · ");
}

/** The line for a report that is about something else. Tokens mean nothing to its reader, so it needs a price. */
export function moneyLine({ calls, money }: Cost, words: Wording): string | false {
  return calls > 0 && money !== null && words.say("cost-money", { money });
}

export function costView({ days, total, parts = [] }: MessageOf<"cost">, words: Wording): View {
  const { calls, money } = total;
  if (calls === 0) return view([words.say("cost-none", { days })]);
  const shareOf = (part: Cost): string => `${Math.round((100 * tokensOf(part)) / (tokensOf(total) || 1))}%`;
  return view([
    bold(money ? words.say("cost-heading", { days, money }) : words.say("cost-heading-shares", { days })),
    ...parts
      .toSorted((a, b) => tokensOf(b) - tokensOf(a))
      .map((part) => `${words.say("cost-work", { work: part.work })} · ${part.money ?? shareOf(part)}`),
    "",
    words.say("cost-in-tokens", { calls, tokens: tokensOf(total) }),
    money === null && words.say("cost-no-price"),
  ]);
}

/**
 * These tasks appear in the timeline only if they were blocked or timed out. A post's own record says how its sending
 * went.
 */
const routine = ["send", "look", "inspect", "check", "proofread"];

function timeline({ topic, assignments, records }: MessageOf<"story">, words: Wording): Line[] {
  const work = assignments
    .filter(({ task, state }) => !routine.includes(task) || state === "blocked" || state === "timed_out")
    .map(({ worker, task, state, attempt, block, created_at }) => ({
      at: created_at,
      parts: [
        words.role(worker),
        words.say("task", { task }),
        words.say("story-state", { state, attempt }),
        block && words.reason(block),
      ],
    }));
  const posts = records.map(({ platform, result, error, at }) => ({
    at,
    parts: [words.platform(platform), words.say("story-result", { result }), error && words.reason(error)],
  }));
  const born = {
    at: topic.created_at,
    parts: [words.say("story-opened", { sources: topic.merged_source_ids.length })],
  };
  const decisions = topic.decisions.map(({ at, intent }) => ({
    at,
    parts: [words.say("story-decision", { intent })],
  }));
  return [born, ...decisions, ...work, ...posts]
    .sort((a, b) => a.at.localeCompare(b.at))
    .map(({ at, parts }) => `${words.time(at)} ${parts.filter(Boolean).join(" · ")}`);
}

/** How things stand comes first, since that is what "why" usually asks. */
export function storyView(story: MessageOf<"story">, words: Wording): View {
  const { topic, publications, stuck, paused, cost } = story;
  const { moved_by = [] } = topic;
  const reset = words.button({
    label: "reset-taste",
    request: { type: "reset-taste" },
  });
  const stopped = stuck.flatMap(({ worker }) => /^publisher-(.+)/.exec(worker)?.[1] ?? []);
  return view(
    [
      bold(words.say("story-heading", { id: String(topic.id), title: clip(topic.title, 80) })),
      [
        words.say("topic-status", { status: topic.status }),
        topic.reject_reason ? ` · ${clip(topic.reject_reason, 200)}` : "",
        topic.status === "rejected" && !topic.reject_reason && topic.reject_kind
          ? ` · ${words.say("reject-kind", { kind: topic.reject_kind })}`
          : "",
      ],
      ...moved_by.map(({ topic_id, title, up }) =>
        words.say("story-moved", { id: String(topic_id), title: clip(title, 50), up: up ? "yes" : "no" }),
      ),
      ...publications.map((publication) =>
        progressLine(publication, { stuck: stopped, paused }, words, { withFields: true }),
      ),
      ...stuck.flatMap(({ worker, block }) => [
        `⛔ ${words.role(worker)} · ${words.reason(block)}`,
        words.needs({ ...block, values: { ...block.values, id: String(topic.id) } }),
      ]),
      "",
      folded(view(timeline(story, words)).spans),
      costText(cost, words),
    ],
    [
      [
        words.button({
          label: "topic",
          values: { id: String(topic.id), title: "" },
          request: { type: "show", topic_id: topic.id },
        }),
        ...(moved_by.length > 0 ? [reset] : []),
      ],
    ],
  );
}

export function hitsView({ heading, hits, texts = [], choices }: MessageOf<"hits">, words: Wording): View {
  const lines = hits.flatMap(({ title, url, source, note }, index): Line[] => [
    [`[${index + 1}] `, link(titled(title, 90), url), source && ` · ${clip(source, 30)}`],
    ...(note ? [words.phrase(note)] : []),
  ]);
  const own = texts.map(
    ({ topic_id, title, posts }): Line => [
      `#${topic_id} ${titled(title, 70)}`,
      ...posts.flatMap(({ platform, url }) => [" · ", link(words.platform(platform), url)]),
    ],
  );
  return view(
    lines.length === 0 && own.length > 0
      ? section("search-texts", own, words).slice(1)
      : [words.phrase(heading), ...lines, ...section("search-texts", own, words)],
    [...inRows(words.buttons(choices), 2), ...openButtons(texts.map(({ topic_id }) => topic_id))],
  );
}
