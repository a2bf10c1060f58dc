import { z } from "zod";
import type { Workplace } from "../../src/dispatch/worker.js";
import type { Brief } from "../../src/domain/assignment.js";
import type { Output } from "../../src/domain/jobs.js";
import { LONGEST_VOICE } from "../../src/domain/voice.js";
import { ask } from "../../src/model/ask.js";
import { languageNames } from "../../src/model/prompt.js";
import { withinTokens } from "../../src/text/clip.js";

export function learnVoice(
  brief: Brief<"learn-voice">,
  workplace: Workplace,
): Promise<Output<"learn-voice">> {
  const { material, settings } = brief;
  const each = (2 * settings.model.source_tokens) / Math.max(1, material.posts.length);
  return ask(brief, workplace, {
    role: "writer",
    request: `Describe how the owner writes. Write in ${languageNames[settings.language]}.`,
    material: (share) => ({
      posts: material.posts.map(({ title, text }) => ({
        title,
        text: withinTokens(text, Math.floor(share * each)),
      })),
      rewordings: material.rewordings.map(({ before, after }) => ({
        the_desk_wrote: before,
        they_made_it: after,
      })),
    }),
    schema: z.object({ description: z.string().min(1).max(LONGEST_VOICE) }),
  });
}
