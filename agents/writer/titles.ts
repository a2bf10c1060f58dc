import { z } from "zod";
import type { Workplace } from "../../src/dispatch/worker.js";
import type { Brief } from "../../src/domain/assignment.js";
import { draftBody } from "../../src/domain/draft.js";
import type { Output } from "../../src/domain/jobs.js";
import { TITLES_OFFERED } from "../../src/domain/piece.js";
import { ask } from "../../src/model/ask.js";
import { clip, withinTokens } from "../../src/text/clip.js";
import { pieceRequest } from "./material.js";

export async function titles(brief: Brief<"titles">, workplace: Workplace): Promise<Output<"titles">> {
  const { draft, voice, instruction } = brief.material;
  const wish = instruction ? ` The owner said: ${JSON.stringify(instruction)}` : "";
  const answer = await ask(brief, workplace, {
    role: "writer",
    request: pieceRequest(brief, `Give ${TITLES_OFFERED} titles.${wish}`),
    material: (share) => ({
      present_title: draft.title,
      owners_earlier_titles: voice?.posts.map(({ title }) => title),
      judgement: draft.judgement,
      text: withinTokens(draftBody(draft), share * brief.settings.model.source_tokens),
    }),
    schema: z.object({ titles: z.array(z.string().min(1).max(120)).length(TITLES_OFFERED) }),
    check: (given) =>
      new Set(given.titles).size === TITLES_OFFERED ? [] : ["Two of the titles are the same."],
  });
  return { titles: answer.titles.map((title) => clip(title, 120)) };
}
