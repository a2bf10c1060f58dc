import { expect, test } from "vitest";
import { runCampaign } from "../bench/faults/campaign.js";
import { arms } from "../bench/faults/faults.js";
import { describeRun, figuresOf, wentWrong } from "../bench/faults/index.js";
import { planRun } from "../bench/faults/plan.js";
import { chromiumPath } from "./doubles/weibo.js";

const SEED = 76;

const plansOf = (seed: number, runs: number) =>
  Array.from({ length: runs }, (_, index) => planRun(seed, index + 1));

test("a seed fixes the faults, and a full campaign plans every one of them", () => {
  const plans = plansOf(SEED, 1000);
  expect(plansOf(SEED, 1000)).toEqual(plans);
  expect(plansOf(SEED + 1, 1000)).not.toEqual(plans);
  expect(new Set(plans.flatMap(({ faults }) => faults))).toEqual(new Set(Object.keys(arms)));
});

test("a short campaign posts nothing twice, loses nothing and claims nothing falsely", async () => {
  const hasChromium = Boolean(chromiumPath());
  const plans = plansOf(SEED, 18).filter(({ platform }) => hasChromium || platform !== "weibo");
  const results = await runCampaign(plans);

  expect(results.filter(wentWrong).map(describeRun)).toEqual([]);
  const missed = figuresOf(results, plans.length).filter(({ met }) => !met);
  expect(missed.map(({ name }) => name)).toEqual(hasChromium ? [] : ["chromium_runs"]);
  expect(results.flatMap(({ struck }) => struck)).toEqual(
    expect.arrayContaining(["kill after the request", "kill before the request", "repeated taps"]),
  );
}, 240_000);
