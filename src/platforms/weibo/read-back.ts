import { type Block, Blocked } from "../../domain/block.js";
import type { Lookalike, ReadBack, Sending } from "../platform.js";
import { type Account, show, timeline, wholeText } from "./api.js";
import { AUDIENCES } from "./composer.js";
import type { Session } from "./session.js";
import { normalised } from "./text.js";

/** Enough of a folded post to tell whether its whole text is worth a request. */
const OPENING_LENGTH = 10;
/** Weibo's times drop the fraction of a second. */
const ROUNDING_MS = 999;

export async function findLookalikes(session: Session, account: Account, body: string): Promise<Lookalike[]> {
  const wanted = normalised(body);
  const found: Lookalike[] = [];
  for (const post of await timeline(session, account)) {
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
