import { createHash } from "node:crypto";
import { seeded } from "../random.js";
import { atLeast, atMost, type Benchmark, printTable } from "../report.js";
import { Judge } from "./judge.js";
import { movesOf } from "./owner.js";
import { openWalk } from "./scene.js";

/** A fresh desk after so many steps keeps a story short enough to read. */
const STEPS_IN_A_WALK = 250;
const STORY_SHOWN = 25;

export type WalkResult = {
  steps: number;
  held: number;
  posts: number;
  violations: string[];
  story: string[];
};

/** It ends at its first violation, since all that follows would be doubtful. */
export async function takeWalk(seed: number, number: number, steps = STEPS_IN_A_WALK): Promise<WalkResult> {
  const walk = await openWalk();
  const judge = new Judge(walk);
  const move = movesOf(
    walk,
    judge,
    seeded(createHash("sha256").update(`${seed} ${number}`).digest().readUInt32BE()),
  );
  const story: string[] = [];
  let held = 0;
  try {
    while (story.length < steps && judge.violations.length === 0) {
      held += Number(walk.isHolding());
      const before = walk.desk.owner.messages.length;
      const line = await move();
      const replies = walk.desk.owner.messages
        .slice(before)
        .map(({ id, text }) => `\n     ${id}: ${text.replaceAll("\n", " ").slice(0, 110)}`);
      story.push(line + replies.join(""));
      await judge.check();
    }
  } finally {
    walk.release();
    await walk.desk.close();
  }
  return { steps: story.length, held, posts: judge.posts, violations: judge.violations, story };
}

export const walk: Benchmark = async ({ seed, runs = 40, from = 1 }) => {
  const results: WalkResult[] = [];
  for (let number = from; number < from + runs; number += 1) {
    const result = await takeWalk(seed, number);
    results.push(result);
    if (result.violations.length === 0) continue;
    console.log(
      [...result.story.slice(-STORY_SHOWN), ...result.violations.map((line) => `VIOLATION: ${line}`)].join(
        "\n",
      ),
    );
    console.log(`To repeat it: --seed ${seed} --from ${number} --runs 1\n`);
  }
  const total = (of: (result: WalkResult) => number) => results.reduce((sum, result) => sum + of(result), 0);
  const steps = total((result) => result.steps);
  printTable(
    ["walks", "steps", "with a request held open", "texts that went live"],
    [[runs, steps, total(({ held }) => held), total(({ posts }) => posts)]],
  );
  return [
    atLeast("steps", steps, runs * STEPS_IN_A_WALK),
    atMost(
      "violations",
      total(({ violations }) => violations.length),
      0,
    ),
  ];
};
