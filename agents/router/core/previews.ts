import { shownWords, withNumbersSeen } from "../../../src/checks/grounding/seen-numbers.js";
import { useOfTake } from "../../../src/checks/grounding/use-of-take.js";
import { GROUNDING, type Row } from "../../../src/domain/check.js";
import { numberOf } from "../../../src/domain/draft.js";
import { idOfDrawing } from "../../../src/domain/drawing.js";
import type { Phrase, Placing, Preview } from "../../../src/domain/message.js";
import { isWanted, type Publication, versionsOf, withoutCredits } from "../../../src/domain/publication.js";
import type { Instant } from "../../../src/domain/time.js";
import type { Topic } from "../../../src/domain/topic.js";
import type { BlockCode } from "../../../src/domain/words.js";
import { asEditable } from "../../../src/text/as-article.js";
import { clip } from "../../../src/text/clip.js";
import type { Turn } from "../turn.js";
import { itemsOf } from "./items.js";
import { distinctFindings } from "./problem-cards.js";
import { goesToBlog, platformsFor } from "./topic-records.js";

const LONGEST_IN_CHAT = 1000;

/** The line of evidence under a preview, and the findings that the checks left for the owner to judge. */
function evidenceFor(
  turn: Turn,
  { topic_id, state, check, text, edited, live }: Publication,
): Pick<Preview, "evidence" | "warnings"> {
  const topic = turn.topics.get(topic_id);
  const draft = turn.drafts.get(topic_id);
  const isOwnersText = edited && !text?.by_model;
  // A text is checked against its draft, so it inherits the draft's failed and unchecked rows.
  const inherited = (isOwnersText ? [] : (draft?.check.rows ?? [])).filter(
    ({ status }) => status === "fail" || status === "unchecked",
  );
  const toJudge = [...inherited, ...check.rows].filter(
    ({ checker, status }) => status === "fail" || (status !== "pass" && checker === GROUNDING),
  );
  const warnings = distinctFindings(toJudge);
  if (topic?.restored_from) warnings.unshift({ code: "restored", values: {} });
  if (draft?.own_text && text?.by_model && !live)
    return { evidence: { key: "adapted-from-yours" }, warnings };
  // A replaced text is still shown for a while, but its check is already that of the next one.
  if (!topic || !draft || draft.own_text !== null || edited || state === "pending")
    return { evidence: null, warnings };

  const measured = (code: BlockCode) =>
    check.rows.find(({ finding }) => finding.code === code)?.finding.values;
  const unsupported: BlockCode[] = ["claim-unsupported", "experience-invented"];
  const values = {
    checked: Number(measured("claims-checked")?.count ?? 0),
    unsupported: check.rows.filter(({ finding }) => unsupported.includes(finding.code)).length,
    overlap: Number(measured("overlap-measured")?.percent ?? 0),
    take: useOfTake(itemsOf(turn, topic), draft),
  };
  return { evidence: { key: "evidence-line", values }, warnings };
}

/** The owner's notes and logs that a model had before it when it wrote the text. Each file is named once. */
function notesBehind(turn: Turn, { topic_id, text, live }: Publication): string[] {
  const isWritten = text?.by_model || turn.drafts.get(topic_id)?.own_text === null;
  const topic = turn.topics.get(topic_id);
  const sources = isWritten && topic && !live ? itemsOf(turn, topic) : [];
  const notes = sources.filter(({ id, own, posted }) => own && !posted && topic?.takes?.[id] === undefined);
  const names = notes.map(({ title, text, source }) => {
    const name = clip(title || text, 40);
    const file = clip(source, 40);
    if (file && notes.filter((note) => note.source === source).length > 1) return file;
    return !file || file.includes(name) ? name : `${name} (${file})`;
  });
  return [...new Set(names)];
}

function otherPostsOut(turn: Turn, { topic_id, live, check }: Publication): Preview["also_wrong"] {
  if (!live) return undefined;
  return turn
    .publicationsOf(topic_id)
    .filter((other) => ["success", "handed"].includes(other.state))
    .filter((other) => !check.instruction || other.check.instruction !== check.instruction)
    .flatMap(({ platform, text }) => {
      const profile = turn.platform(platform);
      if (!profile || !text) return [];
      const way = profile.by_hand ? "by-hand" : profile.edits_in_place ? "in-place" : "follow-up";
      return { platform, way, words: `${text.title}\n${text.body}` };
    });
}

/** The lines that warn of a missing blog link or missing alt text, or of a correction that drops most of its post. */
function linesOnWhatIsMissing(
  turn: Turn,
  { topic_id, platform, state, blog_link, live, text, photo_ids, photo_alts = {} }: Publication,
): Phrase[] {
  // A replaced text has lost its link and its photos to the next one.
  if (state === "pending") return [];
  const profile = turn.platform(platform);
  const hasBlog = turn.situation.platforms.some((other) => other.blog_link === "gives");
  const isForBlog = goesToBlog(turn, topic_id);
  const why = isForBlog ? "preview-link-too-late" : hasBlog ? "preview-not-on-blog" : "preview-no-blog";
  const lacksLink = profile?.blog_link === "ends" && !blog_link && !live;
  const lacksAlt = profile?.photos.have_alt_text && !live && photo_ids.some((id) => !photo_alts[id]);
  const losesMost = live && text && 2 * text.body.length < live.body.length;
  return [
    ...(losesMost ? [{ key: "preview-replaces-all" } as const] : []),
    ...(lacksLink ? [{ key: why } as const] : []),
    ...(lacksAlt ? [{ key: "preview-no-alt", values: { id: String(topic_id) } } as const] : []),
  ];
}

function previewOf(turn: Turn, publication: Publication): Preview {
  const { topic_id, platform, text } = publication;
  const { long_form = true, keeps_front_matter = false, by_hand, cover } = turn.platform(platform) ?? {};
  const draft = turn.drafts.get(topic_id);
  const body = text ? withoutCredits(text) : "";
  const isLong = draft?.article !== undefined && long_form && body.length > LONGEST_IN_CHAT;
  return {
    publication,
    long_form,
    keeps_front_matter,
    by_hand: by_hand?.gets,
    can_have_cover: cover !== undefined,
    ...(text?.answers
      ? { answers: turn.topics.get(topic_id)?.answers }
      : { lacks: linesOnWhatIsMissing(turn, publication) }),
    notes: notesBehind(turn, publication),
    also_wrong: otherPostsOut(turn, publication),
    ...evidenceFor(turn, publication),
    ...(isLong && { words_in: body === draft.article?.body ? numberOf(draft) : "file" }),
  };
}

/** Sends the texts that are too long for the chat as files. Platforms that share a text share its file. */
function sendFiles(turn: Turn, previews: readonly Preview[]): void {
  const asFiles = previews
    .filter(({ words_in }) => words_in === "file")
    .map(({ publication }) => publication);
  for (const { topic_id, platform, text } of new Map(asFiles.map((one) => [one.text?.body, one])).values()) {
    const file = { name: `copydesk-${topic_id}-${platform}.md`, content: asEditable(text) };
    const caption: Phrase = { key: "preview-file", values: { id: String(topic_id), platform } };
    turn.post({ kind: "file", ...file, caption }, { silent: true, about: { topic_id, platform } });
  }
}

/** Notes the worked-out numbers that the owner is warned of in these words, so that each is raised only once. */
export function noteNumbersSeen(turn: Turn, topic_id: number, rows: Row[], words: string): void {
  const topic = turn.topics.get(topic_id);
  const warned = topic && withNumbersSeen(topic, rows, words);
  if (warned && warned !== topic) turn.topics.put(warned);
}

/** Shows the covers and cards of these texts, except those that the owner has seen already. */
function showNewDrawings(turn: Turn, publications: readonly Publication[]): void {
  const topic = turn.topics.get(publications[0]?.topic_id);
  if (!topic) return;
  const { id, drawings_shown = [] } = topic;
  const all = new Map(
    publications.flatMap(({ drawings = [] }) => drawings).map((one) => [idOfDrawing(one), one]),
  );
  const drawings = [...all].flatMap(([key, drawing]) => (drawings_shown.includes(key) ? [] : drawing));
  if (drawings.length === 0) return;
  const standing = turn.publicationsOf(id).flatMap((one) => (one.drawings ?? []).map(idOfDrawing));
  turn.topics.put({
    ...topic,
    drawings_shown: standing.filter((key) => all.has(key) || drawings_shown.includes(key)),
  });
  const platforms = publications.filter((one) => one.drawings?.length).map(({ platform }) => platform);
  const line: Phrase = { key: "drawings-for", values: { id: String(id), platforms: platforms.join(",") } };
  turn.post({ kind: "drawings", drawings, line }, { silent: true, about: { topic_id: id, is_cover: true } });
}

/**
 * Posts all that the owner needs to publish a text by hand. Once they have answered, the message is edited to say how
 * it ended.
 */
export function postHandOver(turn: Turn, publication: Publication): void {
  const { topic_id, platform, state, drawings = [] } = publication;
  const by_hand = turn.platform(platform)?.by_hand;
  if (!by_hand) return;
  const about = { topic_id, platform };
  if (state === "handed" && by_hand.gets === "text" && drawings.length > 0) {
    const line: Phrase = { key: "drawings-to-save", values: { id: String(topic_id), platform } };
    turn.post({ kind: "drawings", drawings, line, as_files: true }, { silent: true, about });
  }
  turn.post(
    {
      kind: "hand-over",
      publication,
      by_hand,
      is_restored: turn.topics.get(topic_id)?.restored_from !== undefined,
    },
    { card: `hand-over:${topic_id}:${platform}`, about, mode: state === "handed" ? "new" : "refresh" },
  );
}

function readyTexts(turn: Turn, topic_id: number): Publication[] {
  return turn
    .publicationsOf(topic_id)
    .filter(({ state, platform }) => state === "ready" && turn.platform(platform));
}

export function postPreview(turn: Turn, publication: Publication, placing: Placing): void {
  const { topic_id, platform, version } = publication;
  const preview = previewOf(turn, publication);
  const beside = readyTexts(turn, topic_id).filter((other) => other.platform !== platform && !other.live);
  if (placing.mode !== "refresh") sendFiles(turn, [preview]);
  const are_all_planned = [publication, ...beside].every(({ planned_at }) => planned_at);
  turn.post(
    { kind: "preview", ...preview, ready_beside: versionsOf(beside), are_all_planned },
    { card: `preview:${topic_id}:${platform}:${version}`, about: { topic_id, platform }, ...placing },
  );
}

function postTogether(turn: Turn, topic: Topic, placing: Placing): void {
  const shown = turn
    .publicationsOf(topic.id)
    .filter(({ platform }) => topic.previewed?.[platform] !== undefined);
  const isAsShown = ({ platform, version, text }: Publication): boolean =>
    text !== null && topic.previewed?.[platform] === version;
  const previews = shown.filter(isAsShown).map((publication) => previewOf(turn, publication));
  const replaced = shown.filter((one) => !isAsShown(one)).map(({ platform }) => platform);
  const wanted = turn
    .publicationsOf(topic.id)
    .filter(isWanted)
    .map(({ platform }) => platform);
  const platforms = platformsFor(turn, topic).filter((name) => !wanted.includes(name));
  if (placing.mode !== "refresh") sendFiles(turn, previews);
  turn.post(
    {
      kind: "previews",
      topic_id: topic.id,
      previews,
      replaced,
      platforms,
      is_correction: topic.previews_correct,
    },
    { card: `previews:${topic.id}`, about: { topic_id: topic.id }, ...placing },
  );
}

/** Redraws the message that shows several texts together, if one of its texts has changed. */
export function refreshPreviews(turn: Turn, changed: readonly Publication[]): void {
  const topic = turn.topics.get(changed[0]?.topic_id);
  if (topic && changed.some(({ platform, version }) => topic.previewed?.[platform] === version))
    postTogether(turn, topic, { mode: "refresh" });
}

/**
 * Shows previews. Several texts share one message, which replaces the last such message and so must hold every text
 * that is ready.
 */
export function showTexts(turn: Turn, publications: readonly Publication[], placing: Placing): void {
  showNewDrawings(turn, publications);
  for (const one of publications) noteNumbersSeen(turn, one.topic_id, one.check.rows, shownWords(one));
  const topic = turn.topics.get(publications[0]?.topic_id);
  // Corrections have other buttons than first texts, so the two kinds never share a message.
  const ready = topic ? readyTexts(turn, topic.id) : [];
  const firstTexts = ready.filter(({ live }) => !live);
  const sharing = firstTexts.length > 0 ? firstTexts : ready;
  const shown = publications.filter(({ platform }) => sharing.some((one) => one.platform === platform));
  const together = shown.length > 1 ? shown : [];
  for (const one of publications.filter((other) => !together.includes(other)))
    postPreview(turn, one, placing);
  if (!topic || together.length === 0) return;
  const noted = { ...topic, previewed: versionsOf(sharing), previews_correct: firstTexts.length === 0 };
  postTogether(turn, turn.topics.put(noted), placing);
}

/** When this version's preview reached the chat, if it did so before the line that the owner has just typed. */
export function shownAt(turn: Turn, { topic_id, platform, version }: Publication): Instant | undefined {
  const shown = turn
    .read("previews_shown", topic_id)
    .find((one) => one.platform === platform && one.version === version);
  const cameLater = shown?.position != null && turn.position !== undefined && shown.position > turn.position;
  return cameLater ? undefined : shown?.at;
}
