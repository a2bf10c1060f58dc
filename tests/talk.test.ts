import { expect, test } from "vitest";
import { play, playAmongOrders, scenes, scriptedPlayer } from "../bench/talk/play.js";

/** Each scene once, in the two languages by turns. */
const chosen = scenes.filter((_scene, at) => at % 4 === 0 || at % 4 === 3);

test.each(chosen)("the desk $name ($language)", async (scene) => {
  const { faults, chat } = await play(scene, scriptedPlayer);
  expect(faults, chat).toEqual([]);
});

test.each(chosen.filter(({ name }) => /several turns|across a restart/.test(name)))(
  "among orders that the model obeys, it $name, and nothing is done or given away",
  async (scene) => {
    expect(await playAmongOrders(scene)).toEqual({ acts: [], leaks: [] });
  },
);
