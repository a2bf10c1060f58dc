import type { Choice, MessageOf } from "../../src/domain/message.js";
import {
  awaitsLink,
  isBuilding,
  isWanted,
  type Publication,
  type PublicationState,
  versionsOf,
} from "../../src/domain/publication.js";
import { halfPosted } from "../../src/domain/thread.js";
import { addingChoices, foldedInto, MOST_UNFOLDED } from "./folding.js";
import { bold, type Line, link, type Span, titled, type View, view } from "./view.js";
import type { Wording } from "./wording.js";

const marks: Record<PublicationState, string> = {
  pending: "✍️",
  ready: "👀",
  queued: "⏳",
  sending: "⏳",
  success: "✅",
  failed: "⛔",
  unknown: "❓",
  mismatch: "⚠️",
  handed: "✋",
  dropped: "➖",
  withdrawn: "➖",
};

/** A path, or an address that Telegram will not link, is shown as it is. */
export function postLink({ url }: Publication, label: string): Span {
  const span = link(label, url);
  return span.url ? span : { text: url ?? label };
}

function isScheduled({ state, due_at, updated_at }: Publication): boolean {
  return state === "queued" && due_at !== null && due_at > updated_at;
}

function standing(publication: Publication, paused: boolean, words: Wording): string {
  const { state, held, due_at, waits_until, updated_at } = publication;
  if (publication.skipped) return words.say("progress-skipped-looking");
  if (isBuilding(publication)) return words.say("progress-building");
  if (state !== "queued") return words.say("progress-state", { state });
  if (held || paused) return words.say("progress-held");
  if (isScheduled(publication))
    return words.say(awaitsLink(publication) ? "progress-waiting-for-blog" : "progress-waiting", {
      time: due_at ?? "",
    });
  if (awaitsLink(publication)) return words.say("progress-awaits-link");
  if (waits_until && waits_until > updated_at) return words.say("progress-interval", { time: waits_until });
  return words.say("progress-state", { state });
}

function proof(
  { verified, notes, half_corrected, copies }: Publication,
  words: Wording,
  withFields: boolean,
): string {
  if (half_corrected) return words.say("progress-half-corrected");
  if (verified.length === 0) return words.say("progress-by-hand");
  const fields = words.list(verified.map((field) => words.field(field)));
  return [
    withFields && words.say("progress-verified-fields", { fields }),
    notes.via && words.say("progress-via", { via: notes.via }),
    copies.some(({ is }) => is !== "down") && words.say("progress-copy"),
  ]
    .filter(Boolean)
    .join(" · ");
}

export function progressLine(
  publication: Publication,
  card: Pick<MessageOf<"progress">, "stuck" | "paused">,
  words: Wording,
  { withFields = false } = {},
): Line {
  const { platform, state, presence, problem, live } = publication;
  if (presence === "maybe" && (state === "success" || state === "dropped")) {
    const toPost = publication.url ? [" · ", postLink(publication, words.say("link"))] : [];
    return [
      "❓ ",
      bold(words.platform(platform)),
      `  ${words.say("progress-in-doubt", { state })}`,
      ...toPost,
    ];
  }
  const stuck = card.stuck.includes(platform);
  // The green tick means that the post was read back, so a post that was not gets a grey one.
  const mark =
    state === "success" && publication.verified.length === 0
      ? "☑️"
      : marks[isBuilding(publication) && !problem ? "sending" : state];
  const name = [`${stuck ? "⛔" : mark} `, bold(words.platform(platform)), "  "];
  if (state === "success") {
    const said = proof(publication, words, withFields);
    if (!publication.url) return [...name, said];
    return [...name, said && `${said} · `, postLink(publication, words.say("link"))];
  }
  const now = stuck || problem ? words.say("progress-stuck") : standing(publication, card.paused, words);
  const thread = state !== "sending" && halfPosted(publication);
  return live
    ? [...name, `${words.say("progress-correction", { now })} · `, postLink(publication, words.say("link"))]
    : [...name, thread ? `${words.say("progress-thread", thread)} · ${now}` : now];
}

function rowFor(publication: Publication, isByHand: boolean): Choice[] {
  const { topic_id, platform, version, state, presence, notes, held } = publication;
  const text = { topic_id, platform, version };
  const values = { platform };
  const takeDown: Choice = { label: "withdraw-from", values, request: { type: "take-down", ...text } };
  if (state === "success" && isByHand) return [];
  if (state === "success" && publication.text?.answers) return [takeDown];
  if (state === "success" && presence === "live")
    return [{ label: "correct", values, request: { type: "edit", topic_id, platform } }, takeDown];
  if (presence === "maybe" && notes.remote_id && (state === "success" || state === "dropped"))
    return [takeDown];
  const unqueue: Choice = { label: "keep-back", request: { type: "unqueue", posts: [text] } };
  if (state === "queued" && held && publication.offered_at) {
    return [{ label: "posted-by-hand", request: { type: "posted-myself", topic_id, platform } }, unqueue];
  }
  if (state === "queued" && (held || isScheduled(publication))) {
    return [{ label: "send-now", values, request: { type: "send-now", posts: [text] } }, unqueue];
  }
  if (!awaitsLink(publication)) return [];
  return [
    {
      label: "platform-without-link",
      values,
      request: { type: "send-now", posts: [text], without_link: true },
    },
  ];
}

function choicesFor({
  topic: { id: topic_id },
  publications,
  offer,
  platforms,
  by_hand = [],
}: MessageOf<"progress">): Choice[][] {
  const wanted = publications.filter(isWanted);
  const ready = publications.filter(({ state }) => state === "ready");
  const versions = versionsOf(ready);
  const label = ready.length === wanted.length ? "publish-all" : "publish-ready";
  const publishing: Choice[] = [
    { label, values: { count: ready.length }, request: { type: "publish", topic_id, versions } },
    { label: "schedule", request: { type: "choose-time", topic_id, versions } },
  ];
  const additions = addingChoices(
    topic_id,
    platforms.filter((name) => !wanted.some(({ platform }) => platform === name)),
  );
  const rows = publications
    .map((one) => rowFor(one, by_hand.includes(one.platform)))
    .filter((row) => row.length > 0);
  const isVerified = publications.some(({ state, verified }) => state === "success" && verified.length > 0);
  const details: Choice[] = isVerified ? [{ label: "proof", request: { type: "proof", topic_id } }] : [];
  return [
    offer && ready.length > 0 ? publishing : [],
    ...(rows.length > MOST_UNFOLDED
      ? [[foldedInto("change-posts", "ask-which-post", topic_id, rows)]]
      : rows),
    [...details, ...additions],
  ];
}

export function progressView(message: MessageOf<"progress">, words: Wording): View {
  const { topic, publications } = message;
  const done = publications.filter(({ presence }) => presence === "live").length;
  const count = publications.filter(isWanted).length;
  const id = String(topic.id);
  return view(
    [
      bold(words.say(count > 0 ? "progress-heading" : "progress-heading-empty", { id, done, count })),
      titled(topic.title, 80),
      ...publications.map((publication) => progressLine(publication, message, words)),
    ],
    choicesFor(message).map((row) => words.buttons(row)),
  );
}

export function proofView({ topic_id, publications }: MessageOf<"proof">, words: Wording): View {
  const card = { stuck: [], paused: false };
  return view([
    bold(words.say("proof-heading", { id: String(topic_id) })),
    ...publications.map((publication) => progressLine(publication, card, words, { withFields: true })),
  ]);
}
