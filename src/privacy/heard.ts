import { LONGEST_ARTICLE, type Manuscript } from "../domain/article.js";
import { Blocked } from "../domain/block.js";
import type { About, Intent, IntentOf } from "../domain/intent.js";
import type { Phrase } from "../domain/message.js";
import type { Environment } from "../domain/settings.js";
import { HIDDEN } from "../text/secrets.js";
import { screenArticle, screenWords } from "./screen.js";
import { withoutSecrets } from "./secrets.js";

/** Addresses that do something when they are opened, or work only once. */
const ACTING_LINK =
  /(?:\/\/(?:web)?hooks?\.|\/(?:web)?hooks?\/).{0,200}\b(?=[a-z_]{0,40}\d)\w{8}|\/\/(?:webhook\.site|[^/]{1,200}\/(?:web)?hooks?)\/|\/robot\/send|hc-ping\.com|\/(?:reset|verify|confirm|activate|unsubscribe|magic|invite|login|signin)[\w-]{0,20}[/?].{0,200}[\w-]{16}/i;

const NOTHING_KEPT = { type: "unclear", complaint: { key: "nothing-kept" } } as const;

/** An intent as it may be stored, and what the owner must be told of the difference. */
export type ScreenedIntent = { intent: Intent; remarks: Phrase[] };

export async function screenManuscript(manuscript: Manuscript, env: Environment): Promise<Manuscript> {
  // One that is too long is refused unread. A web page is public, and no mark in it is the owner's.
  if (manuscript.text.length > LONGEST_ARTICLE || manuscript.origin === "page") return manuscript;
  return { ...manuscript, text: await screenArticle(manuscript.text, env) };
}

function createScreen(env: Environment, expects: About["expects"]) {
  const remarks: Phrase[] = [];

  async function words(typed: string, isReply = false): Promise<string> {
    const { text, isPrivate, credentials } = await screenWords(typed, env, { isReply });
    if (isPrivate) remarks.push({ key: "private-left-out" });
    if (credentials.length > 0) remarks.push({ key: "credentials-left-out" });
    else if (text.split(HIDDEN).length > typed.split(HIDDEN).length) remarks.push({ key: "secret-left-out" });
    return text === typed ? typed : text.replace(/\n{3,}/g, "\n\n").trim();
  }

  async function message(intent: IntentOf<"message">): Promise<Intent> {
    if (intent.forward) {
      const text = await withoutSecrets(intent.text, env);
      return { ...intent, text, links: intent.links.filter((link) => !ACTING_LINK.test(link)) };
    }
    // A link by itself asks to be read. It goes to its own site, and to no model.
    const isBare = !intent.literal && intent.links.includes(intent.text.trim());
    if (isBare && !ACTING_LINK.test(intent.text)) return intent;
    const asked = intent.about ? intent.about.expects : expects;
    if (!intent.as_note && (asked === "text" || (asked === "article" && intent.text.includes("\n")))) {
      return { ...intent, text: await screenArticle(intent.text, env) };
    }
    const text = await words(intent.text, !intent.literal && intent.about?.topic_id !== undefined);
    const links = intent.links.filter((link) => text.includes(link) && !ACTING_LINK.test(link));
    if (intent.links.some((link) => ACTING_LINK.test(link))) remarks.push({ key: "link-not-opened" });
    return text === "" ? NOTHING_KEPT : { ...intent, text, links };
  }

  async function screen(intent: Intent): Promise<Intent> {
    switch (intent.type) {
      case "message":
        return message(intent);
      case "approve":
        return intent.take ? { ...intent, take: (await words(intent.take)) || undefined } : intent;
      case "reject":
        return intent.reason
          ? { ...intent, reason: (await words(intent.reason, true)) || undefined }
          : intent;
      case "amend": {
        if (!("remember" in intent.amendment)) return intent;
        const remember = await words(intent.amendment.remember, true);
        return remember === "" ? NOTHING_KEPT : { ...intent, amendment: { ...intent.amendment, remember } };
      }
      case "own-post":
      case "own-draft":
      case "edit-text":
        return { ...intent, text: await screenArticle(intent.text, env) };
      case "check":
        if (intent.manuscript)
          return { ...intent, manuscript: await screenManuscript(intent.manuscript, env) };
        return intent.text ? { ...intent, text: await screenArticle(intent.text, env) } : intent;
      case "upload":
        return {
          ...intent,
          manuscript: await screenManuscript(intent.manuscript, env),
          caption: intent.caption && (await screen(intent.caption)),
        };
      default:
        return intent;
    }
  }
  return { screen, remarks };
}

/** All that the owner says or hands over in any chat passes here before the Router hears it. `expects` is what they were last asked for. */
export async function screenIntent(
  intent: Intent,
  env: Environment,
  expects?: About["expects"],
): Promise<ScreenedIntent> {
  const { screen, remarks } = createScreen(env, expects);
  try {
    return { intent: await screen(intent), remarks };
  } catch (error) {
    if (!(error instanceof Blocked)) throw error;
    return {
      intent: { ...NOTHING_KEPT, block: error.block },
      remarks: [],
    };
  }
}
