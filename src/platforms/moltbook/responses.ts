import { z } from "zod";
import { tidyText } from "../../text/html.js";
import type { Responses } from "../platform.js";
import { type Access, callMoltbook, troubleIn } from "./api.js";
import { isBy, linkOf, type Post, pathOf, payloadOf, postSchema, readAccount, readPost } from "./posts.js";

const MOST_REPLIES = 20;

const threadSchema = z.object({ replies: z.array(z.unknown()) });

export async function readResponses(
  access: Access,
  postIds: readonly string[],
): Promise<Map<string, Responses>> {
  const responses = new Map<string, Responses>();
  const recent = postIds.length > 1 ? await recentPosts(access) : [];
  for (const id of new Set(postIds)) {
    const post = recent.find((listed) => listed.id === id) ?? (await readPost(id, access));
    if (!post || post.is_deleted) continue;
    const { upvotes: likes = 0, comment_count: comments = 0 } = post;
    const replies = comments > 0 ? await repliesTo(post, access) : [];
    if (replies) responses.set(id, { likes, comments, replies });
  }
  return responses;
}

/** One request for the counts of many posts. The list is undocumented, so we can do without it. */
async function recentPosts(access: Access): Promise<Post[]> {
  const reply = await callMoltbook({ method: "GET", path: "/agents/me/posts" }, access);
  if (reply.status === 429) throw troubleIn(reply);
  const listed = z.object({ posts: z.array(z.unknown()) }).safeParse(reply.body).data?.posts ?? [];
  return listed
    .flatMap((post) => postSchema.safeParse(post).data ?? [])
    .filter(({ upvotes, comment_count }) => upvotes !== undefined && comment_count !== undefined);
}

/** Undefined where the post has gone since it was listed. */
async function repliesTo(post: Post, access: Access): Promise<Responses["replies"] | undefined> {
  const query = { sort: "new", limit: String(MOST_REPLIES) };
  const reply = await callMoltbook({ method: "GET", path: `${pathOf(post.id)}/comments`, query }, access);
  if (troubleIn(reply)?.block.code === "moltbook-not-found") return undefined;
  const { comments } = payloadOf(reply, z.object({ comments: z.array(z.unknown()) }));
  const { id, name } = post.author;
  const us = name ? { id, name } : await readAccount(access);

  // A comment has a post's fields, less the title.
  return withAnswers(comments)
    .flatMap((comment) => postSchema.safeParse(comment).data ?? [])
    .filter((comment) => !comment.is_deleted && !comment.is_spam && !isBy(comment, us))
    .map((comment) => ({
      id: comment.id,
      author: comment.author.name ?? null,
      text: tidyText(comment.content ?? ""),
      url: linkOf(post.id),
      at: comment.created_at ?? null,
    }))
    .filter(({ text }) => text !== "")
    .sort((one, other) => (other.at ?? "").localeCompare(one.at ?? ""))
    .slice(0, MOST_REPLIES);
}

/** The comments and the answers under them, however deep: the loop also visits what it appends. */
function withAnswers(comments: unknown[]): unknown[] {
  const all = [...comments];
  for (const comment of all) {
    for (const answer of threadSchema.safeParse(comment).data?.replies ?? []) all.push(answer);
  }
  return all;
}
