import { type Assignment, laneOf } from "../../src/domain/assignment.js";
import type { MessageOf, Stuck, TopicLine } from "../../src/domain/message.js";
import { awaitsLink, type Publication } from "../../src/domain/publication.js";
import type { Source } from "../../src/domain/source.js";
import type { Key } from "../../src/domain/words.js";
import { groupedBy } from "../../src/text/grouping/lists.js";
import { commandNames } from "../commands.js";
import { MOST_LINES, openButtons, section } from "./lists.js";
import { postLink } from "./progress.js";
import { moneyLine } from "./story.js";
import { type Button, bold, folded, type Line, titled, type View, view } from "./view.js";
import type { Wording } from "./wording.js";

function topicLine(
  { id, title, status, returns_at, kept, planned_at, awaiting, handed = [], awaits, is_corrected }: TopicLine,
  words: Wording,
): string {
  const name = `#${id} ${titled(title, 60)}`;
  if (awaits) return `${name} · ${words.say("awaits-word", { awaits })}`;
  if (awaiting) {
    return [
      name,
      ...(awaiting.length > 0 ? [words.say("awaits-tap", { platforms: awaiting.join(",") })] : []),
      ...(handed.length > 0 ? [words.say("awaits-posting", { platforms: handed.join(",") })] : []),
      ...(handed.length > 0 && is_corrected ? [words.say("line-corrected")] : []),
    ].join(" · ");
  }
  if (status === "candidate" && planned_at)
    return `${name} · ${words.say("line-planned", { time: planned_at })}`;
  if (status === "candidate" && kept) return `${name} · ${words.say("line-kept")}`;
  const standing = returns_at
    ? words.say("card-put-off", { time: returns_at })
    : words.say("topic-status", { status });
  return `${name} · ${standing}`;
}

/** The heading already says that these topics wait for the owner, so a card's line does not repeat its status. */
function waitingSection(waiting: readonly TopicLine[], words: Wording): Line[] {
  const lines = waiting.map((topic) => {
    const { id, title, status, awaiting, awaits, missed } = topic;
    const line = awaiting || awaits ? topicLine(topic, words) : `#${id} ${titled(title, 60)}`;
    return missed ? `${line} · ${words.say("line-missed", { time: missed, status })}` : line;
  });
  return section("heading-waiting", lines, words);
}

/** A button for each topic that needs the owner, and one that finds new days for the pieces that missed theirs. */
function waysOn(stuck: readonly Stuck[], waiting: readonly TopicLine[], words: Wording): Button[][] {
  const planning = words.button({ label: "plan-week", request: { type: "plan-week" } });
  return [
    ...openButtons([...stuck.map(({ topic_id }) => topic_id), ...waiting.map(({ id }) => id)]),
    ...(waiting.some(({ missed }) => missed) ? [[planning]] : []),
  ];
}

function scheduledSection(scheduled: readonly Publication[], words: Wording): Line[] {
  const lines = scheduled.map((one) =>
    [
      `#${one.topic_id} ${words.platform(one.platform)}`,
      words.time(one.due_at ?? ""),
      ...(awaitsLink(one) ? [words.say("progress-awaits-link")] : []),
    ].join(" · "),
  );
  return section("heading-scheduled", lines, words);
}

function stuckSection(stuck: readonly Stuck[], words: Wording): Line[] {
  const lines = stuck.map(
    ({ worker, topic_id, block }) =>
      `⛔ ${topic_id === null ? "" : `#${topic_id} `}${words.role(worker)} · ${words.reason(block)}`,
  );
  return section("heading-stuck", lines, words, lines.length);
}

function sourceLine({ id, title, address, state, trouble }: Source, words: Wording): Line {
  const name = `${id}. ${titled(title || address, 60)}`;
  if (state === "paused") return `⏸ ${name}`;
  return trouble ? `⚠️ ${name} · ${words.reason(trouble.block)}` : name;
}

export function commandsView(_message: MessageOf<"commands">, words: Wording): View {
  return view([
    bold(words.say("commands-heading")),
    ...commandNames.map((name) => `/${name} · ${words.say(`command-${name}` as Key)}`),
  ]);
}

export function sourcesView({ sources }: MessageOf<"sources">, words: Wording): View {
  if (sources.length === 0) {
    return view(
      [words.say("no-sources")],
      [[words.button({ label: "propose-sources", request: { type: "propose-sources" } })]],
    );
  }
  const troubleFirst = sources.toSorted((a, b) => Number(b.trouble !== null) - Number(a.trouble !== null));
  const lines = troubleFirst.map((source) => sourceLine(source, words));
  const list = lines.length > MOST_LINES * 2 ? [folded(view(lines).spans)] : lines;
  return view([
    bold(words.say("sources-list", { count: sources.length })),
    ...list,
    "",
    words.say("sources-hint"),
  ]);
}

export function topicsView({ topics, heading = "topics-list" }: MessageOf<"topics">, words: Wording): View {
  if (topics.length === 0) {
    return view([words.say("no-topics")], [[words.button({ label: "review", request: { type: "review" } })]]);
  }
  return view(
    [bold(words.say(heading)), ...topics.map((topic) => topicLine(topic, words))],
    openButtons(topics.map(({ id }) => id)),
  );
}

function workerLines(elsewhere: Required<MessageOf<"status">>["elsewhere"], words: Wording): Line[] {
  return [...groupedBy(elsewhere, ({ hosts }) => words.list([...new Set(hosts)]))].map(([hosts, same]) =>
    words.say(hosts ? "worker-alive" : "worker-absent", {
      hosts,
      workers: words.list(same.map(({ worker }) => worker)),
    }),
  );
}

function workLine(work: Assignment, away: readonly string[], words: Wording): Line {
  const { worker, task, subject, state, started_at, deadline } = work;
  const what = `${words.role(worker)} · ${words.say("task", { task })}${subject.topic_id === undefined ? "" : ` #${subject.topic_id}`}`;
  if (state !== "running" || !started_at) {
    return `${what} · ${words.say(away.includes(laneOf(work)) ? "work-absent" : "work-queued")}`;
  }
  return `${what} · ${words.say("work-running", { since: words.time(started_at), until: words.time(deadline) })}`;
}

export function statusView(
  { working, waiting, stuck, raw_items, unread = 0, paused, scheduled, elsewhere = [] }: MessageOf<"status">,
  words: Wording,
): View {
  const away = elsewhere.filter(({ hosts }) => hosts.length === 0).map(({ worker }) => worker);
  return view(
    [
      paused && words.say("paused"),
      words.say(working.length === 0 ? "status-idle" : "status-busy", { count: working.length }),
      raw_items > 0 && words.say("status-material", { count: raw_items }),
      unread > 0 && words.say("status-unread", { count: unread }),
      ...section(
        "heading-working",
        working.map((work) => workLine(work, away, words)),
        words,
      ),
      ...section("heading-workers", workerLines(elsewhere, words), words),
      ...scheduledSection(scheduled, words),
      ...waitingSection(waiting, words),
      ...stuckSection(stuck, words),
    ],
    waysOn(stuck, waiting, words),
  );
}

export function digestView(
  { waiting, published, scheduled = [], stuck, sources, cost, budget_used }: MessageOf<"digest">,
  words: Wording,
): View {
  const publishedLines = published.map(
    ({ topic, publications }): Line => [
      `#${topic.id} ${titled(topic.title, 60)}`,
      ...publications.flatMap((publication) => [
        " · ",
        postLink(publication, words.platform(publication.platform)),
      ]),
    ],
  );
  const nothing = waiting.length + published.length + scheduled.length + stuck.length === 0;
  return view(
    [
      bold(words.say("digest-heading")),
      nothing && words.say("digest-nothing"),
      ...waitingSection(waiting, words),
      ...section("heading-published", publishedLines, words, published.length),
      ...scheduledSection(scheduled, words),
      ...stuckSection(stuck, words),
      "",
      words.say("digest-sources", { count: sources.active, failed: sources.failing.length }),
      ...sources.failing.slice(0, 3).map((source) => sourceLine(source, words)),
      moneyLine(cost, words),
      budget_used !== undefined && words.say("digest-budget", { percent: Math.ceil(100 * budget_used) }),
    ],
    waysOn(stuck, waiting, words),
  );
}
