import { secretsIn } from "../src/checks/text/secrets.js";
import type { Worker } from "../src/dispatch/worker.js";
import type { Block } from "../src/domain/block.js";
import type { Row } from "../src/domain/check.js";
import { clip } from "../src/text/clip.js";
import { containsPassage } from "../src/text/passage.js";

function failure(finding: Block, line: number | null): Row {
  return { checker: "checker-grounding", status: "fail", line, finding };
}

export const groundingChecker: Worker = {
  async check({ material: { text, points, sources } }, { env }) {
    const unsupported = points.filter(({ source_id, passage }) => {
      const source = sources.find(({ id }) => id === source_id);
      return !source || !containsPassage(source, passage);
    });
    const leaks = (await secretsIn(text, env)).map(({ start }) => text.slice(0, start).split("\n").length);
    return {
      doubts: [],
      incomplete: false,
      rows: [
        ...unsupported.map(({ passage }) =>
          failure({ code: "passage-not-found", values: { passage: clip(passage, 120) } }, null),
        ),
        ...leaks.map((line) => failure({ code: "secret-in-text", values: {} }, line)),
      ],
    };
  },
};
