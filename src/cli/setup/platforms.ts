import { failure, passed } from "../../doctor/finding.js";
import { examine } from "../../doctor/index.js";
import { systemClock } from "../../domain/time.js";
import { noteLogin } from "../../home/logins.js";
import { enabledPlatforms } from "../../platforms/registry.js";
import { login } from "../../platforms/weibo/login.js";
import { qrForTerminal } from "../../text/qr.js";
import { unspaced } from "./pasted.js";
import type { Setup, Step } from "./setup.js";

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

function weiboStep(setup: Setup): Step {
  const { dialogue } = setup;
  async function showCode(png: Uint8Array): Promise<void> {
    dialogue.terminal.output.write(`${await qrForTerminal(png)}\n`);
    dialogue.tell("scan-code", { platform: "weibo" });
  }
  return {
    service: "WEIBO",
    async ask() {
      setup.set("weibo.enabled", true);
      return true;
    },
    async attempt(reach) {
      try {
        const account = await login(reach, showCode);
        noteLogin(reach.home, "weibo", systemClock());
        return [passed("doctor-weibo-login", { account })];
      } catch (error) {
        return [failure(error)];
      }
    },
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
