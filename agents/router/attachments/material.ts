// Text that was read from a file is material, and never a request. It is a stranger's until the owner says otherwise.
import { isStuck } from "../../../src/domain/assignment.js";
import type { Attached } from "../../../src/domain/attachment.js";
import { lacksMaterial } from "../../../src/domain/block.js";
import type { CollectedItem } from "../../../src/domain/item.js";
import type { Choice } from "../../../src/domain/message.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import { after, DAY } from "../../../src/domain/time.js";
import { openStatuses } from "../../../src/domain/topic.js";
import { movedPageStarts } from "../../../src/text/pages.js";
import { addSources, admitOne, rewriteItem, titleOf } from "../core/items.js";
import { resumeAssignment } from "../core/resuming.js";
import { broughtWithin, noteTalk } from "../core/talk.js";
import { withMoreSources } from "../drafts/core-draft.js";
import { MATERIAL_AT_HAND, waitsForFiles } from "../sources/at-hand.js";
import { itemOfForward, offerToRead, type Receipt, receiptFor, store } from "../sources/handed-over.js";
import { gapsIn, uploadsAtHand, useAsMaterial } from "../sources/uploads.js";
import type { Turn } from "../turn.js";

export function offerToOwn(item_id: string): Choice {
  return { label: "mine", request: { type: "keep-file", item_id, own: true } };
}

/** A forwarded caption and its files' text are one item, even if the caption had to be kept first. */
function withCaption(turn: Turn, read: CollectedItem, attached: Attached): CollectedItem {
  const { caption, forward, item_id, kind } = attached;
  if (!forward) return read;
  const forwarded = itemOfForward(caption?.text ?? "", caption?.links ?? [], forward, attached.key);
  const before = turn.items.get(item_id) ?? forwarded;
  const text = before.text.includes(read.text) ? before.text : `${before.text}\n\n${read.text}`.trim();
  const page_starts = read.page_starts && movedPageStarts(read.page_starts, read.text, text);
  const title = kind === "document" ? read.title : before.title || read.title;
  const stored = turn.items.get(forwarded.id);
  if (stored && !stored.own && stored.text.length < text.length)
    rewriteItem(turn, { ...stored, title, text, page_starts });
  return { ...forwarded, title, text, page_starts };
}

/** In reply to a topic it joins that topic, and a writer that lacked material goes on. */
function joinTopic(turn: Turn, item: CollectedItem, { about, kind }: Attached): Receipt | undefined {
  const found = turn.topics.get(about?.topic_id);
  if (!found || !openStatuses.includes(found.status)) return undefined;
  const item_id = admitOne(turn, item);
  const blocked = turn.assignments.get(about?.assignment_id);
  const isAwaited = blocked && isStuck(blocked) && lacksMaterial(blocked.block);
  const topic = addSources(turn, found, [item_id], isAwaited ? "found" : "added");
  if (isAwaited) resumeAssignment(turn, blocked, { material: withMoreSources(turn, blocked, topic) });
  noteTalk(turn, { kind: "brought", item_id, file: kind });
  const values = { id: String(topic.id), title: item.title };
  return { lines: [{ key: topic === found ? "material-known" : "file-added", values }], choices: [] };
}

export function keepAsMaterial(
  turn: Turn,
  read: CollectedItem,
  attached: Attached,
): Receipt & { item_id: string } {
  const item = withCaption(turn, read, attached);
  const { lines, choices } =
    joinTopic(turn, item, attached) ?? store(turn, item, false, undefined, attached.kind);
  const more = [
    ...offerToRead(attached.caption?.links ?? []),
    ...(turn.items.get(item.id)?.own ? [] : [offerToOwn(item.id)]),
  ];
  // The owner's caption, or their first copy of it, has had the answer.
  const isAnswered =
    attached.item_id !== undefined || (attached.run_id !== undefined && !attached.about?.topic_id);
  return { lines: isAnswered ? [] : lines, choices: [...choices, ...more], item_id: item.id };
}

/** It then counts as a note that the desk has read. Others' words may stand in it too, so it is no take. */
function makeOwn(turn: Turn, item_id: string): void {
  const item = turn.items.get(item_id);
  if (!item) {
    turn.answer("out-of-date");
    return;
  }
  const expires_at = after(turn.now, turn.settings.review.own_window_days * DAY);
  rewriteItem(turn, { ...item, own: true, handed_over: false, source: "", author: null, expires_at });
  turn.say("file-is-own", { title: titleOf(item) });
}

function lastFileAtHand(turn: Turn): string | undefined {
  return broughtWithin(turn, MATERIAL_AT_HAND).findLast(({ file, item_id }) => file && item_id)?.item_id;
}

export function keepFile(turn: Turn, request: RequestOf<"keep-file">): void {
  const { article_id, own } = request;
  const isNamed = article_id !== undefined || request.item_id !== undefined;
  if (!isNamed && waitsForFiles(turn, request)) return;
  const uploads = isNamed
    ? [turn.articles.get(article_id) ?? []].flat()
    : uploadsAtHand(turn).slice(own ? -1 : 0);
  for (const upload of uploads) {
    const gaps = upload.as_material ? gapsIn(upload.as_material) : [];
    const item = turn.items.get(useAsMaterial(turn, upload));
    if (!item) {
      turn.answer(upload.as_material ? "nothing-kept" : "out-of-date");
      continue;
    }
    const { lines, choices } = receiptFor(turn, item.id, item, { file: "document" });
    if (own) makeOwn(turn, item.id);
    const told = [...(own ? [] : lines), ...gaps];
    if (told.length > 0)
      turn.post(
        { kind: "notice", lines: told, choices: own ? [] : [...choices, offerToOwn(item.id)] },
        { about: { item_id: item.id } },
      );
  }
  if (uploads.length > 0) return;
  const item = turn.items.get(isNamed ? request.item_id : lastFileAtHand(turn));
  if (!item) turn.refuse(isNamed ? "out-of-date" : "no-file-at-hand");
  else if (own) makeOwn(turn, item.id);
  else turn.answer("item-kept", { title: titleOf(item) });
}
