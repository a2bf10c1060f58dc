import { examine } from "../../doctor/index.js";
import { enabledPlatforms } from "../../platforms/registry.js";
import { unspaced } from "./pasted.js";
import type { Setup, Step } from "./setup.js";
import { weiboStep } from "./weibo.js";

function notionStep(setup: Setup): Step {
  const { dialogue } = setup;
  return {
    service: "NOTION",
    async ask() {
      dialogue.tell("setup-notion-how");
      const token = unspaced(await dialogue.askSecret("setup-notion-token", setup.home.env().NOTION_TOKEN));
      if (!token) return false;
      setup.save({ NOTION_TOKEN: token });
      const { enabled, database: inSettings } = setup.home.settings().notion;
      if (!enabled) setup.set("notion.enabled", true);

      const current = inSettings ?? setup.home.env().NOTION_DATABASE;
      const complain = (link: string) => (link ? undefined : "setup-link-missing");
      const link = unspaced(await dialogue.ask("setup-notion-database", { current, complain }));
      if (inSettings) setup.set("notion.database", link);
      else setup.save({ NOTION_DATABASE: link });
      return true;
    },
    attempt: (reach) => examine("notion", reach),
  };
}

function moltbookStep(setup: Setup): Step {
  return {
    service: "MOLTBOOK",
    async ask() {
      const key = await setup.dialogue.askSecret("setup-moltbook-key", setup.home.env().MOLTBOOK_API_KEY);
      setup.save({ MOLTBOOK_API_KEY: unspaced(key) });
      if (!setup.home.settings().moltbook.enabled) setup.set("moltbook.enabled", true);
      return key !== "";
    },
    attempt: (reach) => examine("moltbook", reach),
  };
}

const steps = { notion: notionStep, weibo: weiboStep, moltbook: moltbookStep };

export async function offerPlatforms(setup: Setup): Promise<void> {
  const { dialogue, home } = setup;
  const inUse = enabledPlatforms(home.settings(), home.env()).map(({ name }) => name);
  for (const [platform, step] of Object.entries(steps)) {
    const question = inUse.includes(platform) ? "setup-platform-again" : "setup-platform";
    if (await dialogue.confirm(dialogue.say(question, { platform }), false)) await setup.settle(step(setup));
  }
}
