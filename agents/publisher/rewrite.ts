import type { Workplace } from "../../src/dispatch/worker.js";
import type { Brief } from "../../src/domain/assignment.js";
import { Blocked } from "../../src/domain/block.js";
import { type Adaptation, creditsIn, withCredits, withoutCredits } from "../../src/domain/publication.js";
import { ask } from "../../src/model/ask.js";
import { languageNames } from "../../src/model/prompt.js";
import { type Revising, reviseParagraphs, revisePassage } from "../../src/model/revising.js";
import { translateTexts } from "../../src/model/translating.js";
import { isOpeningOf, summaryFrom } from "../../src/text/article.js";
import { sectionsOf } from "../../src/text/parts.js";
import { type Adapting, faultsOf, finished, fitted } from "./finishing.js";
import { formatPlainly, ownersPart, SUMMARY_LENGTH } from "./plain.js";
import {
  doubtsSchema,
  draftMaterial,
  errorsIn,
  flawsIn,
  linked,
  requestFor,
  textOf,
  wishesOf,
  wordsSchema,
} from "./wording.js";

async function writeAfresh(adapting: Adapting, workplace: Workplace): Promise<Adaptation> {
  const { brief } = adapting;
  const last = brief.material.returned?.text;
  const { doubts, ...words } = await ask(brief, workplace, {
    role: "publisher",
    request: `Adapt this core draft. ${requestFor(adapting)}`,
    material: (share) => ({
      ...draftMaterial(brief, share),
      ...(last && { last_title: last.title, last_text: withoutCredits(last) }),
    }),
    schema: wordsSchema.extend({ doubts: doubtsSchema }),
    check: (written) => errorsIn(adapting, written),
    prefer: (written) => flawsIn(adapting, written),
  });
  workplace.doubts.push(...doubts);
  return textOf(adapting, words);
}

/**
 * Changes only a quoted passage, or some paragraphs of an article. Returns undefined if the text must be written
 * afresh.
 */
async function changeInPlace(
  brief: Brief<"adapt">,
  workplace: Workplace,
  last: Adaptation,
): Promise<Adaptation | undefined> {
  const { material } = brief;
  // The owner reads a short post in another language through its gist, which only writing it afresh renews.
  if (last.gist && !material.platform.long_form) return undefined;
  const text = { title: last.title, body: withoutCredits(last) };
  const isLong = material.draft.article !== undefined && material.platform.long_form;
  const revising: Revising = {
    role: "publisher",
    request: `Write in ${languageNames[material.platform.language]}. ${wishesOf(material)}`,
    material: (share) => ({
      ...draftMaterial(brief, share),
      whole_piece: undefined,
      written_by_the_owner: undefined,
    }),
  };
  const quote = material.returned?.quote;
  const changed = (body: string, title: string): Adaptation => ({
    ...last,
    title,
    body: linked(body, brief),
    ...ownersPart(material),
    by_model: true,
  });
  const [title, body] =
    (quote && (await revisePassage(brief, workplace, [text.title, text.body], quote, revising))) || [];
  if (body) return changed(body, title || last.title);
  const hasSections = material.platform.long_form && sectionsOf(text.body).length > 1;
  if (!isLong && !hasSections && !material.is_correction) return undefined;
  const revised = await reviseParagraphs(brief, workplace, text, revising);
  if (revised.could_not) workplace.doubts.push(revised.could_not);
  return changed(revised.body, revised.title);
}

/**
 * Translates a long piece paragraph by paragraph, because a model that wrote it afresh would shorten it to a summary.
 */
async function translateArticle(brief: Brief<"adapt">, workplace: Workplace): Promise<Adaptation> {
  const plain = formatPlainly(brief.material);
  const way = {
    role: "publisher",
    language: brief.material.platform.language,
    wishes: wishesOf(brief.material),
  } as const;
  const originals = [plain.title, plain.body, plain.summary, plain.category, ...plain.tags];
  const [title = "", body = "", summary = "", category = "", ...tags] = await translateTexts(
    brief,
    workplace,
    originals,
    way,
  );
  return { ...plain, title, body, summary, category, tags, gist: plain.summary };
}

/** A summary must not keep the words or the figure that a correction has taken out of the body. */
function summaryAfter(last: Adaptation | null, { summary, body }: Adaptation): string {
  const before = last?.body ?? body;
  const wasOpening = isOpeningOf(before, summary);
  const figures = summary.match(/\d(?:[\d.,]*\d)?/g) ?? [];
  const hasOldFigure = figures.some((figure) => before.includes(figure) && !body.includes(figure));
  return summary && (wasOpening || hasOldFigure) ? summaryFrom(body, SUMMARY_LENGTH) : summary;
}

export async function wordByModel(adapting: Adapting, workplace: Workplace): Promise<Adaptation> {
  const { brief } = adapting;
  const { draft, returned, shared, is_correction, platform: profile } = brief.material;
  const isLong = draft.article !== undefined && profile.long_form;
  // A shared text that this platform cannot take is no reason to write a long piece anew.
  if (isLong && shared) {
    const [unfit] = faultsOf(adapting, finished(adapting, { ...shared, body: withoutCredits(shared) }));
    if (unfit) throw new Blocked(unfit.code, unfit.values);
  }
  const last = returned && (returned.text ?? (isLong ? formatPlainly(brief.material) : null));
  const changed = last
    ? await changeInPlace(brief, workplace, last)
    : isLong && (await translateArticle(brief, workplace));
  if (!changed) return writeAfresh(adapting, workplace);
  // A correction keeps the credits that the post has, whatever the sources would give now.
  const body = withCredits(changed.body, last ? creditsIn(last) : "", profile.long_form);
  const text = is_correction
    ? fitted(adapting, { ...changed, summary: summaryAfter(last, changed), body })
    : finished(adapting, changed);
  const [fault] = faultsOf(adapting, text);
  if (fault && (isLong || is_correction)) throw new Blocked(fault.code, fault.values);
  return fault ? writeAfresh(adapting, workplace) : text;
}
