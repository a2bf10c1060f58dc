import { type Block, Blocked } from "../../domain/block.js";
import type { Instant } from "../../domain/time.js";
import type { Lookalike, ReadBack, Sending } from "../platform.js";
import { type Account, type Post, show, timeline, waitToRead, wholeText } from "./api.js";
import { AUDIENCES } from "./composer.js";
import type { Session } from "./session.js";
import { normalised } from "./text.js";

/** Enough of a folded post to tell whether its whole text is worth a request. */
const OPENING_LENGTH = 10;
/** Weibo's times drop the fraction of a second. */
const ROUNDING_MS = 999;
const MOST_PAGES = 10;

/** After a restore, the post may lie many posts back. */
async function postsBackTo(
  since: Instant | undefined,
  session: Session,
  account: Account,
  sending: Sending,
): Promise<Post[]> {
  const posts = new Map<string, Post>();
  for (let page = 1; page <= MOST_PAGES; page++) {
    await waitToRead(sending);
    const fresh = (await timeline(session, account, page)).filter(({ idstr }) => !posts.has(idstr));
    for (const post of fresh) posts.set(post.idstr, post);
    // The first may be a pinned post of any age, so only the last tells how far back the page goes.
    const last = fresh.at(-1);
    if (!last || !since || Date.parse(last.created_at) < Date.parse(since)) break;
  }
  return [...posts.values()];
}

export async function findLookalikes(
  session: Session,
  account: Account,
  sending: Sending,
  since?: Instant,
): Promise<Lookalike[]> {
  const wanted = normalised(sending.text.body);
  const found: Lookalike[] = [];
  for (const post of await postsBackTo(since, session, account, sending)) {
    if (!wanted.startsWith(normalised(post.text_raw).slice(0, OPENING_LENGTH))) continue;
    if (normalised(await wholeText(session, post)) !== wanted) continue;
    found.push({
      id: post.idstr,
      created_by: new Date(Date.parse(post.created_at) + ROUNDING_MS).toISOString(),
    });
  }
  return found.sort((a, b) => a.created_by.localeCompare(b.created_by) || a.id.localeCompare(b.id));
}

export async function readBack(
  session: Session,
  account: Account,
  sending: Sending,
  id: string,
): Promise<ReadBack> {
  const post = await show(session, id);
  if (!post) throw new Blocked("weibo-not-readable", {}, { transient: true });
  const { text, photos, settings } = sending;
  const audience = AUDIENCES[settings.weibo.visibility];

  const checks: { field: string; matches: boolean; fault: Block }[] = [
    {
      field: "author",
      matches: post.user.idstr === account.idstr,
      fault: { code: "weibo-wrong-author", values: { account: account.screen_name } },
    },
    {
      field: "body",
      matches: normalised(await wholeText(session, post)) === normalised(text.body),
      fault: { code: "weibo-wrong-text", values: {} },
    },
  ];
  // A field that Weibo does not report is neither verified nor wrong.
  if (post.visible) {
    checks.push({
      field: "visibility",
      matches: post.visible.type === audience.type,
      fault: { code: "weibo-wrong-visibility", values: { wanted: audience.label } },
    });
  }
  if (photos.length > 0 || post.pic_num > 0) {
    checks.push({
      field: "photos",
      matches: post.pic_num === photos.length,
      fault: {
        code: "weibo-wrong-photos",
        values: { found: String(post.pic_num), wanted: String(photos.length) },
      },
    });
  }
  return {
    url: `${session.site}/${post.user.idstr}/${post.mblogid}`,
    verified: checks.filter(({ matches }) => matches).map(({ field }) => field),
    fault: checks.find(({ matches }) => !matches)?.fault ?? null,
  };
}
