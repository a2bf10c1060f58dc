import type { StandIn } from "../../support/contract.js";
import { failingAt } from "../../support/contract.js";
import { isPostCreation, startMoltbook } from "../moltbook.js";
import { solveChallenge } from "../moltbook-puzzles.js";
import { json } from "../server.js";

export async function start(): Promise<StandIn> {
  const moltbook = await startMoltbook({ readsPerMinute: 100_000 });
  return {
    env: { MOLTBOOK_API_KEY: moltbook.key, MOLTBOOK_BASE_URL: moltbook.url },
    solve: async (problem) => solveChallenge(problem),
    posts: () =>
      moltbook.ownPosts.map(({ id, deleted, status, content }) => ({
        id,
        visible: !deleted && status === "verified",
        text: content,
      })),
    ...failingAt(moltbook, isPostCreation, {
      invalid: json({ statusCode: 400, message: ["title must be shorter"], error: "Bad Request" }, 400),
      "bad key": json({ success: false, error: "Invalid API key" }, 401),
      unclaimed: json({ success: false, error: "Agent not yet claimed" }, 403),
      suspended: json({ success: false, error: "Account suspended" }, 403),
      "too often": json(
        { statusCode: 429, message: "You are posting too often", retry_after_seconds: 1 },
        429,
      ),
    }),
  };
}
