// A site is built some time after it has been given a post, and only its live page proves the post.
import type { Publication } from "../../../src/domain/publication.js";
import { secondsBetween } from "../../../src/domain/time.js";
import type { Turn } from "../turn.js";

/** The most seconds between two looks at a site. With the time that a look takes, that is one a minute or more. */
const LONGEST_GAP = 45;

function secondsBuilding(turn: Turn, { building_since }: Publication): number {
  return secondsBetween(building_since ?? turn.now, turn.now);
}

/** Most builds are quick, so the first looks come soon after each other. */
export function gapBeforeLook(turn: Turn, publication: Publication): number {
  const [shortest = 0] = turn.settings.waits.look_seconds;
  return Math.min(LONGEST_GAP, Math.max(shortest, secondsBuilding(turn, publication) / 3));
}

/**
 * Keeps a post waiting for its site's build. When the build is overdue the owner is asked, and the looks go on as
 * they do for any post that was not found.
 */
export function awaitBuild(turn: Turn, publication: Publication, url: string): void {
  const { build_seconds, look_seconds } = turn.settings.waits;
  const seconds = secondsBuilding(turn, publication);
  const isOverdue = seconds >= build_seconds;
  const looks = isOverdue ? Math.max(publication.looks + 1, look_seconds.length) : 0;
  turn.move(publication, "awaitBuild", url, looks);
  if (isOverdue && publication.problem?.code === "post-not-shown") return;
  const values = { platform: publication.platform, url };
  turn.move(publication, "putToOwner", isOverdue ? { code: "post-not-shown", values } : null);
}
