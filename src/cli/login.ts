import { Blocked } from "../domain/block.js";
import { systemClock } from "../domain/time.js";
import type { Key } from "../domain/words.js";
import { furnish, type Home } from "../home/home.js";
import { platformName, translate } from "../home/locales.js";
import { noteLogin } from "../home/logins.js";
import { platformNamed } from "../platforms/lists.js";
import { qrForTerminal } from "../text/qr.js";

export async function logIn(home: Home, name: string): Promise<void> {
  const platform = platformNamed(name.toLowerCase());
  if (!platform?.login) throw new Blocked("no-login", { name });
  furnish(home);
  const settings = home.settings();
  const say = (key: Key, values = {}): string =>
    translate(settings.language, key, {
      platform: platformName(settings.language, platform.name),
      ...values,
    });

  const stopping = new AbortController();
  process.once("SIGINT", () => stopping.abort());
  const reach = { settings, env: home.env(), home: home.path, signal: stopping.signal };
  const account = await platform.login(reach, async (png) =>
    console.log(`${await qrForTerminal(png)}\n${say("scan-code")}`),
  );
  noteLogin(home.path, platform.name, systemClock());
  console.log(say("logged-in", { account }));
  if (!platform.profile(settings, home.env())) console.log(say("no-such-platform"));
}
