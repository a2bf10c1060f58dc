import { invents } from "../../src/checks/grounding/inventions.js";
import type { Answer, Citation, Exhibit } from "../../src/domain/answer.js";
import type { Environment } from "../../src/domain/settings.js";
import { clip, sentences } from "../../src/text/clip.js";
import { pageOf } from "../../src/text/pages.js";
import { bareWords, containsPassage } from "../../src/text/passage.js";

/** A part of an answer as the model wrote it. */
export type Claim = { text: string; is: "fact" | "opinion" | "missing" | "talk"; cites: Cite[] };
type Cite = { source: number; passage: string };

/**
 * A source with its citation number. `isKnown` is true if an earlier answer showed it to the owner under that number.
 */
export type Numbered = { number: number; isKnown: boolean; exhibit: Exhibit };

const LONGEST_CONTEXT = 900;
/** Small talk needs no source. A longer part that the model calls small talk is labelled as an opinion. */
const LONGEST_TALK = 160;

/** The passage with the sentences around it, or a short text whole. */
function contextOf({ text }: Exhibit, passage: string): string {
  if (text.length <= LONGEST_CONTEXT) return text;
  const all = sentences(text);
  const opening = bareWords(passage).slice(0, 12);
  const at = all.findIndex((sentence) => bareWords(sentence).includes(opening));
  const around = all.slice(Math.max(0, at - 1), at + 4).join("");
  return at === -1 || around.length > LONGEST_CONTEXT ? clip(passage, LONGEST_CONTEXT) : around.trim();
}

/** Keeps only the citations that code can find, and numbers new ones in the order in which they appear. */
export async function prove(
  claims: readonly Claim[],
  sources: readonly Numbered[],
  question: string,
  env: Environment,
): Promise<Pick<Answer, "parts" | "citations">> {
  const citations = new Map<string, Citation>();
  let lastNumber = Math.max(0, ...sources.filter(({ isKnown }) => isKnown).map(({ number }) => number));

  function cite({ source, passage }: Cite): { number: number; page?: number }[] {
    const found = sources.find(({ number }) => number === source);
    if (!found || !containsPassage(found.exhibit, passage)) return [];
    const { id, title, source: origin, url, own, kind = own ? "own" : "item" } = found.exhibit;
    const earlier = citations.get(id);
    const number = earlier?.number ?? (found.isKnown ? found.number : ++lastNumber);
    const context = earlier?.context ?? contextOf(found.exhibit, passage);
    const page = pageOf(found.exhibit, passage);
    const pages = [...new Set([...(earlier?.pages ?? []), ...(page ? [page] : [])])].sort((a, b) => a - b);
    citations.set(id, {
      number,
      id,
      kind,
      title,
      source: (found.exhibit.clipped && found.exhibit.author) || origin,
      url,
      context,
      ...(pages.length > 0 && { pages }),
    });
    return [{ number, page }];
  }

  const parts: Answer["parts"] = [];
  const exhibits = sources.map(({ exhibit }) => exhibit);
  for (const { text: written, is, cites } of claims) {
    // Marks such as [1] that the model wrote are removed, since only a citation that code has found may have one.
    const text = written.replace(/\s*[[［【]\d+(?:[,，、]\s*\d+)*[\]］】]/g, "").trim();
    const found = cites.flatMap(cite);
    const numbers = [...new Set(found.map(({ number }) => number))];
    const paged = found.flatMap(({ number, page }) => (page ? [[number, page] as const] : []));
    // The pairs are reversed so that, of several pages of one source, the first that was cited is kept.
    const pages = paged.length > 0 && { pages: Object.fromEntries(paged.reverse()) };
    if (is === "fact") {
      const isProved = numbers.length > 0 && !(await invents(text, exhibits, question, env));
      parts.push({ is: isProved ? "cited" : "unproved", text, numbers, ...pages });
    } else {
      parts.push({
        is: is === "talk" && text.length > LONGEST_TALK ? "opinion" : is,
        text,
        numbers,
        ...pages,
      });
    }
  }
  return { parts, citations: [...citations.values()].sort((a, b) => a.number - b.number) };
}
