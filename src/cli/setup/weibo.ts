import { failure, passed } from "../../doctor/finding.js";
import { Blocked } from "../../domain/block.js";
import { systemClock } from "../../domain/time.js";
import { noteLogin } from "../../home/logins.js";
import type { Reach } from "../../platforms/platform.js";
import { openOverCdp } from "../../platforms/weibo/cdp.js";
import { login } from "../../platforms/weibo/login.js";
import { reasonOf } from "../../platforms/weibo/session.js";
import { qrForTerminal } from "../../text/qr.js";
import { endpointIn } from "./pasted.js";
import type { Setup, Step } from "./setup.js";

const USUAL_CHROME = "http://127.0.0.1:9222";

async function askForVisibility(setup: Setup): Promise<void> {
  const { dialogue } = setup;
  const { enabled, visibility: saved } = setup.home.settings().weibo;
  const visibility = await dialogue.choose(
    dialogue.say("setup-weibo-visibility"),
    ["only-me", "friends", "followers", "public"].map((visibility) => [
      visibility,
      dialogue.say("setup-weibo-audience", { visibility }),
    ]),
    enabled || saved !== "public" ? saved : "only-me",
  );
  setup.set("weibo.visibility", visibility);
  if (visibility === "only-me") dialogue.tell("setup-weibo-only-me");
}

async function askForBrowser(setup: Setup): Promise<void> {
  const { dialogue } = setup;
  const { cdp } = setup.home.settings().weibo;
  const browser = await dialogue.choose(
    dialogue.say("setup-weibo-browser"),
    [
      ["profile", dialogue.say("setup-weibo-profile")],
      ["chrome", dialogue.say("setup-weibo-chrome")],
    ],
    cdp ? "chrome" : "profile",
  );
  if (browser === "profile") {
    setup.set("weibo.cdp", null);
    return;
  }
  dialogue.tell("setup-weibo-chrome-how");
  const addressIn = (typed: string) =>
    typed === cdp ? cdp : endpointIn(/^\d+$/.test(typed) ? `127.0.0.1:${typed}` : typed);
  const typed = await dialogue.ask("setup-weibo-chrome-address", {
    current: cdp ?? USUAL_CHROME,
    complain: (answer) => (addressIn(answer) ? undefined : "setup-bad-address"),
  });
  setup.set("weibo.cdp", addressIn(typed));
}

/** A login would move on to another browser, and leave the owner thinking that their Chrome is in use. */
async function tryChrome(reach: Reach): Promise<void> {
  try {
    await (await openOverCdp(reach))?.close();
  } catch (error) {
    throw new Blocked("setup-no-chrome", { address: `${reach.settings.weibo.cdp}`, detail: reasonOf(error) });
  }
}

export function weiboStep(setup: Setup): Step {
  const { dialogue } = setup;
  async function showCode(png: Uint8Array): Promise<void> {
    dialogue.terminal.output.write(`${await qrForTerminal(png)}\n`);
    dialogue.tell("scan-code", { platform: "weibo" });
  }
  return {
    service: "WEIBO",
    async ask() {
      await askForVisibility(setup);
      await askForBrowser(setup);
      setup.set("weibo.enabled", true);
      return true;
    },
    async attempt(reach) {
      try {
        await tryChrome(reach);
        const account = await login(reach, showCode);
        noteLogin(reach.home, "weibo", systemClock());
        return [passed("doctor-weibo-login", { account })];
      } catch (error) {
        return [failure(error)];
      }
    },
  };
}
