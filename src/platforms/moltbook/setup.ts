import { unspaced } from "../../text/pasted.js";
import type { Sitting, Step } from "../sitting.js";

export function setUp(setup: Sitting): Step {
  return {
    service: "MOLTBOOK",
    async ask() {
      const key = await setup.dialogue.askSecret("setup-moltbook-key", setup.home.env().MOLTBOOK_API_KEY);
      setup.save({ MOLTBOOK_API_KEY: unspaced(key) });
      if (!setup.home.settings().moltbook.enabled) setup.set("moltbook.enabled", true);
      return key !== "";
    },
    attempt: (reach) => setup.examine("moltbook", reach),
  };
}
