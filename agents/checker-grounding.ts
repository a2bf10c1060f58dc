import { z } from "zod";
import type * as grounding from "../src/checks/grounding/index.js";
import { blockOf } from "../src/dispatch/runner.js";
import type { Worker, Workplace } from "../src/dispatch/worker.js";
import type { Brief } from "../src/domain/assignment.js";
import type { Block } from "../src/domain/block.js";
import { failures, type Grounded, type Row } from "../src/domain/check.js";
import { clip } from "../src/text/clip.js";
import { inThread } from "../src/threads/in-thread.js";

const byRule = inThread<typeof grounding>("src/checks/grounding/index");

const answerSchema = z.object({
  points: z.array(z.object({ point: z.int(), supported: z.boolean(), reason: z.string().default("") })),
  only_restates: z.boolean(),
  reason: z.string().default(""),
});

function row(status: Row["status"], finding: Block): Row {
  return { checker: "checker-grounding", status, line: null, finding };
}

/** What code cannot see: whether a passage means what its point says, and a copy in another language. */
async function judge(brief: Brief<"check">, workplace: Workplace, judgement: string): Promise<Row[]> {
  const { points, sources } = brief.material;
  const [{ ask }, { languageNames }] = await Promise.all([
    import("../src/model/ask.js"),
    import("../src/model/prompt.js"),
  ]);
  const isOwn = (id: string): boolean => sources.some((source) => source.id === id && source.own);
  const answer = await ask(brief, workplace, {
    role: "checker",
    request: `Judge this draft. Write each \`reason\` in ${languageNames[brief.settings.language]}.`,
    material: {
      judgement,
      points: points.map(({ text, source_id, passage }, index) => ({
        point: index + 1,
        text,
        passage,
        ...(isOwn(source_id) && { own: true }),
      })),
    },
    schema: answerSchema,
    check: (given) =>
      points.flatMap((_, index) =>
        given.points.some(({ point }) => point === index + 1) ? [] : [`Point ${index + 1} has no verdict.`],
      ),
  });
  const unsupported = answer.points.filter(({ point, supported }) => !supported && points[point - 1]);
  return [
    ...unsupported.map(({ point, reason }) =>
      row("fail", {
        code: "point-unsupported",
        values: { point: clip(points[point - 1]?.text ?? "", 60), reason: clip(reason, 200) },
      }),
    ),
    ...(answer.only_restates
      ? [row("fail", { code: "only-restates", values: { reason: clip(answer.reason, 200) } })]
      : []),
  ];
}

export const groundingChecker: Worker = {
  async check(brief, workplace) {
    const { judgement, use_model, beside, ...material } = brief.material;
    const check = (grounded: Grounded) =>
      byRule("checkGrounding", [grounded, workplace.env], { signal: workplace.signal });
    const own = material.sources.filter((source) => source.own);
    const leaks = await check({
      ...material,
      text: beside,
      points: [],
      sources: own,
      past_posts: [],
      by_owner: true,
    });
    const leaked = leaks
      .filter(({ status }) => status !== "pass")
      .map((leak) => (material.by_owner ? leak : row("fail", leak.finding)));
    const rows = [...(await check(material)), ...leaked];
    const findings = (more: Row[]) => ({ rows: [...rows, ...more], doubts: [], incomplete: false });
    if (judgement === null) return findings([]);
    // A draft that the rules send back is not worth a call.
    const goesBack = failures(rows).some(({ finding }) => finding.code !== "repost");
    if (goesBack || !use_model) {
      return findings([row("unchecked", { code: "support-not-judged", values: {} })]);
    }
    try {
      return findings(await judge(brief, workplace, judgement));
    } catch (error) {
      if (workplace.signal.aborted || (brief.settings.model.fallback && brief.model === null)) throw error;
      return findings([
        row("unchecked", { code: "support-not-judged", values: {} }),
        row("unchecked", blockOf(error, workplace.env)),
      ]);
    }
  },
};
