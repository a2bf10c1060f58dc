import { json } from "../../../tests/doubles/server.js";
import { isPosting } from "../../../tests/doubles/weibo.js";
import type { World } from "../../../tests/support/world.js";
import { squeeze, type Target } from "../target.js";

export function weiboTarget({ weibo }: World): Target {
  async function logIn({ world: { owner }, desk }): Promise<void> {
    const earlier = owner.messages.length;
    owner.send("/login weibo");
    const hasSaid = (test: (message: (typeof owner.messages)[number]) => unknown) => () =>
      owner.messages.slice(earlier).some(test);
    await desk.until(
      "the login code",
      hasSaid(({ photo, text }) => photo && !text.startsWith("⛔")),
    );
    weibo.scan();
    await desk.until(
      "the login",
      hasSaid(({ text }) => text.includes(weibo.user.screen_name)),
    );
  }

  return {
    name: "weibo",
    settings: { interval_seconds: 0, language: "en" },

    service: {
      server: weibo,
      isCreation: isPosting,
      isStep: ({ path }) => path === "/" || path.startsWith("/ajax/"),
      isSearch: ({ path }) => path === "/ajax/statuses/mymblog",
      finishingSteps: 1,
      serverError: { status: 502, body: "Bad Gateway" },
      // Weibo's way of saying 429.
      tooMany: json({ ok: 0, error_code: 20016, message: "发布内容过于频繁" }, 400),
      shortWaits: { answer_seconds: 5, deadline_seconds: 12 },
      setListDelay(ms) {
        weibo.listDelayMs = ms;
        if (ms === 0) for (const post of weibo.posts) post.listedMs = post.createdMs;
      },
      expireLogin: weibo.expireLogin,
      logIn,
      resumesAfterLogin: true,
    },
    posts: ({ mark, body }) =>
      weibo.posts
        .filter(({ text }) => text.includes(mark))
        .map((post) => ({
          id: post.id,
          listable: !post.deleted,
          visible: !post.deleted && post.visible === 0,
          whole: squeeze(post.text).endsWith(squeeze(body)),
        })),
  };
}
