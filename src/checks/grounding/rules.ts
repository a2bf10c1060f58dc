import type { BlockCode } from "../../domain/words.js";

/** The names by which programs know the grounding check's findings. */
const rules = {
  quotation: ["quotation-not-found", "quotation-translated", "passage-not-found"],
  number: ["number-not-found", "number-worked-out", "number-advised"],
  date: ["date-not-found", "date-completed"],
  link: ["link-not-in-sources", "link-from-stranger", "script-in-text"],
  name: ["name-not-found", "name-unmatched"],
  experience: [
    "experience-not-owners",
    "experience-translated",
    "experience-unmatched",
    "experience-invented",
    "view-unmatched",
    "view-suggested",
  ],
  overlap: ["overlap-measured", "source-copied", "sources-stitched", "past-post-repeated", "repost"],
  leak: [
    "secret-in-text",
    "private-address-in-text",
    "home-path-in-text",
    "private-word-in-text",
    "personal-detail-in-text",
  ],
} satisfies Record<string, BlockCode[]>;

export type Rule = keyof typeof rules | "claim";

export function ruleOf(code: BlockCode): Rule {
  const found = Object.entries<BlockCode[]>(rules).find(([, codes]) => codes.includes(code));
  return (found?.[0] as Rule | undefined) ?? "claim";
}
