import pLimit from "p-limit";
import { startWorld, type World } from "../../tests/support/world.js";
import { startDesk } from "./desk.js";
import { approve, type Ending, seeThrough } from "./owner.js";
import type { Plan, PlatformName } from "./plan.js";
import type { Blow } from "./scene.js";
import { Scene, type Stage } from "./scene.js";
import type { Target } from "./target.js";
import { folderTarget } from "./targets/folder.js";
import { moltbookTarget } from "./targets/moltbook.js";
import { notionTarget } from "./targets/notion.js";
import { weiboTarget } from "./targets/weibo.js";
import { startWorkers } from "./workers.js";

export type Result = {
  plan: Plan;
  story: string[];
  struck: string[];
  blows: Blow[];
  approved: boolean;
  brokeDown: boolean;
  throughChromium: boolean;
  published: boolean;
  duplicates: number;
  resentBesideSender: boolean;
  secondCopies: number;
  unnamedCopies: number;
  lost: boolean;
  falseSuccess: boolean;
  /** Undefined unless a post exists and can be listed. */
  settledAlone: boolean | undefined;
};

type Played = { plan: Plan; scene: Scene; approved: boolean; ending?: Ending };

const targets: Record<PlatformName, (world: World) => Target> = {
  notion: notionTarget,
  moltbook: moltbookTarget,
  weibo: weiboTarget,
  folder: folderTarget,
};

const LANES = 4;
const RUNS_IN_A_BATCH: Record<PlatformName, number> = { weibo: 8, moltbook: 25, notion: 25, folder: 25 };

async function play(plan: Plan, stage: Stage): Promise<Played> {
  const played: Played = { plan, scene: new Scene(plan, stage), approved: false };
  try {
    await approve(played.scene);
    played.approved = true;
    played.ending = await seeThrough(played.scene);
  } catch (error) {
    played.scene.breakDown(error);
  }
  await played.scene.end();
  return played;
}

function judge({ plan, scene, approved, ending }: Played): Result {
  const posts = scene.posts();
  const published = Boolean(ending?.claimed) && posts.some(({ visible, whole }) => visible && whole);
  const isListable = scene.canBeListed() && !scene.neededLogin && !scene.wasResentBesideSender;
  return {
    plan,
    story: scene.story,
    struck: [...scene.struck],
    blows: scene.blows,
    approved,
    brokeDown: scene.hasBrokenDown,
    throughChromium: scene.throughChromium,
    published,
    duplicates: scene.duplicates(),
    resentBesideSender: scene.wasResentBesideSender,
    secondCopies: scene.secondCopies(),
    unnamedCopies: scene.isCopyNamed() ? 0 : scene.secondCopies(),
    lost: approved && !published && !ending?.asked,
    falseSuccess: Boolean(ending?.claimed) && !(ending?.claimHeld && published),
    settledAlone: isListable ? Boolean(ending?.adoptedAlone) : undefined,
  };
}

/** Plays runs in one home until one leaves work behind that would hold up the next. */
async function playInOneHome(platform: PlatformName, plans: Plan[], postgres?: string): Promise<Result[]> {
  const world = await startWorld({ model: platform === "moltbook" && {}, [platform]: true, postgres });
  const target = targets[platform](world);
  const played: Played[] = [];
  try {
    const stage: Stage = { world, target, desk: await startDesk(world, target) };
    try {
      if (postgres) stage.workers = await startWorkers(world, stage.desk);
      for (const plan of plans) {
        played.push(await play(plan, stage));
        if (!played.at(-1)?.ending?.claimed) break;
      }
    } finally {
      await stage.workers?.stop();
      await stage.desk.stop();
    }
    // Only now, so that whatever a later restart did to an earlier post is counted.
    return played.map(judge);
  } finally {
    await world.stop();
  }
}

type Setting = {
  /** A server, on which every home gets a database and three worker processes. */
  postgres?: string;
  onProgress?(done: number): void;
};

export async function runCampaign(plans: Plan[], { postgres, onProgress }: Setting = {}): Promise<Result[]> {
  const results: Result[] = [];
  const lane = pLimit(LANES);

  async function playBatch(platform: PlatformName, batch: Plan[]): Promise<void> {
    while (batch.length > 0) {
      const finished = await playInOneHome(platform, batch, postgres);
      batch.splice(0, finished.length);
      results.push(...finished);
      onProgress?.(results.length);
    }
  }

  const batches: Promise<void>[] = [];
  for (const [platform, most] of Object.entries(RUNS_IN_A_BATCH) as [PlatformName, number][]) {
    const own = plans.filter((plan) => plan.platform === platform);
    // A short campaign still fills the lanes.
    const size = Math.min(most, Math.ceil(own.length / 2));
    while (own.length > 0) batches.push(lane(playBatch, platform, own.splice(0, size)));
  }
  await Promise.all(batches);
  return results.sort((a, b) => a.plan.run - b.plan.run);
}
