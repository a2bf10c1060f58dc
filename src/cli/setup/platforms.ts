import { settingValue } from "../../domain/settings.js";
import type { Home } from "../../home/home.js";
import { platformName } from "../../home/locales.js";
import { settingsSchema } from "../../home/settings-schema.js";
import { modelFor } from "../../model/choice.js";
import { enabledPlatforms, localPlatform } from "../../platforms/lists.js";
import { platforms } from "../../platforms/registry.js";
import type { Setup } from "./setup.js";

function takesArticlesElsewhere(home: Home): boolean {
  return enabledPlatforms(home.settings(), home.env(), home.path).some(
    ({ name, long_form, by_hand }) => name !== localPlatform.name && long_form && !by_hand,
  );
}

/** Offers the platforms that could work in one list to tick, and sets up those that the owner chose. */
export async function offerPlatforms(setup: Setup): Promise<void> {
  const { dialogue, home } = setup;
  const settings = home.settings();
  const inUse = enabledPlatforms(settings, home.env(), home.path).map(({ name }) => name);
  const wasStandIn = inUse.includes(localPlatform.name) && !takesArticlesElsewhere(home);
  const hasModel = modelFor("publisher", settings, home.env()) !== undefined;
  const usable = platforms.filter(({ usesModel }) => hasModel || !usesModel);
  const offered = [localPlatform, ...usable.filter(({ isLocal }) => !isLocal)];
  const labels = offered.map(({ name, offer, isLocal }): [string, string] => {
    const { key, values } = offer?.(settings) ?? {};
    const label = key ? dialogue.say(key, values) : platformName(settings.language, name);
    return [name, inUse.includes(name) && !isLocal ? dialogue.say("setup-platform-again", { label }) : label];
  });
  const chosen = await dialogue.chooseAny(dialogue.say("setup-platforms"), labels);
  for (const platform of offered.filter(({ name }) => chosen.includes(name))) {
    dialogue.tell("setup-platform", { platform: platform.name });
    await setup.settle(await platform.setUp(setup));
  }
  if (wasStandIn && !chosen.includes(localPlatform.name)) retireLocalPlatform(setup);
}

/** The desk's own folder only stands in until the owner has a place for articles. Beside one, it would double every preview. */
function retireLocalPlatform(setup: Setup): void {
  const { dialogue, home } = setup;
  const key = `${localPlatform.name}.path`;
  const isOwnersChoice = settingValue(home.settings(), key) !== settingValue(settingsSchema.parse({}), key);
  if (!takesArticlesElsewhere(home) || isOwnersChoice) return;
  setup.set(`${localPlatform.name}.enabled`, false);
  dialogue.tell("setup-local-off", { key_name: `${localPlatform.name}.enabled` });
}
