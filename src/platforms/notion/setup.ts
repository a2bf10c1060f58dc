import { unspaced } from "../../text/pasted.js";
import type { Sitting, Step } from "../sitting.js";

export function setUp(setup: Sitting): Step {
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
    attempt: (reach) => setup.examine("notion", reach),
  };
}
