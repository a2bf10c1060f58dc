import { enabledPlatforms, localPlatform } from "../../platforms/lists.js";
import { platforms } from "../../platforms/registry.js";
import type { Setup } from "./setup.js";

/** What needs no account comes first. */
export async function offerPlatforms(setup: Setup): Promise<void> {
  const { dialogue } = setup;
  const inUse = enabledPlatforms(setup.home.settings(), setup.home.env()).map(({ name }) => name);
  for (const platform of [localPlatform, ...platforms.filter(({ isLocal }) => !isLocal)]) {
    const usual = inUse.includes(platform.name) ? "setup-platform-again" : "setup-platform";
    const { key, values } = platform.offer?.(setup.home.settings()) ?? {
      key: usual,
      values: { platform: platform.name },
    };
    if (await dialogue.confirm(dialogue.say(key, values), false))
      await setup.settle(await platform.setUp(setup));
  }
}
