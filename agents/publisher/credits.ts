import type { SourceText } from "../../src/domain/item.js";
import type { Materials } from "../../src/domain/jobs.js";
import type { Settings } from "../../src/domain/settings.js";
import { translate } from "../../src/home/locales.js";
import { hostOf, isPrivateHost } from "../../src/net/addresses.js";
import { markdownLink } from "../../src/text/article.js";
import { clip } from "../../src/text/clip.js";
import { redact } from "../../src/text/secrets.js";

const MOST_NAMES = 4;

/** An address on the owner's own network, or with a password in it, stays at home. */
function publicUrl({ url }: SourceText): string | null {
  const isPublic =
    url && URL.canParse(url) && !isPrivateHost(hostOf(new URL(url))) && redact(url, {}) === url;
  return isPublic ? url : null;
}

/** A name must not turn into a mention, a topic or markup. */
function nameOf({ source, author }: SourceText): string {
  return clip((author || source).replace(/[^\p{L}\p{N} .·&'-]/gu, " "), 24);
}

/** What code puts at the end of a text: a list of its sources, or on a short post their names. No link in it rests on a model's word. */
export function creditsFor(
  { draft, sources, platform }: Materials["adapt"],
  { private_words }: Settings,
): string {
  const speakable = (words: string): boolean =>
    words !== "" &&
    redact(words, {}) === words &&
    !private_words.some((word) => words.toLowerCase().includes(word.toLowerCase()));
  const cited = sources.filter(
    ({ id, own }) => !own && draft.points.some(({ source_id }) => source_id === id),
  );

  if (!platform.long_form) {
    const names = [...new Set(cited.map(nameOf).filter(speakable))].slice(0, MOST_NAMES);
    const joined = names.join(platform.language === "zh" ? "、" : ", ");
    return names.length > 0 ? `\n\n${translate(platform.language, "credit-line", { names: joined })}` : "";
  }
  const lines = cited.flatMap((source) => {
    const words = clip([source.title, source.source].filter(speakable).join(" · "), 160);
    const url = publicUrl(source);
    return words ? [`- ${markdownLink(words, url && speakable(url) ? url : null)}`] : [];
  });
  return lines.length > 0
    ? `\n\n## ${translate(platform.language, "sources-heading")}\n\n${lines.join("\n")}`
    : "";
}
