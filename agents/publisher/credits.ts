import type { SourceText } from "../../src/domain/item.js";
import type { Materials } from "../../src/domain/jobs.js";
import type { Settings } from "../../src/domain/settings.js";
import { translate } from "../../src/home/locales.js";
import { hostOf, isPrivateHost } from "../../src/net/addresses.js";
import { platforms } from "../../src/platforms/registry.js";
import { hideLabelled } from "../../src/privacy/secrets.js";
import { markdownLink } from "../../src/text/article.js";
import { clip } from "../../src/text/clip.js";
import { redact } from "../../src/text/secrets.js";

const MOST_NAMES = 4;

/** An address on the owner's own network, or with a password in it, stays at home. */
function publicUrl({ url }: Pick<SourceText, "url">): string | null {
  const isPublic =
    url &&
    /^https?:/.test(url) &&
    URL.canParse(url) &&
    !isPrivateHost(hostOf(new URL(url))) &&
    hideLabelled(redact(url, {})) === url;
  return isPublic ? url : null;
}

/** A name must not turn into a mention, a topic or markup. */
function nameOf({ source, author }: SourceText): string {
  return clip((author || source).replace(/[^\p{L}\p{N} .·&'-]/gu, " "), 24);
}

function isSpeakable(words: string, { private_words }: Settings): boolean {
  const isPrivate = private_words.some((word) => words.toLowerCase().includes(word.toLowerCase()));
  return words !== "" && redact(words, {}) === words && !isPrivate;
}

/** A follow-up links the earlier post on its own platform. An article may also link it on the blog. */
function linkBack({ follows, platform }: Materials["adapt"], settings: Settings): string {
  if (!follows || follows.rejected) return "";
  const blogs = platforms.filter(({ blogAddress }) => blogAddress).map(({ name }) => name);
  const places = [platform.name, ...(platform.long_form ? ["blog", ...blogs] : [])];
  const url = places.map((place) => publicUrl({ url: follows.urls[place] ?? null })).find(Boolean) ?? null;
  const link = platform.long_form ? markdownLink(clip(follows.title, 160), url) : url;
  return link && isSpeakable(`${follows.title} ${url}`, settings)
    ? `\n\n${translate(platform.language, "credit-follows", { link })}`
    : "";
}

/** What code puts at the end of a text. No link in it rests on a model's word. */
export function creditsFor(material: Materials["adapt"], settings: Settings): string {
  return linkBack(material, settings) + sourceCredits(material, settings);
}

/** A list of the sources, or on a short post their names. */
function sourceCredits({ draft, sources, platform }: Materials["adapt"], settings: Settings): string {
  const speakable = (words: string): boolean => isSpeakable(words, settings);
  const cited = sources.filter(
    ({ id, own }) => !own && draft.points.some(({ source_id }) => source_id === id),
  );

  if (!platform.long_form) {
    const names = [...new Set(cited.map(nameOf).filter(speakable))].slice(0, MOST_NAMES);
    const joined = names.join(platform.language === "zh" ? "、" : ", ");
    return names.length > 0 ? `\n\n${translate(platform.language, "credit-line", { names: joined })}` : "";
  }
  const lines = cited.flatMap((source) => {
    const words = clip(
      [...new Set([source.title, source.author ?? "", source.source])].filter(speakable).join(" · "),
      160,
    );
    const url = publicUrl(source);
    return words ? [`- ${markdownLink(words, url && speakable(url) ? url : null)}`] : [];
  });
  return lines.length > 0
    ? `\n\n## ${translate(platform.language, "sources-heading")}\n\n${lines.join("\n")}`
    : "";
}
