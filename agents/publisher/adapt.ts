import { z } from "zod";
import type { Workplace } from "../../src/dispatch/worker.js";
import type { Brief } from "../../src/domain/assignment.js";
import { type Block, Blocked } from "../../src/domain/block.js";
import { type Adaptation, withoutCredits } from "../../src/domain/publication.js";
import { explain } from "../../src/home/locales.js";
import { languageNames, revisionRequest } from "../../src/model/prompt.js";
import type { Platform } from "../../src/platforms/platform.js";
import { slugify, withoutCalloutMarkers } from "../../src/text/article.js";
import { withinTokens } from "../../src/text/clip.js";
import { withoutComments } from "../../src/text/comments.js";
import { isInLanguage } from "../../src/text/language.js";
import { creditsFor } from "./credits.js";
import { withOwnMentionsOnly } from "./mentions.js";
import { applyEdit, bodyFor, formatPlainly, ownersPart } from "./plain.js";

const LINK_ROOM = 150;

const answerSchema = z.object({
  title: z.string().default(""),
  body: z.string().min(1),
  summary: z.string().default(""),
  slug: z.string().default(""),
  category: z.string().default(""),
  tags: z.array(z.string().min(1)).max(8).default([]),
  gist: z.string().default(""),
  doubts: z.array(z.string().max(300)).max(3).default([]),
});

function fitted(platform: Platform, text: Adaptation): Adaptation {
  return platform.format?.(text) ?? text;
}

function credited(written: Adaptation, brief: Brief<"adapt">): Adaptation {
  const text = withOwnMentionsOnly(written, brief);
  const credits = creditsFor(brief.material, brief.settings);
  return credits ? { ...text, body: text.body + credits, credits } : text;
}

/** The text must leave room for the blog's link, which is not known yet. */
function faultsOf(platform: Platform, text: Adaptation, { material, settings }: Brief<"adapt">): Block[] {
  const room = material.platform.blog_link === "ends" ? "\n\n".padEnd(LINK_ROOM, "x") : "";
  return platform.faults({ ...text, body: text.body + room }, settings);
}

/** The owner's text may end with a link, as a correction ends with the post that it corrects. No rewording may drop it. */
function withClosingLink(body: string, ownText: string | null): string {
  const link = /\n\n(https?:\S+)$/.exec(ownText ?? "")?.[1];
  return link && !body.includes(link) ? `${body}\n\n${link}` : body;
}

async function rewrite(platform: Platform, brief: Brief<"adapt">, workplace: Workplace): Promise<Adaptation> {
  const { material, settings } = brief;
  const { draft, sources, returned } = material;
  const { language } = material.platform;
  const { source_tokens, context_tokens } = settings.model;
  const needsGist = language !== settings.language;

  const finish = ({ doubts: _doubts, ...answer }: z.infer<typeof answerSchema>): Adaptation =>
    credited(
      fitted(platform, {
        ...answer,
        title: answer.title.replace(/\s*\n\s*/g, " "),
        body: withClosingLink(answer.body.trim(), draft.own_text),
        summary: withoutCalloutMarkers(withoutComments(answer.summary, { dropMore: true })).trim(),
        slug: slugify(answer.slug) || slugify(answer.title),
        ...ownersPart(material),
        gist: needsGist ? answer.gist : "",
        by_model: true,
      }),
      brief,
    );
  const creditOf = (sourceId: string): string => {
    const source = sources.find(({ id }) => id === sourceId);
    return source?.own ? "the owner" : [source?.source, source?.author].filter(Boolean).join(", ");
  };

  const { ask } = await import("../../src/model/ask.js");
  const answer = await ask(brief, workplace, {
    role: "publisher",
    request: [
      `Adapt this core draft. Write in ${languageNames[language]}.`,
      needsGist ? `Give a \`gist\` in ${languageNames[settings.language]}.` : "Leave `gist` empty.",
      revisionRequest(returned),
    ].join(" "),
    material: {
      title: draft.title,
      ...(draft.own_text === null
        ? { judgement: draft.judgement }
        : {
            written_by_the_owner: withinTokens(
              bodyFor(material, draft.own_text),
              Math.min(source_tokens, context_tokens / 4),
            ),
          }),
      points: draft.points.map(({ text, source_id, passage }) => ({
        text,
        from: creditOf(source_id),
        passage,
      })),
      directions: draft.directions,
      ...(returned && {
        last_title: returned.text?.title,
        last_text: returned.text && withoutCredits(returned.text),
        failed_checks: returned.rows.map(({ finding }) => explain("en", finding)),
      }),
    },
    schema: answerSchema,
    check: (written) => [
      ...faultsOf(platform, finish(written), brief).map((fault) => explain("en", fault)),
      ...(isInLanguage(written.body, language) ? [] : [`The body must be in ${languageNames[language]}.`]),
      ...(needsGist && !(written.gist && isInLanguage(written.gist, settings.language))
        ? [`The gist must be in ${languageNames[settings.language]}.`]
        : []),
    ],
  });
  workplace.doubts.push(...answer.doubts);
  return finish(answer);
}

export async function adapt(
  platform: Platform,
  brief: Brief<"adapt">,
  workplace: Workplace,
): Promise<Adaptation> {
  const { draft, edit, returned, use_model, platform: profile } = brief.material;
  const plain = credited(fitted(platform, formatPlainly(brief.material)), brief);
  const text = edit ? fitted(platform, applyEdit(edit.of ?? plain, edit.text, brief.material)) : plain;
  const [fault] = faultsOf(platform, text, brief);

  // The owner's own words go out unchanged wherever they fit. An article is whole only where articles belong.
  const fits = profile.long_form || (!draft.fields && !fault && isInLanguage(text.body, profile.language));
  if (use_model && (returned?.instruction || !(draft.own_text !== null && fits))) {
    return rewrite(platform, brief, workplace);
  }
  if (fault) throw new Blocked(fault.code, fault.values);
  return text;
}
