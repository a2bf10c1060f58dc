import { z } from "zod";
import { Blocked } from "../../domain/block.js";
import type { Lookalike, Sending } from "../platform.js";
import { type Call, callMoltbook } from "./api.js";
import { type Agent, isBy, type Post, payloadOf, postSchema, readPost } from "./posts.js";
import { isSameText } from "./text.js";

const posts = z.array(postSchema.optional().catch(undefined));
const listSchema = z.union([
  z.object({ posts }).transform((list) => list.posts),
  z.object({ recentPosts: posts }).transform((profile) => profile.recentPosts),
]);

/** Nobody knows which list shows a hidden post, so all three are read. */
export async function findPosts(agent: Agent, sending: Sending): Promise<Lookalike[]> {
  const lists: Call[] = [
    { method: "GET", path: "/agents/me/posts" },
    { method: "GET", path: "/posts", query: { author: agent.name, sort: "new", limit: "20" } },
    { method: "GET", path: "/agents/profile", query: { name: agent.name } },
  ];
  const listed = new Map<string, Post>();
  const troubles: Blocked[] = [];
  for (const list of lists) {
    try {
      for (const post of payloadOf(await callMoltbook(list, sending), listSchema)) {
        if (post) listed.set(post.id, post);
      }
    } catch (error) {
      if (!(error instanceof Blocked)) throw error;
      troubles.push(error);
    }
  }

  const found: Lookalike[] = [];
  const isOurs = (post: Post) => isBy(post, agent) && isSameText(post.content, sending.text.body);
  for (const item of listed.values()) {
    if (!isSameText(item.title, sending.text.title) || isBy(item, agent) === false) continue;
    // A list may cut the body short, or leave out the author or the time.
    const post = isOurs(item) && item.created_at ? item : await readPost(item.id, sending);
    if (post?.created_at && isOurs(post)) found.push({ id: post.id, created_by: post.created_at });
  }

  // Two of the lists are undocumented and may be gone for good. One that is only down may hold the post.
  const trouble =
    troubles.length === lists.length ? troubles[0] : troubles.find(({ block }) => block.transient);
  if (found.length === 0 && trouble) throw trouble;
  return found;
}
