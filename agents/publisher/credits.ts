import type { SourceText } from "../../src/domain/item.js";
import type { Materials } from "../../src/domain/jobs.js";
import type { Adaptation } from "../../src/domain/publication.js";
import type { Settings } from "../../src/domain/settings.js";
import { type Earlier, OWN_BLOG } from "../../src/domain/topic.js";
import { translate } from "../../src/home/locales.js";
import { platforms } from "../../src/platforms/registry.js";
import { isSpeakable, publicUrl } from "../../src/privacy/public-words.js";
import { markdownLink } from "../../src/text/article.js";
import { clip } from "../../src/text/clip.js";
import { pointsDrawnOn } from "../../src/text/drawn-on.js";

const MOST_NAMES = 4;

/**
 * A short post credits a publication, since a user name from elsewhere means nothing to its readers. Only a source on
 * the post's own platform goes by its author, and so does a clipped article, whose byline is a real name. A name
 * must not turn into a mention, a topic or markup.
 */
function nameOf({ source, author, clipped }: SourceText, platform: string): string {
  const isFromThere = source.toLowerCase().split(/[^\p{L}\p{N}]/u)[0] === platform;
  const name = ((isFromThere || clipped) && author) || source.replace(/ \S+\/\S+$/, "") || author || "";
  return clip(name.replace(/[^\p{L}\p{N} .·&'-]/gu, " "), 24);
}

/** Where to read an earlier post: on this platform, or else, if `mayLeave`, on the blog. */
function urlAmong(
  urls: Earlier["urls"],
  platform: string,
  mayLeave: boolean,
  settings: Settings,
): string | null {
  const blogs = platforms.filter(({ blogAddress }) => blogAddress).map(({ name }) => name);
  const places = [platform, ...(mayLeave ? [OWN_BLOG, ...blogs] : [])];
  return places.map((place) => publicUrl(urls[place], settings)).find(Boolean) ?? null;
}

/** An article lists the earlier parts of its series, and a short post links the last of them. */
function linksOfParts({ series, platform }: Materials["adapt"], settings: Settings): string {
  const { name, language, long_form } = platform;
  const parts = (series?.earlier ?? [])
    .filter(({ title }) => isSpeakable(title, settings))
    .map((part) => ({ ...part, url: urlAmong(part.urls, name, true, settings) }));
  if (!long_form) {
    const link = parts.findLast(({ url }) => url)?.url;
    return link ? `\n\n${translate(language, "credit-follows", { link })}` : "";
  }
  const lines = parts.map(
    ({ number, title, url }) =>
      `- ${translate(language, "series-link", { number, link: markdownLink(clip(title, 160), url) })}`,
  );
  return lines.length > 0 ? `\n\n## ${translate(language, "series-heading")}\n\n${lines.join("\n")}` : "";
}

/** A follow-up links the earlier post on its own platform. An article may also link it on the blog. */
function linkBack(material: Materials["adapt"], settings: Settings): string {
  const { follows, platform } = material;
  const parts = linksOfParts(material, settings);
  if (parts || !follows || follows.rejected) return parts;
  const url = urlAmong(follows.urls, platform.name, platform.long_form, settings);
  const link = platform.long_form ? markdownLink(clip(follows.title, 160), url) : url;
  return link && isSpeakable(follows.title, settings)
    ? `\n\n${translate(platform.language, "credit-follows", { link })}`
    : "";
}

/** A short post links the earlier post that it refers to, where an article does so in its own words. */
function linkOfReferred(
  text: Adaptation,
  { sources, platform }: Materials["adapt"],
  settings: Settings,
): string {
  const post = sources.find(({ id, referred }) => referred && text.source_ids?.includes(id));
  const link = platform.long_form ? null : publicUrl(post?.url, settings);
  return link ? `\n\n${link}` : "";
}

/** The credits and links that end a text. Code builds them, so that no address comes from a model. */
export function creditsFor(text: Adaptation, material: Materials["adapt"], settings: Settings): string {
  const { brief, platform, returned } = material;
  const ownLine = brief?.credits?.[platform.name];
  const links = linkOfReferred(text, material, settings) || linkBack(material, settings);
  if (ownLine !== undefined) return links + (ownLine && `\n\n${ownLine}`);
  const last = returned?.text;
  // What the owner has edited out of a text does not come back with its next version.
  if (last?.credits && !last.body.includes(last.credits.trim())) return "";
  return links + sourceCredits(text, material, settings);
}

/** A list of the sources that the text uses, or on a short post their names. */
function sourceCredits(
  text: Adaptation,
  { draft, sources, platform }: Materials["adapt"],
  settings: Settings,
): string {
  const speakable = (words: string): boolean => isSpeakable(words, settings);
  // The owner may have had a paragraph cut from this platform's text alone.
  const points =
    draft.article && platform.long_form
      ? pointsDrawnOn(draft.points, sources, draft.article.body, text.body)
      : draft.points;
  const used = text.source_ids ?? points.map(({ source_id }) => source_id);
  const cited = sources.filter(({ id, own }) => !own && used.includes(id));

  if (!platform.long_form) {
    const names = [...new Set(cited.map((source) => nameOf(source, platform.name)).filter(speakable))];
    const joined = names.slice(0, MOST_NAMES).join(platform.language === "zh" ? "、" : ", ");
    return names.length > 0 ? `\n\n${translate(platform.language, "credit-line", { names: joined })}` : "";
  }
  const lines = cited.flatMap((source) => {
    const words = clip(
      [...new Set([source.title, source.author ?? "", source.source])].filter(speakable).join(" · "),
      160,
    );
    return words ? [`- ${markdownLink(words, publicUrl(source.url, settings))}`] : [];
  });
  return lines.length > 0
    ? `\n\n## ${translate(platform.language, "sources-heading")}\n\n${lines.join("\n")}`
    : "";
}
