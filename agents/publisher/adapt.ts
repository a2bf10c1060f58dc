import type { Workplace } from "../../src/dispatch/worker.js";
import type { Brief } from "../../src/domain/assignment.js";
import { Blocked } from "../../src/domain/block.js";
import { type Adaptation, withoutCredits } from "../../src/domain/publication.js";
import type { Platform } from "../../src/platforms/platform.js";
import { isInLanguage } from "../../src/text/language.js";
import { faultsOf, finished, fitted } from "./finishing.js";
import { applyEdit, formatPlainly } from "./plain.js";

/** The text as no model would word it. */
function plainText(platform: Platform, brief: Brief<"adapt">): Adaptation {
  const { edit, shared } = brief.material;
  const words = shared ? { ...shared, body: withoutCredits(shared) } : formatPlainly(brief.material);
  const plain = finished(platform, words, brief);
  return edit ? fitted(platform, applyEdit(edit.of ?? plain, edit.text, brief.material)) : plain;
}

/** The owner's own words go out unchanged wherever they fit. An article is whole only where articles belong. */
function standsAsItIs({ material }: Brief<"adapt">, text: Adaptation, hasFault: boolean): boolean {
  const { draft, shared, returned, platform } = material;
  if (shared) return !hasFault;
  if (returned?.instruction) return false;
  const isInItsLanguage = isInLanguage(text.body, platform.language);
  if (draft.own_text !== null) return platform.long_form || (!draft.fields && !hasFault && isInItsLanguage);
  return draft.article !== undefined && platform.long_form && isInItsLanguage && !returned;
}

export async function adapt(
  platform: Platform,
  brief: Brief<"adapt">,
  workplace: Workplace,
): Promise<Adaptation> {
  const text = plainText(platform, brief);
  const [fault] = faultsOf(platform, text, brief);
  if (brief.material.use_model && !standsAsItIs(brief, text, fault !== undefined)) {
    return (await import("./rewrite.js")).wordByModel(platform, brief, workplace);
  }
  if (fault) throw new Blocked(fault.code, fault.values);
  return text;
}
