// The owner says what is wrong with a post that is out, and a model words the correction. Each still waits for their tap.

import type { Assignment } from "../../../src/domain/assignment.js";
import { newCheck } from "../../../src/domain/check.js";
import { isForAll, type Publication, withoutCredits } from "../../../src/domain/publication.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import { titleFrom } from "../../../src/text/article.js";
import { confirmHandOver } from "../core/assignments.js";
import { thenDo } from "../core/runs.js";
import { changeBrief } from "../drafts/brief.js";
import { saveDraft } from "../drafts/core-draft.js";
import { noteCorrection } from "../drafts/corrected-notes.js";
import { awaitCorrection, editable, needsFollowUp } from "../drafts/editing.js";
import { openOwnTopic } from "../drafts/own-text.js";
import { assignAdapter } from "../drafts/texts.js";
import type { Turn } from "../turn.js";

type Revise = RequestOf<"revise">;

const FOLLOW_UP =
  "The draft is the owner's remark on a post that is out and cannot be changed. Write only a short follow-up that says what was wrong and what is right. Do not repeat that post, which said:";

function correctInPlace(turn: Turn, publication: Publication, { instruction, quote }: Revise): Assignment[] {
  const awaiting = turn.move(awaitCorrection(turn, publication), "attribute", { edited: false });
  const pending = turn.move(awaiting, "noteCheck", newCheck(0, instruction));
  const returned = { text: pending.text, rows: [], instruction, quote: quote?.words };
  const assignment = assignAdapter(turn, pending, { use_model: true, returned });
  return assignment ? [assignment] : [];
}

/**
 * A follow-up is a topic of its own, whose draft is the owner's remark. The old post is only in its brief, so that no
 * path can offer that post's words again.
 */
function followUp(turn: Turn, post: Publication, { instruction }: Revise): void {
  const { topic_id, platform, text, url, remarks } = post;
  if (!isForAll(remarks) && isForAll(turn.platform(platform)?.remarks ?? [])) {
    turn.say("follow-up-too-public", { id: String(topic_id), platform });
    return;
  }
  const begun = turn.topics
    .all()
    .find(
      ({ id, status, brief }) =>
        status === "drafted" &&
        brief?.credits?.[platform] === url &&
        turn.drafts.get(id)?.own_text === instruction,
    );
  if (begun) {
    thenDo(turn, { type: "show", topic_id: begun.id });
    return;
  }
  const old = text ? withoutCredits(text) : "";
  const title = `↩ ${text?.title || titleFrom(old)}`;
  const opened = openOwnTopic(turn, title, { platforms: [platform] });
  if (!opened) return;
  const topic = changeBrief(turn, opened, {
    wishes: [`${FOLLOW_UP} ${old}`],
    credits: { [platform]: url ?? "" },
  });
  saveDraft(turn, topic, { title, judgement: title, points: [], directions: [] }, { own_text: instruction });
  const publication = turn.publication({ topic_id: topic.id, platform });
  // Without a wish on it, the owner's remark would go out as it was typed or spoken.
  if (publication) turn.move(publication, "noteCheck", newCheck(0, "Word it as that follow-up."));
  turn.answer("writing-follow-up", { id: String(topic.id), platform });
}

/**
 * Articles are changed where they stand. A short post can only get a follow-up, which not every change to an article
 * deserves. Unless the owner has named its platform or there is no article, the correction's preview only offers one.
 */
export function correctPosts(turn: Turn, named: readonly Publication[], request: Revise): void {
  const posts = named.flatMap(({ topic_id, platform }) => editable(turn, topic_id, platform) ?? []);
  const topic = turn.topics.get(request.topic_id);
  if (topic && posts.length > 0 && !request.suggested && !turn.agent)
    noteCorrection(turn, topic, request.instruction);
  const short = posts.filter((post) => needsFollowUp(turn, post));
  const articles = posts.filter((post) => !short.includes(post));
  const [first] = articles.flatMap((post) => correctInPlace(turn, post, request));
  if (first) confirmHandOver(turn, first);
  if (request.platforms.length > 0 || articles.length === 0) {
    for (const post of short) followUp(turn, post, request);
  }
}
