import type { ScreenedText } from "../../src/domain/article.js";
import type { Materials } from "../../src/domain/jobs.js";
import type { Environment } from "../../src/domain/settings.js";
import { screenMaterial } from "../../src/privacy/heard.js";
import { withoutSecrets } from "../../src/privacy/secrets.js";

/** What a worker reports is stored, so it is screened here, as typed words are on their way in. */
export async function screened(
  text: string,
  whose: Materials["transcribe"]["whose"],
  env: Environment,
): Promise<ScreenedText> {
  if (whose === "stranger") return { text: await withoutSecrets(text, env), remarks: [] };
  return screenMaterial(text, env, whose === "reply");
}
