import type { Job } from "../../src/dispatch/worker.js";
import { Blocked } from "../../src/domain/block.js";
import { platformName, translate } from "../../src/home/locales.js";
import { platformNamed } from "../../src/platforms/lists.js";
import { identify } from "../../src/sources/identity.js";
import { titleFrom } from "../../src/text/article.js";

export const readResponses: Job<"read-responses"> = async (
  { material, settings, worker },
  { env, home, signal },
) => {
  const platform = platformNamed(material.platform);
  if (!platform?.responses) throw new Blocked("no-worker", { worker });
  const found = await platform.responses(
    { settings, env, home, signal },
    material.posts.map(({ remote_id }) => remote_id),
  );
  const read = material.posts.flatMap((post) => {
    const responses = found.get(post.remote_id);
    return responses ? [{ ...post, ...responses }] : [];
  });

  const name = platformName(settings.language, platform.name);
  const entries = read.flatMap(({ topic_id, title, replies }) =>
    replies.map(({ id, author, text, url, at }) => ({
      guid: id,
      source: translate(settings.language, "reply-source", { platform: name, id: String(topic_id) }),
      // Replies that share their post's address would be taken for copies of one text.
      url: url && `${url}#${encodeURIComponent(id)}`,
      title: translate(settings.language, "reply-title", { title, opening: titleFrom(text) }),
      text,
      author,
      published_at: at,
      teaser: false,
      reactions: null,
    })),
  );
  return {
    counts: read.map(({ topic_id, likes, comments }) => ({ topic_id, likes, comments })),
    items: identify(`replies:${platform.name}`, entries),
  };
};
