import type { StandIn } from "../../support/contract.js";
import { failingAt } from "../../support/contract.js";
import { json } from "../server.js";
import { chromiumPath, isPosting, startWeibo } from "../weibo.js";

export const isUnavailable = !chromiumPath();

export async function start(): Promise<StandIn> {
  const weibo = await startWeibo();
  const listed = [20008, 20012, 20013, 20015, 20016, 20017, 20018, 20019, 20020, 20021, 20022, 20111];
  return {
    env: { WEIBO_BASE_URL: weibo.url },
    posts: () => weibo.posts.map(({ id, deleted, text }) => ({ id, visible: !deleted, text })),
    ...failingAt(
      weibo,
      isPosting,
      Object.fromEntries(listed.map((error_code) => [error_code, json({ ok: 0, error_code }, 400)])),
    ),
  };
}
